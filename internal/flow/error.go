package flow

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// The codes of a failed step.
const (
	InvalidStep   = "invalid_step"
	NotFound      = "not_found"
	Ambiguous     = "ambiguous"
	NotActionable = "not_actionable"
)

// Error is a failed step. Any other error of a run means that it could not be done.
type Error struct {
	Code string
	// Step counts from 0; a failed capture has the number of steps.
	Step    int
	Message string
	// Reason is the part of Message that does not name the locator, and Locator is nil where none is at fault.
	Reason  string
	Locator *locator.Locator
	// Candidates are the matches of an ambiguous step, the one match that cannot be acted on, or the nearest miss.
	Candidates []*dom.Node
	// Uncertain says why the step might pass in a browser, or is "".
	Uncertain string
	// LeavesSite marks a link that was found, and leads to a page that is not there.
	LeavesSite bool
	// Page holds the candidates. It is nil where no page was read.
	Page *page.Page

	// inScope marks the failure to find one of the scopes around the step's element.
	inScope bool
}

func (e *Error) Error() string { return fmt.Sprintf("step %d: %s", e.Step, e.Message) }

// Fail returns the failure of the step under way.
func Fail(code, message string, candidates ...*dom.Node) *Error {
	return &Error{Code: code, Message: message, Reason: message, Candidates: candidates}
}

// ErrorJSON is how a failed step is printed.
type ErrorJSON struct {
	Code       string          `json:"code"`
	Step       int             `json:"step"`
	Message    string          `json:"message"`
	Candidates []CandidateJSON `json:"candidates"`
}

// CandidateJSON is one element of a failed step.
type CandidateJSON struct {
	Path   string `json:"path"`
	Markup string `json:"markup"`
}

// JSON returns the error with its first 20 candidates; mask hides secrets.
func (e *Error) JSON(mask func(string) string) ErrorJSON {
	out := ErrorJSON{Code: e.Code, Step: e.Step, Message: mask(e.Message), Candidates: []CandidateJSON{}}
	if e.Page == nil {
		return out
	}
	masked := e.Page.With(func(parts *page.Parts) { parts.Mask = mask })
	for _, n := range e.Candidates[:min(len(e.Candidates), 20)] {
		out.Candidates = append(out.Candidates, CandidateJSON{n.Path(), masked.Excerpt(n)})
	}
	return out
}

// WithCandidates returns the message, and the first few candidates after it, as one line.
func (e *Error) WithCandidates(mask func(string) string) string {
	const mostListed = 5
	described := e.JSON(mask)
	text := described.Message
	for i, c := range described.Candidates[:min(len(described.Candidates), mostListed)] {
		text += fmt.Sprintf("; candidate %d: %s at %s", i+1, c.Markup, c.Path)
	}
	return text
}
