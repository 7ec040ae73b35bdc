package repair

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// sift keeps the strategies that still find the control, and those that never did. The key needs no repair if isSound.
func (h *healer) sift(before *keyset.Result, target Target) (kept []schema.Strategy, isSound bool) {
	isSound = true
	isFirstToFind := true
	for i, attempt := range before.Attempts {
		l := before.Key.Locators[i]
		found := find.Run(h.page, target.Root, l).Elements
		wasRight := attempt.Count > 0 && IsSameControl(h.oldPage, attempt.Matches[0], before.Element)
		isRight := len(found) > 0 && IsSameControl(h.page, found[0], target.Element)
		// One that found nothing before may be meant for another page.
		if !isRight && (wasRight || len(found) > 0 && attempt.Count == 0) {
			isSound = false
			continue
		}
		kept = append(kept, *l.Strategy)
		if isRight && isFirstToFind && attempt.Count == 1 && !h.areOneControl(found) {
			isSound = false // it is right only as the first of several
		}
		isFirstToFind = isFirstToFind && len(found) == 0
	}
	return kept, isSound && h.findsFirst(kept, target)
}

func (h *healer) areOneControl(found []*dom.Node) bool {
	return !slices.ContainsFunc(found, func(n *dom.Node) bool { return !IsSameControl(h.page, n, found[0]) })
}

// findsAlone reports whether a strategy finds the control, and no other.
func (h *healer) findsAlone(s *schema.Strategy, target Target) bool {
	found := find.Run(h.page, target.Root, target.Runtime.Locator(compile.Strategy(s, nil))).Elements
	return len(found) > 0 && IsSameControl(h.page, found[0], target.Element) && h.areOneControl(found)
}

func (h *healer) findsFirst(tries []schema.Strategy, target Target) bool {
	for i := range tries {
		l := target.Runtime.Locator(compile.Strategy(&tries[i], nil))
		if found := find.Run(h.page, target.Root, l).Elements; len(found) > 0 {
			return IsSameControl(h.page, found[0], target.Element)
		}
	}
	return false
}

// renew adds new strategies to those kept, until the key has as many as it had and at least two.
func (h *healer) renew(kept []schema.Strategy, old []*locator.Locator, target Target) []schema.Strategy {
	// One that now finds others too goes behind the rest.
	var tries, crowded []schema.Strategy
	for _, s := range kept {
		if h.findsFirst([]schema.Strategy{s}, target) && !h.findsAlone(&s, target) {
			crowded = append(crowded, s)
		} else {
			tries = append(tries, s)
		}
	}
	tries = append(tries, crowded...)
	enough := max(len(old), fewestTries)
	if len(old) == 1 && old[0].Strategy.Type == schema.Playwright {
		enough = 1
	}
	for _, fresh := range append(relinked(old, tries, target), Strategies([]Target{target})...) {
		isFoundAlone := slices.ContainsFunc(tries, func(s schema.Strategy) bool { return h.findsAlone(&s, target) })
		if len(tries) >= enough && isFoundAlone && h.findsFirst(tries, target) {
			break
		}
		if slices.ContainsFunc(tries, func(s schema.Strategy) bool { return s.Type == fresh.Type && h.findsAlone(&s, target) }) {
			continue
		}
		at := slices.IndexFunc(tries, func(s schema.Strategy) bool { return sturdiness(&s) < sturdiness(&fresh) || !h.findsAlone(&s, target) })
		if at < 0 {
			at = len(tries)
		}
		tries = slices.Insert(tries, at, fresh)
	}
	slices.SortStableFunc(tries, func(a, b schema.Strategy) int { return target.Runtime.Compare(a.Type, b.Type) })
	if !h.findsFirst(tries, target) {
		return nil
	}
	return tries
}

// relinked mends the Playwright locators that were lost, so that a key stays in the language that it is written in.
func relinked(old []*locator.Locator, kept []schema.Strategy, target Target) (mended []schema.Strategy) {
	for _, l := range old {
		isKept := slices.ContainsFunc(kept, func(s schema.Strategy) bool { return s.Query == l.Strategy.Query })
		if l.Strategy.Type != schema.Playwright || l.Err != nil || isKept || !target.Runtime.IsBrowser() {
			continue
		}
		relinker := Relinker{Page: target.Page, Root: target.Root, Locator: l, Accepts: Alone(target.Element)}
		if found := relinker.To(target.Element); len(found) > 0 {
			mended = append(mended, *found[0].Strategy)
		}
	}
	return mended
}
