// Package flow reads flows and runs their steps. It decides what each step
// finds and whether it may act; an engine, with or without a browser, does the acting.
package flow

import (
	"time"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// Flow is a valid flow.
type Flow struct {
	// BaseURL is "" for a flow on the files of its own folder.
	BaseURL, InitialPath string
	// Map is the path of the map whose keys the steps name, or "".
	Map   string
	Steps []Step
	// Timeout is how long a step waits; 0 leaves it to the settings.
	Timeout time.Duration
	// HoldsSubmissions keeps forms from being sent, and SkipsLogin opts out of the project's login.
	HoldsSubmissions, SkipsLogin bool
	// Capture is nil where there is nothing to print.
	Capture *Capture
}

// The ops.
const (
	Visit       = "visit"
	Within      = "within"
	FillIn      = "fill_in"
	Check       = "check"
	Uncheck     = "uncheck"
	Choose      = "choose"
	Select      = "select"
	ClickButton = "click_button"
	Click       = "click"
	DoubleClick = "double_click"
	RightClick  = "right_click"
	Hover       = "hover"
	Press       = "press"
	WaitFor     = "wait_for"
	Submit      = "submit"
)

// Step is one step, with its defaults filled in.
type Step struct {
	Op string
	// Target is how a step finds its element. It is empty for a visit and a pop, and may be for submit and press.
	Target Target
	Path   string
	Pop    bool
	Value  string
	Chord  Chord
	// State is what a wait_for step waits for.
	State string
	// Options are the labels that a select step asks for.
	Options     []string
	ExactOption bool
	// Form and Submitter are those of a submit step; nil for the default.
	Form, Submitter *locator.Locator

	Node    *jsondoc.Value
	Written []Written
}

// MayRunScripts reports whether the step usually sets a page's scripts off, so that a saved page no longer tells what follows.
func (s *Step) MayRunScripts() bool { return s.Op != Visit && s.Op != Within && s.Op != FillIn }

// Target finds one element: by a map's key or by a locator, and by a selector, which alone may do too.
type Target struct {
	Key               *string
	Locator, Selector *locator.Locator
}

// Written is one of the ways in which a step names an element, with its place in the file.
type Written struct {
	Locator *locator.Locator
	Node    *jsondoc.Value
}

// Capture says what a run prints.
type Capture struct {
	Type string
	// Form is nil for the first form. Selector and Trim are those of selector_text.
	Form, Selector *locator.Locator
	Trim           bool
	// Awaited is what the text or the path must hold, and Timeout, unless it is 0, how long that may take.
	Awaited string
	Timeout time.Duration

	Node    *jsondoc.Value
	Written []Written
}
