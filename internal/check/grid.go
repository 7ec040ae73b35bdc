package check

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/report"
)

func gridOf(f *File) *report.Grid {
	e := f.Input.Evidence
	if e == nil {
		return nil
	}
	grid := &report.Grid{File: f.Input.Document.File.Name}
	for _, page := range e.Pages {
		grid.Pages = append(grid.Pages, page.Name)
	}
	for _, d := range f.Input.Map.Definitions {
		row := report.Row{Key: d.Key}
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
func CellOf(o *evidence.Outcome) (cell report.Cell) {
	if o == nil {
		return cell
	}
	if element := o.Element(); element != nil {
		cell.Markup = element.Markup
	}
	for i, a := range o.Attempts {
		state := report.Differs
		switch {
		case a.Err != nil:
			state = report.Invalid
		case o.Blocked:
			state = report.Blocked
		case a.Count == 0:
			state = report.Misses
		case i == o.Index:
			state = report.Wins
		case a.Agrees:
			state = report.Agrees
		}
		cell.Attempts = append(cell.Attempts, report.Attempt{State: state, Count: a.Count})
	}
	return cell
}
