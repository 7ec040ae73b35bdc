package survey

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// Sighting is one call, judged on its page.
type Sighting struct {
	// Call has no Moments.
	Call trace.Call
	// Trace is the trace's name, and Test the test's.
	Trace, Test string
	// Outcome is nil if the locator is invalid.
	Outcome *evidence.Outcome
	// Link is the one that a finding is about.
	Link int
	// Lucky is set if the call took the first of several different controls.
	Lucky bool
	// Mend is a locator that finds one element on the page, where this one failed or was lucky. It may be nil.
	Mend *repair.Relinked

	position   position
	telling    telling
	isBrittle  bool
	wasPresent bool
	// fresh has the locator's generated tokens that an earlier call returned.
	fresh []string
	// route is that of the call's page, and markup its element. Each may be "".
	route, markup string
}

// telling ranks the calls of one locator by how much they tell.
type telling uint8

const (
	nothing telling = iota
	doubt
	absence
	success
	luck
	failure
)

// mostTelling returns the most that judging a call can tell.
func mostTelling(c *trace.Call, l *locator.Locator) telling {
	takesFirst := !c.Strict || len(l.Links) > 0 && l.Links[len(l.Links)-1].Kind == locator.Nth
	switch {
	case c.Outcome == trace.Failed:
		return failure
	case c.Outcome != trace.Passed:
		return nothing
	case c.Acts() && takesFirst:
		return luck
	case c.Purpose() == trace.Absence && !IsMadeByLibrary(c):
		return absence
	}
	return success
}

// TellsMoreThan orders the sightings of one locator. Of two alike, the earlier one counts.
func (s *Sighting) TellsMoreThan(other *Sighting) bool {
	return cmp.Or(cmp.Compare(s.telling, other.telling), other.position.compare(s.position)) > 0
}

// AwaitsAbsence reports whether the call passed because nothing matched.
func (s *Sighting) AwaitsAbsence() bool { return s.telling == absence && !s.wasPresent }

// Expect returns what the call asks of its locator, as a map would say it.
func (s *Sighting) Expect() string {
	switch purpose := s.Call.Purpose(); {
	case s.Call.Outcome == trace.Failed && purpose == trace.Absence && !s.Call.Ambiguous():
		return keyset.Absent
	case s.Call.Ambiguous() && s.Call.Outcome == trace.Failed, s.Lucky:
		return ""
	case s.Call.Outcome == trace.Failed:
		return keyset.First
	case purpose == trace.Absence || purpose == trace.Inquiry || s.Call.Outcome != trace.Passed:
		return keyset.Optional
	case purpose == trace.Several:
		return keyset.Many
	}
	return keyset.First
}

func sight(judge *traced.Judge, c *trace.Call, at position) (s *Sighting, notes []string, err error) {
	l := judge.Locator(c)
	s = &Sighting{Call: *c, Trace: judge.Trace.Name, Test: judge.Trace.Title, position: at, telling: mostTelling(c, l)}
	s.Call.Moments = nil
	s.Link, s.isBrittle = linkOfInterest(l)
	for _, flaw := range brittle.Analyze(l).Flaws {
		if flaw.Kind == brittle.Generated && judge.Trace.Returned(flaw.Text) {
			s.fresh = append(s.fresh, flaw.Text)
		}
	}
	v, err := judge.Verdict(c)
	if err != nil || l.Err != nil {
		return s, nil, err
	}
	if v.Page == nil {
		s.Outcome = &evidence.Outcome{Page: s.Trace, Bound: true, Index: -1, Uncertain: v.Uncertain, Attempts: []evidence.Attempt{{Uncertain: v.Uncertain}}}
		if s.telling != failure {
			s.telling = min(s.telling, doubt)
		}
		return s, nil, nil
	}
	s.route = v.Moment.Route()
	if len(v.Elements) > 0 {
		s.markup = v.Page.Excerpt(v.Elements[0])
	}
	rivals := judge.Rivals(c, v)
	s.Lucky, s.wasPresent = rivals != nil, len(v.Elements) > 0
	switch {
	case s.Lucky:
		v.Elements = rivals
	case c.Outcome == trace.Passed && v.Uncertain != "":
		s.telling = doubt
	case s.telling == luck:
		s.telling = success
	case s.telling == absence && !s.wasPresent:
		s.wasPresent = judge.Presence(l)
	}
	if s.telling == failure || s.telling == doubt || s.Lucky {
		// The page has the name of the first moment that looked the same.
		v.Page = v.Page.With(func(parts *page.Parts) { parts.Name = v.Moment.Name() })
	}
	result := keyset.NewResult(keyset.NewKey("", s.Expect(), l), nil, []keyset.Attempt{keyset.AttemptOf(v.Found)})
	result.Scope = v.Root.Tree.Host
	if s.telling == failure && result.Element != nil && !c.Ambiguous() && c.Purpose() != trace.Absence {
		result.Refusal = v.Page.Mask(obstacleOf(c))
	}
	s.Outcome = evidence.Observe(v.Page, result, s.telling != success && s.telling != nothing && (s.telling != absence || !s.wasPresent))
	if v.Uncertain == "" && v.Err == nil && (s.telling == failure || s.Lucky) {
		s.mend(repair.Relinker{Page: v.Page, Root: v.Root, Locator: l, TestIDAttribute: judge.Trace.TestIDAttribute}, v.Elements)
	}
	if s.telling == failure || s.telling == doubt {
		notes = v.Page.Notes()
	}
	return s, notes, nil
}

func obstacleOf(c *trace.Call) string {
	switch {
	case c.Obstacle != "":
		return c.Obstacle
	case c.Assertion != "":
		return "the page is not as the test expects"
	}
	return c.Failure
}

// linkOfInterest returns the first brittle link, or else the last search.
func linkOfInterest(l *locator.Locator) (index int, isBrittle bool) {
	for i := range l.Links {
		if len(brittle.Analyze(l.Prefix(i+1)).Flaws) > 0 {
			return i, true
		}
	}
	return l.LastSearch(), false
}

// mend looks for the least change with which the call would find one element, and the one that it most likely means.
func (s *Sighting) mend(r repair.Relinker, found []*dom.Node) {
	var mends []repair.Relinked
	switch {
	case len(found) == 0:
		s.Link, _ = diagnose.Break(r.Page, r.Root, r.Locator)
		r.Accepts = func(found []*dom.Node) bool {
			return len(found) == 1 || len(found) > 1 && s.Call.Purpose() == trace.Several
		}
		if clue := diagnose.Miss(r.Page, r.Root, r.Locator); clue.NamesAnother() || isOnlyOfItsRole(r, s.Link, clue.Nearest) {
			mends = r.At(s.Link, clue.Nearest)
		}
	case s.Lucky || s.Call.Ambiguous():
		meant := found[0]
		if !s.Lucky {
			meant = cmp.Or(namedInFull(r.Page, r.Locator, found), meant)
		}
		r.Accepts = repair.Alone(meant)
		// With a first() left at its end, a locator would find one element by the same luck.
		mends = slices.DeleteFunc(r.To(meant), func(m repair.Relinked) bool { return s.Lucky && m.End < len(r.Locator.Links) })
	}
	if len(mends) > 0 {
		s.Mend = &mends[0]
	}
}

// isOnlyOfItsRole reports whether a link would find just that element if it did not ask for a name.
func isOnlyOfItsRole(r repair.Relinker, index int, n *dom.Node) bool {
	nameless := r.Locator.Prefix(index + 1)
	nameless.Links = slices.Clone(nameless.Links)
	if link := &nameless.Links[index]; link.Role != nil {
		link.Pattern = nil
		return repair.Alone(n)(find.Run(r.Page, r.Root, nameless).Elements)
	}
	return false
}

// namedInFull returns the match whose whole name or text is the one asked for, as "Save" is beside "Save draft", or nil.
func namedInFull(p *page.Page, l *locator.Locator, found []*dom.Node) *dom.Node {
	wanted := l.Links[len(l.Links)-1].Pattern
	i := slices.IndexFunc(found, func(n *dom.Node) bool {
		return wanted != nil && (p.Aria().Name(n) == wanted.Text.Value || p.Text().Of(n) == wanted.Text.Value)
	})
	if i < 0 {
		return nil
	}
	return found[i]
}

// PageRef names the page of a call, which can be read again.
type PageRef struct {
	Name     string
	ref      trace.Ref
	position position
}

// Reopener reads pages again. It keeps the last trace, and is safe to use from many goroutines.
type Reopener struct {
	mutex sync.Mutex
	ref   trace.Ref
	last  *trace.Trace
}

// Open returns a page.
func (r *Reopener) Open(wanted PageRef) (*page.Page, error) {
	t, err := r.trace(wanted.ref)
	if err != nil {
		return nil, err
	}
	if wanted.position.call >= len(t.Calls) || len(t.Calls[wanted.position.call].Moments) == 0 {
		return nil, fmt.Errorf("%s: the trace has changed while it was read", t.Name)
	}
	return t.Calls[wanted.position.call].Moments[0].Page()
}

func (r *Reopener) trace(ref trace.Ref) (t *trace.Trace, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.last == nil || r.ref != ref {
		r.last, err = ref.Read()
		r.ref = ref
	}
	return r.last, err
}
