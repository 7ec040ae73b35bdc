package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// identityOf is the same for one page in all the files that are checked against it.
func identityOf(entry config.Page) string { return cmp.Or(entry.Snapshot, entry.Name) }

// visitIDOf also tells apart two live pages that have one name.
func visitIDOf(entry config.Page) string { return cmp.Or(entry.Snapshot, entry.Name+" "+entry.URL) }

// coverage returns what the check of one file has seen.
func (f *File) coverage() *grid.Coverage {
	g, covered := grid.Grid{File: f.Text.Name}, &grid.Coverage{Pages: f.visits()}
	for _, visit := range covered.Pages {
		g.Pages, g.Names = append(g.Pages, visit.ID), append(g.Names, visit.Name)
	}
	for _, k := range f.Keys.Keys[:min(f.Total, len(f.Keys.Keys))] {
		row := grid.Row{Title: f.mask(k.Name), Cells: f.cells(k, g.Pages)}
		if f.Kind != site.Map {
			row.Title = f.mask(f.Sites[k.Index].Title())
		}
		for _, l := range k.Locators {
			row.Strategies = append(row.Strategies, f.mask(l.String()))
		}
		isTried := f.Kind != site.Flow && len(g.Pages) > 0 && k.IsKnown()
		if !isTried && !k.Skipped {
			covered.Untried++
		}
		g.Rows = append(g.Rows, row)
	}
	f.link(g.Rows, func(_ grid.Row, finding *rules.Finding) int {
		return slices.IndexFunc(f.pagesSeen(), func(entry config.Page) bool {
			return finding.Page != "" && finding.Page == cmp.Or(entry.Name, filepath.ToSlash(entry.Snapshot))
		})
	})
	covered.Grids = []grid.Grid{g}
	return covered
}

// pagesSeen returns the pages that the file's keys were looked for on.
func (f *File) pagesSeen() []config.Page {
	switch {
	case f.Kind == site.Flow:
		return f.visited
	case f.Evidence == nil:
		return nil
	}
	return f.Pages
}

func (f *File) visits() (visits []grid.Visit) {
	for i, entry := range f.pagesSeen() {
		id := visitIDOf(entry)
		visit := grid.Visit{ID: id, Name: cmp.Or(entry.Name, id), Views: []*grid.View{{ID: id}}}
		if entry.Route != "" {
			visit.Name = entry.Route + " (" + entry.Name + ")"
		}
		// A flow comes to its pages as it runs, and has an outcome only where it fails.
		if f.Kind != site.Flow {
			state := f.Evidence.Pages[i]
			visit.Controls, visit.Unreached = len(state.Controls), state.Unreached
			visit.Views[0].Controls, visit.Views[0].Reached = state.Controls, state.Reached
			if state.Err != nil {
				visit.Failure, visit.Views = words.Error(state.Err), nil
			}
		}
		for j := range visit.Unreached {
			visit.Unreached[j].View = id
		}
		visits = append(visits, visit)
	}
	return visits
}

func (f *File) cells(k *keyset.Key, pages []string) []grid.Cell {
	if f.Evidence == nil {
		return nil
	}
	cells := f.Evidence.Cells(k)
	for i := range cells {
		if f.Kind == site.Flow {
			failedOn := f.Evidence.Judged[k][0].Page
			cells[i].Page = slices.IndexFunc(pages, func(id string) bool { return filepath.ToSlash(id) == failedOn })
		}
		if cells[i].Page < 0 {
			return nil
		}
		cells[i].View = pages[cells[i].Page]
	}
	return cells
}

// link gives each row its findings, its line and its winner. columnOf returns the position of a finding's page, or -1.
func (f *File) link(rows []grid.Row, columnOf func(grid.Row, *rules.Finding) int) {
	for i := range f.Findings {
		finding := &f.Findings[i]
		for _, index := range finding.Keys {
			if index < len(rows) {
				row := &rows[index]
				row.Findings = append(row.Findings, grid.Link{Fingerprint: finding.Fingerprint, Page: columnOf(*row, finding)})
			}
		}
	}
	for i := 0; f.Code != nil && i < len(rows); i++ {
		if at := f.Sites[i].Whole(site.OfKey); at.File == nil || at.File == f.Text {
			rows[i].Line = f.Text.Position(at.Span.Start).Line
		}
	}
	if f.Evidence == nil || f.Kind == site.Flow {
		return
	}
	for k, outcomes := range f.Evidence.Judged {
		if winner := outcomes[0].Index; winner >= 0 && k.Index < len(rows) {
			rows[k.Index].Winner = k.Locators[winner].Strategy.Type
		}
	}
}

// scenes returns what the views of the file's coverage are drawn from.
func (f *File) scenes() map[string]scene {
	scenes, source := map[string]scene{}, f.checker.Source
	if f.Kind == site.Flow {
		source = source.Offline()
	}
	for _, entry := range f.pagesSeen() {
		open := func(ctx context.Context) (freeze.Input, error) { return source.Scene(ctx, entry) }
		scenes[visitIDOf(entry)] = scene{open: open, projects: []*config.Config{f.Config}}
	}
	return scenes
}

// joinCoverage joins that of several files. A control stays unreached only if no file reaches it.
// standsFor has, for a finding that was dropped as a repeat, the fingerprint of the one that was kept.
func joinCoverage(outcomes []outcome, standsFor map[string]string) *grid.Coverage {
	var all *grid.Coverage
	positions := map[string]int{}
	for _, out := range outcomes {
		if out.coverage == nil {
			continue
		}
		all = cmp.Or(all, &grid.Coverage{StandsFor: standsFor, Accepted: map[string]string{}})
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
	if len(a.Views) == 0 || len(b.Views) == 0 {
		return a
	}
	if a.Controls == 0 && b.Controls > 0 {
		a, b = b, a
	}
	reached := slices.Concat(a.Views[0].Reached, b.Views[0].Reached)
	slices.Sort(reached)
	a.Views[0].Reached = slices.Compact(reached)
	a.Unreached = slices.DeleteFunc(a.Unreached, func(c grid.Control) bool {
		_, isReached := slices.BinarySearch(a.Views[0].Reached, c.Element)
		return isReached
	})
	return a
}
