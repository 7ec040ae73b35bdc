package evidence

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Difference is a key that fares one way on a live page, and another way on a second page.
type Difference struct {
	Key *keyset.Key
	// Page names the live page.
	Page        string
	Live, Other Summary
}

// Summary is in short how a key fares on a page.
type Summary struct {
	// Index is the winning locator, or -1.
	Index        int
	Many, Hidden bool
	Element      *Element
}

func (s Summary) String() string {
	switch {
	case s.Index < 0:
		return "misses"
	case s.Index > 0:
		return fmt.Sprintf("falls back to strategy %d", s.Index+1)
	case s.Many:
		return "matches several elements"
	case s.Hidden:
		return "finds a hidden element"
	}
	return "resolves"
}

func summaryOf(p *page.Page, r *keyset.Result) Summary {
	if r.Index != 0 {
		return Summary{Index: r.Index}
	}
	many := r.Attempts[0].Count > 1
	return Summary{Many: many, Hidden: !many && isHidden(p, r.Element)}
}

// Differences compares the keys of a set on two pages.
func Differences(set *keyset.Set, live, other *page.Page) []Difference {
	return differences(set.Resolve, set.Keys, live, other)
}

// differences leaves out the keys whose answer is uncertain, or whose scope misses, on either page.
func differences(resolve ResolveFunc, keys []*keyset.Key, live, other *page.Page) (found []Difference) {
	isSure := func(r *keyset.Result) bool { return !errors.Is(r.Err, keyset.ErrScope) && r.Uncertain() == "" }
	onOther := resolve(other, keys)
	for i, onLive := range resolve(live, keys) {
		d := Difference{Key: keys[i], Live: summaryOf(live, onLive), Other: summaryOf(other, onOther[i])}
		if d.Live == d.Other || !isSure(onLive) || !isSure(onOther[i]) {
			continue
		}
		d.Live.Element = Describe(live, onLive.Element)
		d.Other.Element = Describe(other, onOther[i].Element)
		if d.Other.Element != nil {
			d.Other.Element.Number = 0
		}
		found = append(found, d)
	}
	return found
}

// CompareWithFirst fills Slow from the page at that index as it was before any retry.
func (e *Evidence) CompareWithFirst(index int, live, first *page.Page) {
	for _, d := range differences(e.resolve, e.keys, live, first) {
		d.Page = e.Pages[index].Name
		cameLate := d.Live.Index >= 0 && (d.Other.Index < 0 || d.Other.Index > d.Live.Index)
		if cameLate && e.isJudgedOn(d.Key, index) {
			e.Slow = append(e.Slow, d)
		}
	}
}

// CompareWithSnapshot fills Stale from the snapshot of the page at that index.
func (e *Evidence) CompareWithSnapshot(index int, live, saved *page.Page) {
	for _, d := range differences(e.resolve, e.keys, live, saved) {
		d.Page = e.Pages[index].Name
		// A free key that misses everywhere is judged on any one page, and belongs where a snapshot has it.
		judged := e.Judged[d.Key]
		wentAway := len(judged) > 0 && !judged[0].Bound && judged[0].Index < 0
		reported := slices.ContainsFunc(e.Stale, func(earlier Difference) bool { return earlier.Key == d.Key })
		if wentAway && !reported || e.isJudgedOn(d.Key, index) {
			e.Stale = append(e.Stale, d)
		}
	}
}

func (e *Evidence) isJudgedOn(k *keyset.Key, index int) bool {
	return slices.ContainsFunc(e.Judged[k], func(o *Outcome) bool { return o.pageIndex == index })
}
