// Package evidence resolves a map on its pages, and keeps what rules need to
// know. What it returns holds no page, so memory is bounded by the pages in flight.
package evidence

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// ErrShell is the error of a page that was saved before its scripts drew it.
var ErrShell = errors.New("the page is an application shell with an empty root; save it after its scripts have run, as dgx-lint snapshot does")

// NameShell returns the error of a page that its scripts have not drawn, and nil for any other.
func NameShell(page *snapshots.Page) error {
	switch model := bridge.Page(page); {
	case !model.IsShell():
		return nil
	case model.IsLive():
		return fmt.Errorf("%s: %w", page.Name(), ErrBlank)
	}
	return fmt.Errorf("%s: %w", page.Name(), ErrShell)
}

// Page is a page that a map is checked against.
type Page struct {
	Name string
	// Open may be called several times, from any goroutine.
	Open func() (*snapshots.Page, error)
	// Binds reports whether a key must hold on this page. It may be nil.
	Binds func(*schema.Definition) bool
}

// Options say how evidence is gathered.
type Options struct {
	// Slots bounds the pages in flight by its capacity. Several maps may share it.
	Slots chan struct{}
	// Everywhere fills Evidence.Grid, and describes every element, not only those at fault.
	Everywhere bool
}

// Evidence is how the keys of a map fare on its pages.
type Evidence struct {
	// Judged has the outcomes that count: a bound key's on each of its pages,
	// and any other key's on the page where it does best.
	Judged map[*schema.Definition][]*Outcome
	// Grid has a key's outcome on each page, nil on a page that failed.
	Grid  map[*schema.Definition][]*Outcome
	Pages []PageState
	// Slow and Stale have the keys of live pages that came only on a retry, and that fare otherwise on a snapshot.
	Slow, Stale []Difference

	selectors *schema.Map
	pages     []Page
	slots     chan struct{}
}

// PageState says whether a page could be used.
type PageState struct {
	Name string
	Err  error
	// Notes says what the page lacks, such as a style sheet.
	Notes []string
}

// Complete reports whether there were pages, and all could be used.
func (e *Evidence) Complete() bool {
	return e != nil && len(e.Pages) > 0 && !slices.ContainsFunc(e.Pages, func(p PageState) bool { return p.Err != nil })
}

// Gather resolves a map on its pages. With several pages it first surveys them
// all to learn where each key belongs, and then examines each key there.
func Gather(m *schema.Map, pages []Page, options Options) *Evidence {
	e := &Evidence{
		Judged: make(map[*schema.Definition][]*Outcome, len(m.Definitions)), Pages: make([]PageState, len(pages)),
		selectors: m, pages: pages, slots: options.Slots,
	}
	for i, p := range pages {
		e.Pages[i].Name = p.Name
	}
	plan := e.plan()
	outcomes := make([][]*Outcome, len(pages))
	needed := func(i int) bool { return options.Everywhere || len(plan.keys[i]) > 0 || !plan.surveyed }
	e.eachPage(needed, func(i int, page *snapshots.Page) {
		keys := plan.keys[i]
		if options.Everywhere {
			keys = m.Definitions
		}
		results := e.resolve(i, page, keys)
		if e.Pages[i].Err == nil {
			outcomes[i] = examiner{page: page, index: i, name: pages[i].Name, describeAll: options.Everywhere}.all(keys, results, plan.keys[i])
		}
	})
	e.collect(plan, outcomes, options.Everywhere)
	return e
}

// eachPage opens the needed pages that have not failed, several at once.
func (e *Evidence) eachPage(needed func(i int) bool, visit func(i int, page *snapshots.Page)) {
	if e.slots == nil {
		e.slots = make(chan struct{}, 1)
	}
	var visits sync.WaitGroup
	for i, p := range e.pages {
		if e.Pages[i].Err != nil || !needed(i) {
			continue
		}
		e.slots <- struct{}{}
		visits.Go(func() {
			defer func() { <-e.slots }()
			page, err := p.Open()
			if e.Pages[i].Err = err; err == nil {
				visit(i, page)
				e.Pages[i].Notes = page.Notes()
			}
		})
	}
	visits.Wait()
}

// resolve returns the results of some keys, in their order. It fails a page whose misses say nothing of the map.
func (e *Evidence) resolve(i int, page *snapshots.Page, keys []*schema.Definition) []*resolve.Result {
	m := e.selectors
	if !slices.Equal(keys, m.Definitions) {
		m = schema.NewMap(WithScopes(m, keys)...)
	}
	results := resolve.New(m, page).All()[:len(keys)]
	if slices.ContainsFunc(results, func(r *resolve.Result) bool { return r.Element == nil }) {
		e.Pages[i].Err = NameShell(page)
	}
	return results
}

// WithScopes returns the keys, followed by the scopes around them that are not among them.
func WithScopes(m *schema.Map, keys []*schema.Definition) []*schema.Definition {
	all, seen := slices.Clone(keys), make(map[*schema.Definition]bool, len(keys))
	for _, d := range keys {
		seen[d] = true
	}
	for i := 0; i < len(all); i++ {
		if all[i].ScopeKey == nil {
			continue
		}
		if scope := m.Lookup(*all[i].ScopeKey); scope != nil && !seen[scope] {
			all, seen[scope] = append(all, scope), true
		}
	}
	return all
}

func (e *Evidence) collect(plan plan, outcomes [][]*Outcome, grid bool) {
	if grid {
		e.Grid = make(map[*schema.Definition][]*Outcome, len(e.selectors.Definitions))
		for _, d := range e.selectors.Definitions {
			e.Grid[d] = make([]*Outcome, len(e.pages))
		}
	}
	complete := e.Complete()
	for i, onPage := range outcomes {
		for _, o := range onPage {
			d := o.Definition
			if o.Bound = plan.bound[d]; grid {
				e.Grid[d][i] = o
			}
			switch earlier := e.Judged[d]; {
			// A key that does less than its best here may belong to a page that failed.
			case !o.planned || !o.Bound && !complete && o.Index != 0:
			case o.Bound || earlier == nil:
				e.Judged[d] = append(earlier, o)
			case o.Clue.Strength > earlier[0].Clue.Strength:
				earlier[0] = o
			}
		}
	}
}
