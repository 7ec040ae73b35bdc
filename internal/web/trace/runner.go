package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// runner is what Playwright Test adds to a trace: which errors ended the test.
type runner struct {
	present bool
	// mustFail is set for test.fail().
	mustFail bool
	steps    map[string]*step
	errors   []string
}

type step struct {
	order   int
	stack   []Place
	failure string
}

func (r *runner) handle(e *event) {
	switch e.Type {
	case "before":
		r.steps[e.CallID] = &step{order: len(r.steps), stack: e.Stack}
		// The runner replaces a worker only if its test did not end as it should.
		r.mustFail = r.mustFail && cmp.Or(e.Title, e.APIName) != "Worker Cleanup"
	case "after":
		if s := r.steps[e.CallID]; s != nil && e.Error != nil {
			s.failure = e.Error.Message
		}
	case "error":
		r.errors = append(r.errors, e.Message)
	}
}

// failedAsItMust is false for a test that ran out of time, which test.fail() does not cover.
func (r *runner) failedAsItMust() bool {
	return r.mustFail && !slices.ContainsFunc(r.errors, func(message string) bool { return strings.Contains(message, "Test timeout of") })
}

// settle tells the failures that ended a test from those that it went on from.
// Moves has the calls, and all else that shows a test to be under way, in order.
func (r *runner) settle(moves []*Call) {
	unexplained := slices.Clone(r.errors)
	lastMove := map[Place]*Call{}
	for _, call := range slices.Backward(moves) {
		s := r.steps[call.step]
		if s != nil && call.Stack == nil {
			call.Stack = s.stack
		}
		last := memo.Get(&lastMove, outermostFunction(call.Stack), func() *Call { return call })
		wentOn := last != call && last.start >= call.end
		// Of the calls that failed alike, as in a loop, an error is the last one's.
		ending := slices.IndexFunc(unexplained, s.failedWith)
		switch {
		case ending >= 0 && call.Outcome != Passed:
			unexplained = slices.Delete(unexplained, ending, ending+1)
			call.fail(reasonIn(s.failure, call.Failure))
		case call.Outcome == Failed && (wentOn || r.present && !r.mayHaveEndedAt(s, unexplained)):
			call.Outcome = Tolerated
		}
	}
}

// mayHaveEndedAt reports whether an error may stand for a step's own, as that of a retry loop, a time limit or a helper does.
func (r *runner) mayHaveEndedAt(s *step, unexplained []string) bool {
	for _, later := range r.steps {
		if s != nil && later.order > s.order && slices.ContainsFunc(r.errors, later.failedWith) {
			return false
		}
	}
	return len(unexplained) > 0
}

func (s *step) failedWith(message string) bool {
	if s == nil || s.failure == "" {
		return false
	}
	// The two differ in whether the error's name comes first.
	_, text, _ := strings.Cut(s.failure, ": ")
	return message == s.failure || text != "" && strings.Contains(message, text)
}

// outermostFunction returns the test or the fixture that made a call, without a line. What cleans up after a test is another.
func outermostFunction(stack []Place) (function Place) {
	for _, place := range stack {
		if !place.IsInLibrary() {
			function = Place{File: place.File, Function: place.Function}
		} else if function.File != "" {
			break
		}
	}
	return function
}
