package trace

import (
	"slices"
	"strings"
)

// runner is what Playwright Test adds to a trace: which errors ended the test.
type runner struct {
	present bool
	steps   map[string]*step
	errors  []string
}

type step struct {
	stack   []Place
	failure string
}

func (r *runner) handle(e *event) {
	switch e.Type {
	case "before":
		s := &step{}
		for _, frame := range e.Stack {
			s.stack = append(s.stack, Place{File: frame.File, Line: frame.Line, Column: frame.Column})
		}
		r.steps[e.CallID] = s
	case "after":
		if s := r.steps[e.CallID]; s != nil && e.Error != nil {
			s.failure = e.Error.Message
		}
	case "error":
		r.errors = append(r.errors, e.Message)
	}
}

// settle tells the failures that ended a test from those that it went on from.
func (r *runner) settle(calls []*Call) {
	passesLater := map[string]bool{}
	explained := slices.ContainsFunc(calls, r.endedTheTest)
	for i, call := range slices.Backward(calls) {
		s := r.steps[call.step]
		if s != nil && call.Stack == nil {
			call.Stack = s.stack
		}
		if s != nil && call.Outcome == Unfinished && r.endedTheTest(call) {
			call.fail(s.failure)
		}
		// A retry loop and a time limit report their own error, in place of the last call's.
		blamed := r.endedTheTest(call) || !explained && len(r.errors) > 0 && i == len(calls)-1
		if call.Outcome == Failed && (r.present && !blamed || !r.present && passesLater[call.Method+" "+call.Selector]) {
			call.Outcome = Tolerated
		}
		if call.Outcome == Passed {
			passesLater[call.Method+" "+call.Selector] = true
		}
	}
}

func (r *runner) endedTheTest(call *Call) bool {
	s := r.steps[call.step]
	if s == nil || s.failure == "" {
		return false
	}
	// The two differ in whether the error's name comes first.
	_, text, _ := strings.Cut(s.failure, ": ")
	return slices.ContainsFunc(r.errors, func(message string) bool {
		return message == s.failure || text != "" && strings.Contains(message, text)
	})
}
