package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// sift keeps the strategies that still find the control, and those that never did. The key needs no repair if isSound.
func (h *Healer) sift(before *keyset.Result, target repair.Target) (kept []schema.Strategy, isSound bool) {
	isSound = true
	isFirstToFind := true
	for i, attempt := range before.Attempts {
		l := before.Key.Locators[i]
		found := find.Run(h.Now, target.Root, l).Elements
		wasRight := attempt.Count > 0 && repair.IsSameControl(h.Old, attempt.Matches[0], before.Element)
		isRight := len(found) > 0 && repair.IsSameControl(h.Now, found[0], target.Element)
		// One that found nothing before may be meant for another page.
		if !isRight && (wasRight || len(found) > 0 && attempt.Count == 0) {
			isSound = false
			continue
		}
		kept = append(kept, *l.Strategy)
		// A framework that is strict counts a button and its caption as two.
		isCrowded := len(found) > 1 && (l.IsChain() || !h.areOneControl(found))
		if isRight && isFirstToFind && attempt.Count == 1 && isCrowded && !before.Key.AllowsMany(i) {
			isSound = false // it is right only as the first of several
		}
		isFirstToFind = isFirstToFind && len(found) == 0
	}
	return kept, isSound && (isOneChain(before.Key) || h.findsFirst(kept, target))
}

func (h *Healer) areOneControl(found []*dom.Node) bool {
	return !slices.ContainsFunc(found, func(n *dom.Node) bool { return !repair.IsSameControl(h.Now, n, found[0]) })
}

// findsAlone reports whether a strategy finds the control, and no other.
func (h *Healer) findsAlone(s *schema.Strategy, target repair.Target) bool {
	found := find.Run(h.Now, target.Root, target.Runtime.Locator(compile.Strategy(s, nil))).Elements
	return len(found) > 0 && repair.IsSameControl(h.Now, found[0], target.Element) && h.areOneControl(found)
}

func (h *Healer) findsFirst(tries []schema.Strategy, target repair.Target) bool {
	for i := range tries {
		l := target.Runtime.Locator(compile.Strategy(&tries[i], nil))
		if found := find.Run(h.Now, target.Root, l).Elements; len(found) > 0 {
			return repair.IsSameControl(h.Now, found[0], target.Element)
		}
	}
	return false
}

// renew adds new strategies to those kept, until the key has as many as it had and at least two.
func (h *Healer) renew(kept []schema.Strategy, old []*locator.Locator, target repair.Target) []schema.Strategy {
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
	enough := max(len(old), repair.FewestTries)
	for _, fresh := range append(changedChains(old, tries, target), repair.Strategies([]repair.Target{target})...) {
		isFoundAlone := slices.ContainsFunc(tries, func(s schema.Strategy) bool { return h.findsAlone(&s, target) })
		if len(tries) >= enough && isFoundAlone && h.findsFirst(tries, target) {
			break
		}
		if slices.ContainsFunc(tries, func(s schema.Strategy) bool { return s.Type == fresh.Type && h.findsAlone(&s, target) }) {
			continue
		}
		at := slices.IndexFunc(tries, func(s schema.Strategy) bool {
			return repair.Sturdiness(&s) < repair.Sturdiness(&fresh) || !h.findsAlone(&s, target)
		})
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

// changedChains repairs the chains of calls that were lost, so that a key stays in the language that it is written in.
func changedChains(old []*locator.Locator, kept []schema.Strategy, target repair.Target) (changed []schema.Strategy) {
	for _, l := range old {
		isKept := slices.ContainsFunc(kept, func(s schema.Strategy) bool { return s.Query == l.Strategy.Query })
		if isKept || !l.IsChain() {
			continue
		}
		for change := range (repair.Proposer{Target: target, Old: l}).Changes() {
			changed = append(changed, *change.Strategy)
			break
		}
	}
	return changed
}

// changeChain looks for the least change with which a key's one chain finds its element first, and as many as it did.
func (h *Healer) changeChain(out *Verdict, target repair.Target, count int) {
	if out.Key.Purpose == keyset.Action {
		out.Element = repair.ControlOf(h.Now, out.Element)
		target.Element = out.Element
	}
	accepts := func(found []*dom.Node) bool { return len(found) == count && found[0] == target.Element }
	if !out.Key.AllowsMany(0) {
		count = 1
	}
	for change := range (repair.Proposer{Target: target, Old: out.Key.Locators[0], Accepts: accepts}).Changes() {
		canWrite := h.CanWrite == nil || h.CanWrite(out.Key, change)
		if canWrite || out.Change == nil {
			out.Change, out.Tries = &change, []schema.Strategy{*change.Strategy}
		}
		if canWrite {
			return
		}
	}
	if out.Change == nil {
		out.Reasons = append(out.Reasons, "no sturdy locator finds it alone")
	}
}
