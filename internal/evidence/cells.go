package evidence

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
)

// Grid returns how each key fares on each page. The evidence must have been gathered everywhere.
func (e *Evidence) Grid(file string) grid.Grid {
	g := grid.Grid{File: file}
	for _, p := range e.Pages {
		g.Pages = append(g.Pages, p.Name)
	}
	for _, k := range e.keys {
		row := grid.Row{Key: k.Name}
		for _, l := range k.Locators {
			row.Strategies = append(row.Strategies, l.String())
		}
		for _, o := range e.Everywhere[k] {
			cell := o.Cell()
			cell.Judged = slices.Contains(e.Judged[k], o)
			row.Cells = append(row.Cells, cell)
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

// Cell sums up an outcome, which is nil on a page that failed.
func (o *Outcome) Cell() (cell grid.Cell) {
	if o == nil {
		return cell
	}
	if element := o.Element(); element != nil {
		cell.Markup = element.Markup
	}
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
