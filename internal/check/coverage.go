package check

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// identityOf is the same for one page in all the files that are checked against it.
func identityOf(entry config.Page) string { return cmp.Or(entry.Snapshot, entry.Name) }

// coverage returns what the check of one file has seen.
func (f *File) coverage() *grid.Coverage {
	g, covered := grid.Grid{File: f.Text.Name}, &grid.Coverage{}
	// A flow comes to its pages as it runs, and has an outcome only where it fails.
	hasCells := f.Evidence != nil && f.Kind != site.Flow
	if hasCells {
		for i, state := range f.Evidence.Pages {
			visit := grid.Visit{ID: identityOf(f.Pages[i]), Name: state.Name, Controls: state.Controls, Unreached: state.Unreached}
			if state.Err != nil {
				visit.Failure = words.Error(state.Err)
			}
			g.Pages = append(g.Pages, visit.ID)
			g.Names = append(g.Names, visit.Name)
			covered.Pages = append(covered.Pages, visit)
		}
	} else {
		for _, id := range f.Used {
			covered.Pages = append(covered.Pages, grid.Visit{ID: id, Name: id})
		}
	}
	for _, k := range f.Keys.Keys[:min(f.Total, len(f.Keys.Keys))] {
		row := grid.Row{Name: f.mask(k.Name), Title: f.mask(k.Name)}
		if f.Kind != site.Map {
			row.Title = f.mask(f.Sites[k.Index].Title())
		}
		for _, l := range k.Locators {
			row.Strategies = append(row.Strategies, f.mask(l.String()))
		}
		if hasCells {
			row.Cells = f.Evidence.Cells(k)
		}
		isTried := hasCells && len(g.Pages) > 0 && k.IsKnown()
		if !isTried && !k.Skipped {
			covered.Untried++
		}
		g.Rows = append(g.Rows, row)
	}
	covered.Grids = []grid.Grid{g}
	return covered
}

// joinCoverage joins that of several files. A control stays unreached only if no file reaches it.
func joinCoverage(outcomes []outcome) *grid.Coverage {
	var all *grid.Coverage
	positions := map[string]int{}
	for _, out := range outcomes {
		if out.coverage == nil {
			continue
		}
		all = cmp.Or(all, &grid.Coverage{})
		all.Grids = append(all.Grids, out.coverage.Grids...)
		all.Untried += out.coverage.Untried
		for _, visit := range out.coverage.Pages {
			if at, seen := positions[visit.ID]; seen {
				all.Pages[at] = joinVisits(all.Pages[at], visit)
			} else {
				positions[visit.ID] = len(all.Pages)
				all.Pages = append(all.Pages, visit)
			}
		}
	}
	return all
}

func joinVisits(a, b grid.Visit) grid.Visit {
	if a.Controls == 0 && b.Controls > 0 {
		return b
	}
	if b.Controls > 0 {
		unreached := map[int]bool{}
		for _, control := range b.Unreached {
			unreached[control.Number] = true
		}
		a.Unreached = slices.DeleteFunc(a.Unreached, func(c grid.Control) bool { return !unreached[c.Number] })
	}
	return a
}
