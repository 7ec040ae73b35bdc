package survey

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// route is what a run has shown and reached at one address. A run has too many states to list, so those of one route count as one page.
type route struct {
	// states has the shape of each distinct page.
	states   map[uint64]bool
	controls map[controlID]*control
}

// controlID is what a control keeps from one state to the next. The same button in each row of a list is one control.
type controlID struct{ tag, role, name string }

type control struct {
	markup    string
	isReached bool
}

func controlIDOf(p *page.Page, n *dom.Node) controlID {
	return controlID{n.Name, p.Aria().Role(n), cmp.Or(p.Aria().Name(n), n.Attr("name"), n.Attr("href"))}
}

// cover notes the controls on the page of a call, and which of them it reaches.
func (r *Run) cover(s step) error {
	if !r.options.Coverage {
		return nil
	}
	v, err := s.verdict()
	if err != nil || v.Page == nil || v.Err != nil {
		return err
	}
	reached, visible := evidence.Reached(v.Elements), evidence.VisibleControls(v.Page)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	path := v.Moment.Route()
	if r.routes[path] == nil {
		r.routes[path] = &route{states: map[uint64]bool{}, controls: map[controlID]*control{}}
	}
	r.routes[path].states[s.Moments[0].Shape] = true
	for _, n := range visible {
		r.routes[path].note(controlIDOf(v.Page, n), v.Page.Excerpt(n), reached[n])
	}
	return nil
}

func (r *route) note(id controlID, markup string, isReached bool) {
	known := cmp.Or(r.controls[id], &control{markup: markup})
	// The least markup is the same whichever trace is read first.
	known.markup = min(known.markup, markup)
	known.isReached = known.isReached || isReached
	r.controls[id] = known
}

// Coverage returns a page for each route, or nil if the survey was not asked for that.
func (r *Run) Coverage(mask func(string) string) *grid.Coverage {
	if !r.options.Coverage {
		return nil
	}
	covered := &grid.Coverage{}
	for _, path := range slices.Sorted(maps.Keys(r.routes)) {
		seen := r.routes[path]
		visit := grid.Visit{ID: path, Name: path + ", in " + words.Count(len(seen.states), "state"), Controls: len(seen.controls)}
		for _, c := range seen.controls {
			if !c.isReached {
				visit.Unreached = append(visit.Unreached, grid.Control{Markup: mask(c.markup)})
			}
		}
		slices.SortFunc(visit.Unreached, func(a, b grid.Control) int { return cmp.Compare(a.Markup, b.Markup) })
		covered.Pages = append(covered.Pages, visit)
	}
	return covered
}

// Grid has each of the file's locators on the route where it was judged.
func (f *File) Grid(mask func(string) string) grid.Grid {
	g := grid.Grid{File: f.Text.Name}
	for i, k := range f.Keys.Keys {
		query := f.queries[i]
		row := grid.Row{Name: mask(k.Name), Title: mask(k.Name), Strategies: []string{query.Call.Title()}}
		if query.route != "" {
			if !slices.Contains(g.Pages, query.route) {
				g.Pages = append(g.Pages, query.route)
			}
			cell := query.Outcome.Cell()
			cell.Page, cell.Judged, cell.Markup = slices.Index(g.Pages, query.route), true, mask(query.markup)
			row.Cells = []grid.Cell{cell}
		}
		g.Rows = append(g.Rows, row)
	}
	g.Names = g.Pages
	return g
}
