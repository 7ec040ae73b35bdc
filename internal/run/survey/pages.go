package survey

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// PageRef is a page of a run, which can be read again.
type PageRef struct {
	Name, Route string
	// Shape and ViewShape are those of its trace.Moment.
	Shape, ViewShape uint64

	run      *Run
	position position
}

func (r *Run) pageOf(m *trace.Moment, at position) PageRef {
	return PageRef{Name: m.Name(), Route: m.Route(), Shape: m.Shape, ViewShape: m.ViewShape, run: r, position: at}
}

func distinctPages(pages []PageRef) []PageRef {
	seen := map[uint64]bool{}
	return slices.DeleteFunc(pages, func(p PageRef) bool {
		isRepeat := seen[p.Shape]
		seen[p.Shape] = true
		return isRepeat
	})
}

// Moment finds the page in its trace.
func (p PageRef) Moment() (*trace.Moment, error) {
	t, err := p.run.reader.read(p.run.Refs[p.position.trace])
	if err != nil {
		return nil, err
	}
	if m := t.Moment(strings.TrimPrefix(p.Name, t.Name+"#")); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("%s: the trace has changed while it was read", t.Name)
}

// Open builds the page.
func (p PageRef) Open() (*page.Page, error) {
	m, err := p.Moment()
	if err != nil {
		return nil, err
	}
	return m.Page()
}

// reader keeps the last few traces, since pages are mostly asked for in their order.
type reader struct {
	recent *lru.Cache[trace.Ref, func() (*trace.Trace, error)]
}

func newReader() *reader {
	recent, _ := lru.New[trace.Ref, func() (*trace.Trace, error)](parallel.Cores() + 1) // The size is positive.
	return &reader{recent: recent}
}

func (r *reader) read(ref trace.Ref) (*trace.Trace, error) {
	read := sync.OnceValues(ref.Read)
	if known, isKnown, _ := r.recent.PeekOrAdd(ref, read); isKnown {
		read = known
	}
	return read()
}

// Answer is what a query found in the first call on one route that passed, and surely found something.
type Answer struct {
	// Start is the page that the call began on, and Page the one that it may have led to.
	Start, Page PageRef
	Count       int
	// Element is the traced.Identity of the first match.
	Element          string
	IsShown, InFrame bool
}

func (r *Run) answer(q *Query, s step) error {
	if !r.options.Answers || s.Outcome != trace.Passed || len(s.Moments) == 0 {
		return nil
	}
	start := r.pageOf(s.Moments[0], s.at)
	isOnRoute := func(a Answer) bool { return a.Start.Route == start.Route }
	isEarlier := func(a Answer) bool { return isOnRoute(a) && a.Start.position.compare(s.at) < 0 }
	r.mutex.Lock()
	isAnswered := slices.ContainsFunc(q.Answers, isEarlier)
	r.mutex.Unlock()
	if isAnswered {
		return nil
	}
	v, err := s.verdict()
	if err != nil || len(v.Elements) == 0 || v.Uncertain != "" {
		return err
	}
	first := v.Elements[0]
	answer := Answer{
		Start: start, Page: r.pageOf(v.Moment, s.at), Count: len(v.Elements),
		Element: traced.Identity(v.Page, first), IsShown: v.Page.Shows(first), InFrame: v.Root.Tree.Host != nil,
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !slices.ContainsFunc(q.Answers, isEarlier) {
		q.Answers = append(slices.DeleteFunc(q.Answers, isOnRoute), answer)
		slices.SortFunc(q.Answers, func(a, b Answer) int { return a.Start.position.compare(b.Start.position) })
	}
	return nil
}

// UsedPages returns an identity for each distinct page that a locator was used on.
func (r *Run) UsedPages() (ids []string) {
	for shape := range r.shapes {
		ids = append(ids, strconv.FormatUint(shape, 16))
	}
	return ids
}
