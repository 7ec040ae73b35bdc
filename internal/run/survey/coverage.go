package survey

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// route is what a run has shown and reached at one address. A run has too many states to list, so those of one route count as one page.
type route struct {
	states   map[string]*state
	controls map[controlID]*control
}

// state is one distinct page of a route.
type state struct {
	id   string
	page PageRef
	// controls has the route's control for each visible one, and found the elements that calls have found. Both go by dom.Node.Number.
	controls map[int]*control
	found    map[int]bool
}

// controlID is what a control keeps from one state to the next. The same button in each row of a list is one control.
type controlID struct {
	tag, role, name, section string
	isInRow                  bool
	// twinsBefore tells apart the controls of a page that agree in all else.
	twinsBefore int
}

type control struct {
	// Control is as the fullest state shows it, so that few pictures show them all.
	grid.Control
	shownBy   *state
	isReached bool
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

func viewIDOf(m *trace.Moment) string { return fmt.Sprintf("%s#%016x", m.Route(), m.ViewShape) }

// fullestFirst gives the same order whichever trace is read first.
func fullestFirst(a, b *state) int {
	return cmp.Or(cmp.Compare(len(b.controls), len(a.controls)), a.page.position.compare(b.page.position))
}

// cover notes the controls on the page of a call, and which of them it reaches.
func (r *Run) cover(s step) error {
	if !r.options.Coverage {
		return nil
	}
	v, err := s.verdict()
	if err != nil || v.Page == nil {
		return err
	}
	visible, ref := evidence.VisibleControls(v.Page), r.pageOf(v.Moment, s.at)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	seen := memo.Get(&r.routes, ref.Route, func() *route { return &route{} })
	id := viewIDOf(v.Moment)
	now := memo.Get(&seen.states, id, func() *state {
		return &state{id: id, page: ref, controls: seen.controlsOf(visible), found: map[int]bool{}}
	})
	if s.at.compare(now.page.position) <= 0 {
		now.page = ref
		now.show(visible)
	}
	for n := range evidence.Reached(v.Elements) {
		if c := now.controls[n.Number()]; c != nil {
			c.isReached = true
		}
	}
	for _, n := range v.Elements {
		now.found[n.Number()] = true
	}
	return nil
}

// controlsOf adds those that the route does not know yet.
func (r *route) controlsOf(visible []evidence.Control) map[int]*control {
	controls, twins := map[int]*control{}, map[controlID]int{}
	for _, c := range visible {
		id := controlIDOf(c)
		if !id.isInRow {
			twins[id]++
			id.twinsBefore = twins[id] - 1
		}
		controls[c.Node.Number()] = memo.Get(&r.controls, id, func() *control { return &control{} })
	}
	return controls
}

// show describes each control that no fuller or earlier state has.
func (s *state) show(visible []evidence.Control) {
	for _, c := range visible {
		known := s.controls[c.Node.Number()]
		if known != nil && (known.shownBy == nil || fullestFirst(s, known.shownBy) < 0) {
			known.Control, known.shownBy = c.Described(), s
			known.View = s.id
		}
	}
}

func (s *state) view() *grid.View {
	view := &grid.View{ID: s.id, Source: s.page.Name, Controls: slices.Sorted(maps.Keys(s.controls)), Reached: slices.Collect(maps.Keys(s.found))}
	for number, c := range s.controls {
		if c.isReached && !s.found[number] {
			view.Reached = append(view.Reached, number)
		}
	}
	slices.Sort(view.Reached)
	return view
}

// Coverage returns a page for each route, or nil if the survey was not asked for that. It also returns the page of each view, by its ID.
func (r *Run) Coverage(mask func(string) string) (*grid.Coverage, map[string]PageRef) {
	if !r.options.Coverage {
		return nil, nil
	}
	covered, pages := &grid.Coverage{}, map[string]PageRef{}
	for _, path := range slices.Sorted(maps.Keys(r.routes)) {
		seen := r.routes[path]
		visit := grid.Visit{ID: path, Name: mask(path), Controls: len(seen.controls)}
		for _, s := range slices.SortedFunc(maps.Values(seen.states), fullestFirst) {
			visit.Views, pages[s.id] = append(visit.Views, s.view()), s.page
		}
		inPlace := func(a, b *control) int {
			return cmp.Or(fullestFirst(a.shownBy, b.shownBy), cmp.Compare(a.Element, b.Element))
		}
		for _, c := range slices.SortedFunc(maps.Values(seen.controls), inPlace) {
			if !c.isReached {
				visit.Unreached = append(visit.Unreached, grid.Control{Spot: c.Spot, Title: mask(c.Title), Markup: mask(c.Markup)})
			}
		}
		covered.Pages = append(covered.Pages, visit)
	}
	return covered, pages
}

// Grid has each of the file's locators on the route where it was judged.
func (f *File) Grid(mask func(string) string) grid.Grid {
	g := grid.Grid{File: f.Text.Name}
	for i, k := range f.Keys.Keys {
		query := f.queries[i]
		row := grid.Row{Title: mask(k.Name), Strategies: []string{query.Call.Title()}}
		if query.route != "" {
			if !slices.Contains(g.Pages, query.route) {
				g.Pages, g.Names = append(g.Pages, query.route), append(g.Names, mask(query.route))
			}
			cell := query.Outcome.Cell()
			cell.Page, cell.Judged, cell.Markup = slices.Index(g.Pages, query.route), true, mask(query.markup)
			cell.View = query.view
			row.Cells = []grid.Cell{cell}
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}
