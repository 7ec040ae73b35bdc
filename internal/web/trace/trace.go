// Package trace reads Playwright's traces: the calls of a test run, and the pages at each of them.
package trace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// The formats that have been checked against Playwright.
const oldestFormat, newestFormat = 7, 10

// Trace is one recording, usually of one test. It holds no open file.
type Trace struct {
	// Name is the file, followed for a trace inside a report by its entry.
	Name string
	// Title names the test, if the recording does.
	Title string
	// TestIDAttribute is the one that the run's getByTestId read, or "".
	TestIDAttribute string
	// Failed is set if this attempt of the test ended with an error, and WasRetried if there was another.
	Failed, WasRetried bool
	// Calls has the calls that took a selector, in the order of their start.
	Calls []*Call
	// Moments has each distinct state of a page, in the order in which it first came.
	Moments []*Moment
	// Secrets has the passwords, cookies and tokens of the run.
	Secrets secret.Set
	masker  func() func(string) string
	// Notes says what could not be read.
	Notes []string

	// results has the short values that calls returned to the test, as JSON.
	results map[string]bool
}

// Returned reports whether the test got a text from a page, as from getAttribute or evaluate.
func (t *Trace) Returned(text string) bool {
	for result := range t.results {
		if strings.Contains(result, text) {
			return true
		}
	}
	return false
}

// ErrNoSnapshots is wrapped by the error of a trace that has calls and no pages.
var ErrNoSnapshots = errors.New("the trace has no DOM snapshots; record it with trace: 'on' in Playwright's configuration, " +
	"or with tracing.start({ snapshots: true })")

// Call is one call of Playwright with a selector.
type Call struct {
	// ID is the trace's own, such as call@12.
	ID string
	// Method is the protocol's name, such as click, expect or queryCount.
	Method   string
	Selector string
	// Assertion is what an expect asserts, such as to.be.visible, or the state that a waitForSelector awaits.
	Assertion string
	Negated   bool
	// Strict is set if the call fails where several elements match.
	Strict bool
	// OnHandle is set if the search began at an element handle, which the trace does not identify.
	OnHandle bool
	// Stack has the places in the source, innermost first.
	Stack []Place

	Outcome Outcome
	// Failure is the first line of the error.
	Failure string
	// Obstacle is the last thing that Playwright waited for in vain, such as "element is not enabled".
	Obstacle string
	// Expected has the texts that an expect asked for, and Received is what it last saw. Both may hold secrets.
	Expected []ExpectedText
	Received string
	// ExpectedCount is that of toHaveCount, or nil.
	ExpectedCount *float64
	// Found bounds how many elements Playwright had at the end.
	Found Range
	// Moments has the states of the page around the call, the one that decided it first.
	Moments []*Moment

	// step is the test runner's name for the call.
	step       string
	start, end float64
	// resolved is set once the log has named an element, and counted once it has given their number.
	resolved bool
	counted  *int
	// overlapped is set if another call ran meanwhile, whose marks could be taken for this one's.
	overlapped bool
}

// Place is a position in a source file of the machine that ran the test.
type Place struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Function string `json:"function"`
}

var libraryFolder = memo.Regexp(`(^|[/\\])(node_modules|(site|dist)-packages|lib[/\\]python[\d.]+|Lib[/\\](unittest|asyncio))[/\\]`)

// IsInLibrary reports whether the file is a dependency's, or Python's own.
func (p Place) IsInLibrary() bool { return libraryFolder().MatchString(p.File) }

// ExpectedText is a text or a pattern.
type ExpectedText struct {
	Text    string `json:"string"`
	Pattern string `json:"regexSource"`
}

// Outcome is how a call ended.
type Outcome uint8

// The outcomes.
const (
	// Unfinished is a call that the run left waiting, or was killed in.
	Unfinished Outcome = iota
	Passed
	// Tolerated is a call that failed, and which the test caught, tried again or was meant to fail at.
	Tolerated
	Failed
)

// Range is the numbers from Least to Most. Most is negative if there is no upper bound.
type Range struct{ Least, Most int }

// Holds reports whether n is in the range.
func (r Range) Holds(n int) bool { return n >= r.Least && (r.Most < 0 || n <= r.Most) }

// Purpose is what a call wants of its locator.
type Purpose uint8

// The purposes.
const (
	// One needs an element.
	One Purpose = iota
	// Several needs at least one, and takes more.
	Several
	// Absence passes if nothing matches.
	Absence
	// Inquiry asks what is there, and passes with any answer.
	Inquiry
)

// Purpose returns what the call wants of its locator.
func (c *Call) Purpose() Purpose {
	switch c.Method {
	case "queryCount", "evalOnSelectorAll", "querySelector", "querySelectorAll", "isVisible", "isHidden", "highlight", "hideHighlight":
		return Inquiry
	}
	switch c.Assertion {
	case "hidden", "detached", "to.be.hidden", "to.be.detached":
		return either(c.Negated, One, Absence)
	case "to.be.visible", "to.be.attached", "to.be.in.viewport":
		return either(c.Negated, Absence, One)
	case "to.have.count":
		if c.ExpectedCount != nil && *c.ExpectedCount == 0 {
			return either(c.Negated, Several, Absence)
		}
		return either(c.Negated, Inquiry, Several)
	}
	if strings.HasSuffix(c.Assertion, ".array") {
		return Inquiry
	}
	return One
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// Title returns the call as a test would name it, such as click or expect.not.toBeVisible.
func (c *Call) Title() string {
	switch c.Method {
	case "expect":
		name := ""
		for i, word := range strings.Split(strings.TrimSuffix(c.Assertion, ".array"), ".") {
			if i > 0 && word != "" {
				word = strings.ToUpper(word[:1]) + word[1:]
			}
			name += word
		}
		return either(c.Negated, "not.", "") + name
	case "queryCount":
		return "count"
	case "evalOnSelectorAll":
		return "evaluateAll"
	case "waitForSelector":
		return "waitFor"
	}
	return c.Method
}

// Acts reports whether the call works the element as a user would, and does not merely read it.
func (c *Call) Acts() bool {
	return slices.Contains([]string{
		"click", "dblclick", "tap", "hover", "fill", "type", "press", "check", "uncheck", "selectOption", "setInputFiles",
		"focus", "dragAndDrop", "drop", "dispatchEvent",
	}, c.Method)
}

func formatNote(format int) string {
	if format >= oldestFormat && format <= newestFormat {
		return ""
	}
	return fmt.Sprintf("the trace has format %d, and this dgx-lint knows %d to %d; it was read as the nearest of those", format, oldestFormat, newestFormat)
}

// Moment returns the page whose name ends in "#" and an id, or the one that decided the call of that id. It may be nil.
func (t *Trace) Moment(id string) *Moment {
	moments := slices.Clone(t.Moments)
	for _, c := range t.Calls {
		if c.ID == id && len(c.Moments) > 0 {
			return c.Moments[0]
		}
		moments = append(moments, c.Moments...)
	}
	for _, m := range moments {
		if m.callID+":"+m.phase == id {
			return m
		}
	}
	return nil
}
