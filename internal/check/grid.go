package check

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/finding"
)

func gridOf(f *File) *finding.Grid {
	e := f.Input.Evidence
	if e == nil {
		return nil
	}
	grid := &finding.Grid{File: f.Input.Document.File.Name}
	for _, page := range e.Pages {
		grid.Pages = append(grid.Pages, page.Name)
	}
	for _, d := range f.Input.Map.Definitions {
		row := finding.Row{Key: d.Key}
		for _, s := range d.Tries {
			row.Strategies = append(row.Strategies, s.String())
		}
		for _, o := range e.Grid[d] {
			cell := CellOf(o)
			cell.Judged = slices.Contains(e.Judged[d], o)
			row.Cells = append(row.Cells, cell)
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

// CellOf sums up an outcome, which is nil on a page that failed.
func CellOf(o *evidence.Outcome) (cell finding.Cell) {
	if o == nil {
		return cell
	}
	if element := o.Element(); element != nil {
		cell.Markup = element.Markup
	}
	for i, a := range o.Attempts {
		state := finding.Differs
		switch {
		case a.Err != nil:
			state = finding.Invalid
		case o.Blocked:
			state = finding.Blocked
		case a.Count == 0:
			state = finding.Misses
		case i == o.Index:
			state = finding.Wins
		case a.Agrees:
			state = finding.Agrees
		}
		cell.Attempts = append(cell.Attempts, finding.Attempt{State: state, Count: a.Count})
	}
	return cell
}
