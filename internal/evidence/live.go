package evidence

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// ErrBlank is ErrShell for a live page.
var ErrBlank = errors.New("the application drew nothing into its root; if it is slow, say what to wait for with --wait-for or waitFor")

// Rendered is what tells the elements of a live page apart, in place of a line in a file.
type Rendered struct {
	Role, Name string
	Box        page.Box
}

func rendered(p *page.Page, n *dom.Node) *Rendered {
	box, isLive := p.Box(n)
	if !isLive {
		return nil
	}
	return &Rendered{p.Aria().Role(n), words.Shorten(p.Mask(p.Aria().Name(n)), 80), box}
}

// Difference is a key that fares one way on a live page, and another way on a second page.
type Difference struct {
	Definition *schema.Definition
	// Page names the live page.
	Page        string
	Live, Other Fate
}

// Fate is how a key fares on a page.
type Fate struct {
	// Index is the winning strategy, or -1.
	Index        int
	Many, Hidden bool
	Element      *Element
}

func (f Fate) String() string {
	switch {
	case f.Index < 0:
		return "misses"
	case f.Index > 0:
		return fmt.Sprintf("falls back to strategy %d", f.Index+1)
	case f.Many:
		return "matches several elements"
	case f.Hidden:
		return "finds a hidden element"
	}
	return "resolves"
}

func fateOf(p *page.Page, r *resolve.Result) Fate {
	if r.Index != 0 {
		return Fate{Index: r.Index}
	}
	many := r.Attempts[0].Count > 1
	return Fate{Many: many, Hidden: !many && isHidden(p, bridge.Node(r.Element))}
}

// Differences compares the keys of a map on two pages. It leaves out those under a scope that misses on either.
func Differences(m *schema.Map, live, other *snapshots.Page) (differences []Difference) {
	onOther := resolve.New(m, other).All()
	for i, a := range resolve.New(m, live).All() {
		b := onOther[i]
		d := Difference{Definition: m.Definitions[i], Live: fateOf(bridge.Page(live), a), Other: fateOf(bridge.Page(other), b)}
		if d.Live == d.Other || errors.Is(a.Err, resolve.ErrScope) || errors.Is(b.Err, resolve.ErrScope) {
			continue
		}
		d.Live.Element, d.Other.Element = Describe(bridge.Page(live), bridge.Node(a.Element)), Describe(bridge.Page(other), bridge.Node(b.Element))
		differences = append(differences, d)
	}
	return differences
}

// CompareWithFirst fills Slow from the page at that index as it was before any retry.
func (e *Evidence) CompareWithFirst(index int, live, first *snapshots.Page) {
	for _, d := range Differences(e.selectors, live, first) {
		cameLate := d.Live.Index >= 0 && (d.Other.Index < 0 || d.Other.Index > d.Live.Index)
		if d.Page = e.Pages[index].Name; cameLate && e.isJudgedOn(d.Definition, index) {
			e.Slow = append(e.Slow, d)
		}
	}
}

// CompareWithSnapshot fills Stale from the snapshot of the page at that index.
func (e *Evidence) CompareWithSnapshot(index int, live, saved *snapshots.Page) {
	for _, d := range Differences(e.selectors, live, saved) {
		// A free key that misses everywhere is judged on any one page, and belongs where a snapshot has it.
		judged := e.Judged[d.Definition]
		wentAway := len(judged) > 0 && !judged[0].Bound && judged[0].Index < 0 &&
			!slices.ContainsFunc(e.Stale, func(earlier Difference) bool { return earlier.Definition == d.Definition })
		if d.Page = e.Pages[index].Name; wentAway || e.isJudgedOn(d.Definition, index) {
			e.Stale = append(e.Stale, d)
		}
	}
}

func (e *Evidence) isJudgedOn(d *schema.Definition, index int) bool {
	return slices.ContainsFunc(e.Judged[d], func(o *Outcome) bool { return o.pageIndex == index })
}
