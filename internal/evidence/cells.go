package evidence

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Cells returns a cell for each page on which a key matches or is judged. The evidence must have been gathered with Coverage.
func (e *Evidence) Cells(k *keyset.Key) []grid.Cell {
	cells := slices.Clone(e.matched[k])
	for _, o := range e.Judged[k] {
		if at := slices.IndexFunc(cells, func(c grid.Cell) bool { return c.Page == o.pageIndex }); at >= 0 {
			cells[at].Judged = true
			continue
		}
		cell := o.Cell()
		cell.Judged = true
		cells = append(cells, cell)
	}
	slices.SortFunc(cells, func(a, b grid.Cell) int { return cmp.Compare(a.Page, b.Page) })
	return cells
}

// Cell sums up an outcome, which is nil on a page that failed.
func (o *Outcome) Cell() grid.Cell {
	if o == nil {
		return grid.Cell{}
	}
	cell := grid.Cell{Spot: grid.Spot{Element: int(o.element())}, Page: o.pageIndex, Markup: o.markup}
	for i, a := range o.Attempts {
		state := grid.Differs
		switch {
		case a.Err != nil:
			state = grid.Invalid
		case o.Blocked:
			state = grid.Blocked
		case a.Count == 0:
			state = grid.Misses
		case i == o.Index:
			state = grid.Wins
		case a.Agrees:
			state = grid.Agrees
		}
		cell.Attempts = append(cell.Attempts, grid.Attempt{State: state, Count: a.Count})
	}
	return cell
}

// cover notes a page's visible controls, and lists those that none of the results reaches.
func (state *PageState) cover(p *page.Page, results []*keyset.Result) {
	var found []*dom.Node
	for _, r := range results {
		if !r.Key.Skipped {
			found = append(found, elementsOf(p, r)...)
		}
	}
	reached := Reached(found)
	for _, c := range VisibleControls(p) {
		state.Controls = append(state.Controls, c.Node.Number())
		if reached[c.Node] {
			found = append(found, c.Node)
		} else {
			state.Unreached = append(state.Unreached, c.Described())
		}
	}
	for _, n := range found {
		state.Reached = append(state.Reached, n.Number())
	}
	slices.Sort(state.Reached)
	state.Reached = slices.Compact(state.Reached)
}

// Reached returns the elements that a click on one of these would act on.
func Reached(elements []*dom.Node) map[*dom.Node]bool {
	reached := map[*dom.Node]bool{}
	for _, n := range elements {
		if n.Atom == atom.Label {
			reached[aria.LabelledControl(n)] = true
		}
		// A click on a caption or an icon is one on the control around it.
		for ; n != nil && !reached[n]; n = n.ParentOrHost() {
			reached[n] = true
		}
	}
	return reached
}

// elementsOf returns a key's element, or all its matches if it is meant for several.
func elementsOf(p *page.Page, r *keyset.Result) []*dom.Node {
	if r.Element == nil {
		return nil
	}
	if !r.Key.IsForMany(r.Index) {
		return []*dom.Node{r.Element}
	}
	root, _ := keyset.Root(p, r.Scope) // The key was found there.
	return find.Run(p, root, r.Key.Locators[r.Index]).Elements
}
