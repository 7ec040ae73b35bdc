// Package survey walks once over the calls of a test run, and finds where in the source each locator is written.
package survey

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// Options say what a survey keeps.
type Options struct {
	// Sightings judges the call of each query that tells most, as a check needs.
	Sightings bool
	// Answers notes what each query found on each route.
	Answers bool
	// Coverage notes the controls of each route, and which of them were reached.
	Coverage bool
	// MayBeEmpty takes the results of a run that passed and kept no trace, with a note.
	MayBeEmpty bool
	// Progress, if it is set, is called as each trace is done.
	Progress func(done, total int)
}

// Run is what the traces of a run tell of its locators. It holds no page and no trace, but reads them again on request.
type Run struct {
	Refs []trace.Ref
	// Queries are in the order of the traces, and of the calls in each.
	Queries []*Query
	// States has each distinct page of the run.
	States   []PageRef
	Secrets  secret.Set
	Notes    []string
	Failures []error

	options Options
	reader  *reader
	mutex   sync.Mutex
	byID    map[queryID]*Query
	// present has the selectors that matched somewhere, found those with which a call passed, and failed the others.
	present, found, failed map[string]bool
	shapes                 map[uint64]bool
	routes                 map[string]*route
	// isCutShort is set if a test has failed: it has not seen all its pages, and the other tests may have left no trace.
	isCutShort bool
}

// Query is one selector at one place in the source, however many calls it made.
type Query struct {
	Locator *locator.Locator
	// Sighting is the call that tells most, or else the first.
	*Sighting
	// Pages has the first few pages of a brittle locator, which a replacement must hold on.
	Pages   []PageRef
	Answers []Answer
	// failedIn names the tests in which it failed.
	failedIn []string
}

type queryID struct {
	selector string
	place    trace.Place
}

// position orders the calls of a run.
type position struct{ trace, call int }

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.trace, other.trace), cmp.Compare(p.call, other.call))
}

// step is one call on the walk.
type step struct {
	*trace.Call
	judge   *traced.Judge
	at      position
	verdict func() (traced.Verdict, error)
}

// Of reads the traces of some zips and folders, a few at a time. One that cannot be read is among the run's Failures.
func Of(ctx context.Context, paths []string, o Options) (*Run, error) {
	r := &Run{
		options: o, reader: newReader(), byID: map[queryID]*Query{}, shapes: map[uint64]bool{},
		present: map[string]bool{}, found: map[string]bool{}, failed: map[string]bool{},
	}
	for _, path := range paths {
		found, err := trace.Find(path)
		if o.MayBeEmpty && errors.Is(err, trace.ErrNoneKept) {
			r.Notes = append(r.Notes, err.Error())
		} else if err != nil {
			return nil, err
		}
		r.Refs = append(r.Refs, found...)
	}
	slices.SortFunc(r.Refs, func(a, b trace.Ref) int { return cmp.Compare(a.String(), b.String()) })
	r.Refs = slices.CompactFunc(r.Refs, func(a, b trace.Ref) bool { return a.String() == b.String() })
	var done atomic.Int64
	states, failures := make([][]PageRef, len(r.Refs)), make([]error, len(r.Refs))
	parallel.Each(parallel.Cores(), len(r.Refs), func(_, i int) {
		if ctx.Err() == nil {
			states[i], failures[i] = r.walk(i)
		}
		if o.Progress != nil {
			o.Progress(int(done.Add(1)), len(r.Refs))
		}
	})
	r.Queries = slices.SortedFunc(maps.Values(r.byID), func(a, b *Query) int { return a.position.compare(b.position) })
	r.States = distinctPages(slices.Concat(states...))
	r.Failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	r.searchForAbsent(ctx)
	return r, ctx.Err()
}

// walk visits the calls of one trace, and returns its pages.
func (r *Run) walk(index int) (states []PageRef, err error) {
	t, err := r.reader.read(r.Refs[index])
	if err != nil {
		return nil, err
	}
	judge := traced.NewJudge(t)
	r.note(t, t.Notes)
	for order, c := range t.Calls {
		s := step{Call: c, judge: judge, at: position{trace: index, call: order}}
		s.verdict = sync.OnceValues(func() (traced.Verdict, error) { return judge.Verdict(c) })
		q := r.meet(s)
		if err := cmp.Or(r.sight(q, s), r.answer(q, s), r.cover(s)); err != nil {
			return nil, err
		}
	}
	for _, m := range t.Moments {
		states = append(states, r.pageOf(m, position{trace: index}))
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Secrets.AddAll(t.Secrets)
	r.isCutShort = r.isCutShort || t.Failed || t.WasRetried
	return states, nil
}

// mostPagesOfBrittle bounds the pages on which a replacement is verified.
const mostPagesOfBrittle = 8

// meet returns the query of a call, and notes what needs no look at its page.
func (r *Run) meet(s step) *Query {
	id, l := queryID{selector: s.Selector}, s.judge.Locator(s.Call)
	if len(s.Stack) > 0 {
		id.place = s.Stack[0]
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	q := cmp.Or(r.byID[id], &Query{Locator: l})
	if r.byID[id] = q; q.Sighting == nil || !r.options.Sightings && s.at.compare(q.position) < 0 {
		q.Sighting = newSighting(s)
	}
	r.failed[s.Selector] = r.failed[s.Selector] || s.Outcome == trace.Failed
	if s.Outcome == trace.Failed {
		q.failedIn = append(q.failedIn, cmp.Or(s.judge.Trace.Title, s.judge.Trace.Name))
	}
	r.found[s.Selector] = r.found[s.Selector] || s.Outcome == trace.Passed && s.Found.Least > 0
	if len(s.Moments) == 0 {
		return q
	}
	r.shapes[s.Moments[0].Shape] = true
	if q.isBrittle && s.Outcome == trace.Passed {
		q.Pages = append(q.Pages, r.pageOf(s.Moments[0], s.at))
		slices.SortFunc(q.Pages, func(a, b PageRef) int { return a.position.compare(b.position) })
		q.Pages = q.Pages[:min(len(q.Pages), mostPagesOfBrittle)]
	}
	return q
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

// Passes reports whether the run found something with a selector, and never failed with it.
func (r *Run) Passes(selector string) bool { return r.found[selector] && !r.failed[selector] }

// Fails reports whether a call with a selector has failed.
func (r *Run) Fails(selector string) bool { return r.failed[selector] }

// mayBePresent reports whether a selector matched on some page of the run, or might have on one that it did not reach.
func (r *Run) mayBePresent(selector string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.isCutShort || r.found[selector] || r.present[selector]
}

// searchForAbsent reads the traces again if some locator was only ever found absent, and not in its own test.
func (r *Run) searchForAbsent(ctx context.Context) {
	parallel.Each(parallel.Cores(), len(r.Refs), func(_, i int) {
		wanted := slices.DeleteFunc(slices.Clone(r.Queries), func(q *Query) bool {
			return !q.awaitsAbsence() || q.position.trace == i || r.mayBePresent(q.Call.Selector)
		})
		if len(wanted) == 0 || ctx.Err() != nil {
			return
		}
		t, err := r.reader.read(r.Refs[i])
		if err != nil {
			return // It is among the failures.
		}
		judge := traced.NewJudge(t)
		for _, q := range wanted {
			if judge.Presence(q.Locator) {
				r.mutex.Lock()
				r.present[q.Call.Selector] = true
				r.mutex.Unlock()
			}
		}
	})
}
