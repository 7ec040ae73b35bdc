// Package evidence resolves a file's keys on its pages, and keeps what rules need to
// know. What it returns holds no page, so memory is bounded by the pages in flight.
package evidence

import (
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Opener stands for a page that keys are checked against.
type Opener struct {
	Name string
	// Open may be called several times, from any goroutine.
	Open func() (*page.Page, error)
	// Binds reports whether a key must hold on this page. It may be nil.
	Binds func(*keyset.Key) bool
	// Admits reports whether a key that no page binds is looked for here. Nil admits all.
	Admits func(*keyset.Key) bool
}

// ResolveFunc gives the results of some keys on a page, in their order.
type ResolveFunc func(*page.Page, []*keyset.Key) []*keyset.Result

// Options say how evidence is gathered.
type Options struct {
	// Slots bounds the pages in flight by its capacity. Several files may share it.
	Slots chan struct{}
	// Everywhere resolves every key on every page for Evidence.Everywhere, and describes every element, not only those at fault.
	Everywhere bool
	// Coverage keeps what Cells needs, and the controls of each page.
	Coverage bool
	// Only narrows the keys, unless it is nil.
	Only []*keyset.Key
	// Resolve replaces the set's own way of resolving, unless it is nil.
	Resolve ResolveFunc
}

// Evidence is how the keys of a file fare on its pages.
type Evidence struct {
	// Judged has the outcomes that count: a bound key's on each of its pages,
	// and any other key's on the page where it does best.
	Judged map[*keyset.Key][]*Outcome
	// Present has the keys that match on some page.
	Present map[*keyset.Key]bool
	// Everywhere has a key's outcome on each page, nil where it was not looked for.
	Everywhere map[*keyset.Key][]*Outcome
	Pages      []PageState
	// Slow and Stale have the keys of live pages that came only on a retry, and that fare otherwise on a snapshot.
	Slow, Stale []Difference

	keys []*keyset.Key
	// matched is nil unless coverage is kept.
	matched map[*keyset.Key][]grid.Cell
	resolve ResolveFunc
	openers []Opener
	// usedOn has the pages of each key that a run has used, and is nil otherwise.
	usedOn map[*keyset.Key][]int
	slots  chan struct{}
}

// PageState says whether a page could be used.
type PageState struct {
	Name string
	Err  error
	// Notes says what the page lacks, such as a style sheet.
	Notes []string
	// Linked has the files that the page loads.
	Linked []string
	// Controls and Reached are those of a grid.View, and Unreached has the controls that no key finds.
	Controls, Reached []int
	Unreached         []grid.Control
}

// Complete reports whether there were pages, and all could be used.
func (e *Evidence) Complete() bool {
	return e != nil && len(e.Pages) > 0 && !slices.ContainsFunc(e.Pages, func(p PageState) bool { return p.Err != nil })
}

// Gather resolves keys on pages. It opens each page once to learn where each key
// belongs, and again only where there is a fault to describe.
func Gather(set *keyset.Set, pages []Opener, options Options) *Evidence {
	e := &Evidence{
		Judged:  make(map[*keyset.Key][]*Outcome, len(set.Keys)),
		Present: map[*keyset.Key]bool{},
		Pages:   make([]PageState, len(pages)),
		keys:    set.Keys,
		resolve: set.Resolve,
		openers: pages,
		slots:   options.Slots,
	}
	if options.Only != nil {
		e.keys = options.Only
	}
	e.keys = slices.DeleteFunc(slices.Clone(e.keys), func(k *keyset.Key) bool { return !k.IsKnown() })
	if options.Resolve != nil {
		e.resolve = options.Resolve
	}
	if e.slots == nil {
		e.slots = make(chan struct{}, 1)
	}
	for i, p := range pages {
		e.Pages[i].Name = p.Name
	}
	e.examine(e.survey(options))
	return e
}

// OfOne returns the evidence of a single result that was found elsewhere, as a flow finds its failed step.
func OfOne(p *page.Page, pageName string, r *keyset.Result) *Evidence {
	o := outcomeOf(p, r)
	o.Page = pageName
	newExaminer(p).examine(o)
	return &Evidence{Judged: map[*keyset.Key][]*Outcome{r.Key: {o}}}
}

// eachPage opens the needed pages that have not failed, several at once.
func (e *Evidence) eachPage(needed func(i int) bool, visit func(i int, p *page.Page)) {
	var visits sync.WaitGroup
	for i, opener := range e.openers {
		state := &e.Pages[i]
		if state.Err != nil || !needed(i) {
			continue
		}
		e.slots <- struct{}{}
		visits.Go(func() {
			defer func() { <-e.slots }()
			p, err := opener.Open()
			if err != nil {
				state.Err = err
				return
			}
			visit(i, p)
			state.Notes, state.Linked = p.Notes(), p.Linked()
		})
	}
	visits.Wait()
}
