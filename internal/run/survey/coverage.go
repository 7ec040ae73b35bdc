package survey

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
)

// route is what a run has shown and reached at one address. A run has too many states to list, so those of one route count as one page.
type route struct {
	// states has the shape of each distinct page.
	states   map[uint64]bool
	controls map[controlID]*control
}

// controlID is what a control keeps from one state to the next. The same button in each row of a list is one control.
type controlID struct {
	tag, role, name, section string
	isInRow                  bool
	// twinsBefore tells apart the controls of a page that agree in all else.
	twinsBefore int
}

type control struct {
	title, markup string
	isReached     bool
}

func controlIDOf(c evidence.Control) controlID {
	return controlID{
		tag:  c.Node.Name,
		role: c.Role,
		name: cmp.Or(c.Name, c.Node.Attr("name"), c.Node.Attr("href")),
		// A heading often has a count or a total, which changes as the test goes on.
		section: words.WithoutDigits(c.Section),
		isInRow: c.Row != "",
	}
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
	twins := map[controlID]int{}
	for _, c := range visible {
		id := controlIDOf(c)
		if !id.isInRow {
			twins[id]++
			id.twinsBefore = twins[id] - 1
		}
		r.routes[path].note(id, control{title: c.Title(), markup: v.Page.Excerpt(c.Node), isReached: reached[c.Node]})
	}
	return nil
}

func (r *route) note(id controlID, seen control) {
	known := cmp.Or(r.controls[id], &seen)
	// The least is the same whichever trace is read first.
	if cmp.Or(cmp.Compare(seen.title, known.title), cmp.Compare(seen.markup, known.markup)) < 0 {
		known.title, known.markup = seen.title, seen.markup
	}
	known.isReached = known.isReached || seen.isReached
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
				visit.Unreached = append(visit.Unreached, grid.Control{Title: mask(c.title), Markup: mask(c.markup)})
			}
		}
		slices.SortFunc(visit.Unreached, func(a, b grid.Control) int {
			return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Markup, b.Markup))
		})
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
