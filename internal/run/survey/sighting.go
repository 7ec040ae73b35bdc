package survey

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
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
	// Repair is a locator that finds one element on the page, where this one failed or was lucky. It may be nil.
	Repair *locator.Change
	// mayHideBug is set if the Repair would accept something that the test is there to notice.
	mayHideBug   bool
	onlyRoleWent bool
	// cause says what a failed call missed, in words that other calls share if they missed the same.
	cause string

	position                position
	telling                 telling
	isBrittle, isJudged     bool
	wasPresent, isAmbiguous bool
	// fresh has the locator's generated tokens that an earlier call returned.
	fresh []string
	// route and view are those of the call's page, and markup its element. Each may be "".
	route, view, markup string
}

// telling ranks the calls of one locator by how much they say about it. A failure says most.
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

// tellsMoreThan orders the sightings of one locator. Of two alike, the earlier one counts.
func (s *Sighting) tellsMoreThan(other *Sighting) bool {
	return cmp.Or(cmp.Compare(s.telling, other.telling), other.position.compare(s.position)) > 0
}

// awaitsAbsence reports whether the call passed because nothing matched.
func (s *Sighting) awaitsAbsence() bool { return s.telling == absence && !s.wasPresent }

// expect returns what the call asks of its locator.
func (s *Sighting) expect() keyset.Expect {
	purpose, failed := s.Call.Purpose(), s.Call.Outcome == trace.Failed
	switch {
	case s.Lucky, s.isAmbiguous:
		return keyset.Expect{Count: keyset.One}
	case failed && purpose == trace.Absence:
		return keyset.Expect{Miss: keyset.Absent}
	case failed:
		return keyset.Expect{Count: keyset.First}
	case purpose == trace.Absence, purpose == trace.Inquiry, s.Call.Outcome != trace.Passed:
		return keyset.Expect{Count: keyset.Many, Miss: keyset.Optional}
	case purpose == trace.Several:
		return keyset.Expect{Count: keyset.Many}
	}
	return keyset.Expect{Count: keyset.First}
}

func newSighting(at step) *Sighting {
	s := &Sighting{Call: *at.Call, Trace: at.judge.Trace.Name, Test: at.judge.Trace.Title, position: at.at}
	s.Call.Moments = nil
	s.Link, s.isBrittle = linkOfInterest(at.judge.Locator(at.Call))
	return s
}

// sight judges a call, unless an earlier one has told as much. What is kept does not depend on which trace is read first.
func (r *Run) sight(q *Query, at step) error {
	r.mutex.Lock()
	known := q.Sighting
	r.mutex.Unlock()
	addsNothing := known.isJudged && known.position.compare(at.at) < 0 && known.telling >= mostTelling(at.Call, q.Locator)
	if !r.options.Sightings || addsNothing {
		return nil
	}
	v, err := at.verdict()
	if err != nil {
		return err
	}
	s := newSighting(at)
	r.note(at.judge.Trace, s.judge(at, v))
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.present[at.Selector] = r.present[at.Selector] || s.wasPresent
	if !q.isJudged || s.tellsMoreThan(q.Sighting) {
		q.Sighting = s
	}
	return nil
}

// judge fills in what the call's page shows. It returns the page's notes if they may explain a fault.
func (s *Sighting) judge(at step, v traced.Verdict) (notes []string) {
	judge, c, l := at.judge, at.Call, at.judge.Locator(at.Call)
	s.isJudged, s.telling = true, mostTelling(c, l)
	for _, flaw := range brittle.Analyze(l).Flaws {
		if flaw.Kind == brittle.Generated && judge.Trace.Returned(flaw.Text) {
			s.fresh = append(s.fresh, flaw.Text)
		}
	}
	if l.Err != nil {
		return nil
	}
	if v.Page == nil {
		s.Outcome = &evidence.Outcome{Page: s.Trace, Bound: true, Index: -1, Uncertain: v.Uncertain, Attempts: []evidence.Attempt{{Uncertain: v.Uncertain}}}
		if s.telling != failure {
			s.telling = min(s.telling, doubt)
		}
		return nil
	}
	s.route, s.view = v.Moment.Route(), viewIDOf(v.Moment)
	if len(v.Elements) > 0 {
		s.markup = v.Page.Excerpt(v.Elements[0])
	}
	rivals := judge.Rivals(c, v)
	s.Lucky, s.wasPresent, s.isAmbiguous = rivals != nil, len(v.Elements) > 0, v.IsAmbiguous
	switch {
	case s.Lucky:
		v.Elements = rivals
	case c.Outcome == trace.Passed && v.Uncertain != "":
		s.telling = doubt
	case s.telling == luck:
		s.telling = success
	case s.awaitsAbsence():
		s.wasPresent = judge.Presence(l)
	}
	return s.observe(l, v)
}

// observe makes the outcome that the rules judge.
func (s *Sighting) observe(l *locator.Locator, v traced.Verdict) (notes []string) {
	failed := s.telling == failure
	hasFault := failed || s.telling == doubt || s.Lucky
	if hasFault {
		// The page has the name of the first moment that looked the same.
		v.Page = v.Page.With(func(parts *page.Parts) { parts.Name = v.Moment.Name() })
	}
	result := keyset.NewResult(keyset.NewKey("", s.expect(), l), nil, []keyset.Attempt{keyset.AttemptOf(v.Found)})
	result.Scope = v.Root.Tree.Host
	if failed && result.Element != nil && !s.isAmbiguous && s.Call.Purpose() != trace.Absence {
		result.Refusal = obstacleOf(&s.Call, v)
	}
	s.Outcome = evidence.Observe(v.Page, result, hasFault || s.awaitsAbsence())
	if isSure := v.Uncertain == "" && v.Err == nil; isSure && (failed || s.Lucky) {
		s.propose(repair.Proposer{Target: repair.Target{Page: v.Page, Root: v.Root}, Old: l}, v.Elements)
	}
	if failed || s.telling == doubt {
		return v.Page.Notes()
	}
	return nil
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

// Expect returns what a query's call asks for, whether it passed or not.
func (q *Query) Expect() (e keyset.Expect) {
	if !q.Call.Acts() {
		e.Purpose = keyset.Assertion
	}
	if !q.Call.Strict {
		e.Count = keyset.Any
	}
	if q.Call.Purpose() == trace.Absence {
		e.Miss = keyset.Awaited
	}
	return e
}
