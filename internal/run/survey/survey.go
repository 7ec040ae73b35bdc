// Package survey gathers the locators that a test run used from its traces, and finds where in the source each is written.
package survey

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// Run is what the traces of a run tell of its locators. It holds no page and no trace.
type Run struct {
	Refs []trace.Ref
	// Uses are in the order of the traces, and of the calls in each.
	Uses []*Use
	// Pages counts the distinct pages that locators were used on.
	Pages    int
	Secrets  secret.Set
	Notes    []string
	Failures []error

	mutex sync.Mutex
	byID  map[UseID]*Use
	// present has the selectors that matched somewhere.
	present map[string]bool
	shapes  map[uint64]bool
	// coverage is nil unless it was asked for.
	coverage *coverage
	// isCutShort is set if a test has failed, and so has not seen all its pages.
	isCutShort bool
}

// Use is one selector at one place in the source, however many calls it made.
type Use struct {
	Locator *locator.Locator
	// Sighting is the call that tells most.
	*Sighting
	// Pages has the first few pages of a brittle locator, which a replacement must hold on.
	Pages []PageRef
}

// UseID is a selector and the place of its call.
type UseID struct {
	selector string
	place    trace.Place
}

// IDOf returns what the calls of one use have in common.
func IDOf(c *trace.Call) UseID {
	id := UseID{selector: c.Selector}
	if len(c.Stack) > 0 {
		id.place = c.Stack[0]
	}
	return id
}

// Survey reads the traces, a few at a time, and judges each locator on a page where it was used.
// To cover is to note each page's controls too.
func Survey(ctx context.Context, refs []trace.Ref, cover bool, progress func(done, total int)) *Run {
	r := &Run{Refs: refs, byID: map[UseID]*Use{}, present: map[string]bool{}, shapes: map[uint64]bool{}}
	if cover {
		r.coverage = &coverage{routes: map[string]*route{}}
	}
	// Pages come and go while little stays, so the collector would run every few pages. This is never touched, and takes no memory.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	done := 0
	failures := make([]error, len(refs))
	parallel.Each(parallel.Cores(), len(refs), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		failures[i] = r.survey(i)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if done++; progress != nil {
			progress(done, len(refs))
		}
	})
	for _, use := range r.byID {
		r.Uses = append(r.Uses, use)
	}
	slices.SortFunc(r.Uses, func(a, b *Use) int { return a.position.compare(b.position) })
	r.Failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	r.Pages = len(r.shapes)
	r.searchForAbsent(ctx)
	return r
}

func (r *Run) survey(index int) error {
	t, err := r.Refs[index].Read()
	if err != nil {
		return err
	}
	judge := traced.NewJudge(t)
	r.note(t, t.Notes)
	for order, c := range t.Calls {
		l := judge.Locator(c)
		at := position{trace: index, call: order}
		if r.mayLearnFrom(c, l, at) {
			s, notes, err := sight(judge, c, at)
			if err != nil {
				return err
			}
			r.note(t, notes)
			r.record(l, s)
		}
		r.notePage(c, at)
		if r.coverage == nil || l.Err != nil {
			continue
		}
		if err := r.coverage.add(judge, c); err != nil {
			return err
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Secrets.AddAll(t.Secrets)
	r.isCutShort = r.isCutShort || t.Failed
	return nil
}

// note keeps each kind of note once, for the trace that comes first by name.
func (r *Run) note(t *trace.Trace, notes []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, note := range notes {
		named := t.Name + ": " + note
		i := slices.IndexFunc(r.Notes, func(other string) bool { return strings.HasSuffix(other, ": "+note) })
		if i < 0 {
			r.Notes = append(r.Notes, named)
		} else {
			r.Notes[i] = min(r.Notes[i], named)
		}
	}
}

// mayLearnFrom is false for a call that cannot tell more than one before it has. What is
// kept in the end does not depend on which trace is read first.
func (r *Run) mayLearnFrom(c *trace.Call, l *locator.Locator, at position) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if c.Outcome == trace.Passed && c.Found.Least > 0 {
		r.present[c.Selector] = true
	}
	known := r.byID[IDOf(c)]
	if known == nil || at.compare(known.position) < 0 {
		return true
	}
	return mostTelling(c, l) > known.telling
}

// mostPagesOfBrittle bounds the pages on which a replacement is verified.
const mostPagesOfBrittle = 8

func (r *Run) record(l *locator.Locator, s *Sighting) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if s.wasPresent {
		r.present[s.Call.Selector] = true
	}
	use := r.byID[IDOf(&s.Call)]
	if use == nil {
		use = &Use{Locator: l, Sighting: s}
		r.byID[IDOf(&s.Call)] = use
	}
	if s.TellsMoreThan(use.Sighting) {
		use.Sighting = s
	}
}

// notePage counts the page of a call, and keeps it if a replacement for the locator may have to hold there.
func (r *Run) notePage(c *trace.Call, at position) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(c.Moments) == 0 {
		return
	}
	r.shapes[c.Moments[0].Shape] = true
	if use := r.byID[IDOf(c)]; use.isBrittle && c.Outcome == trace.Passed {
		use.Pages = append(use.Pages, PageRef{Name: c.Moments[0].Name(), ref: r.Refs[at.trace], position: at})
		slices.SortFunc(use.Pages, func(a, b PageRef) int { return a.position.compare(b.position) })
		use.Pages = use.Pages[:min(len(use.Pages), mostPagesOfBrittle)]
	}
}

// MayBePresent reports whether a selector matched on some page of the run, or might have on one that it did not reach.
func (r *Run) MayBePresent(selector string) bool { return r.isCutShort || r.present[selector] }

// searchForAbsent reads the traces again if some locator was only ever found absent, and not in its own test.
func (r *Run) searchForAbsent(ctx context.Context) {
	wanted := func() (uses []*Use) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return slices.DeleteFunc(slices.Clone(r.Uses), func(u *Use) bool { return !u.AwaitsAbsence() || r.MayBePresent(u.Call.Selector) })
	}
	parallel.Each(parallel.Cores(), len(r.Refs), func(_, i int) {
		uses := slices.DeleteFunc(wanted(), func(u *Use) bool { return u.position.trace == i })
		if len(uses) == 0 || ctx.Err() != nil {
			return
		}
		t, err := r.Refs[i].Read()
		if err != nil {
			return // It is among the failures.
		}
		judge := traced.NewJudge(t)
		for _, u := range uses {
			if judge.Presence(u.Locator) {
				r.mutex.Lock()
				r.present[u.Call.Selector] = true
				r.mutex.Unlock()
			}
		}
	})
}

// position orders the calls of a run.
type position struct{ trace, call int }

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.trace, other.trace), cmp.Compare(p.call, other.call))
}
