package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// context reads the events of one .trace file.
type context struct {
	*reader
	isRunner bool
	// calls has the calls with a selector, and active those that have not ended.
	calls  map[string]*running
	active []*running
	// others has those without one that show a test to go on.
	others map[string]*running
	frames map[string]*history
	// taking has the snapshots of which more frames may follow.
	taking []*Moment
	// latest is the last state of each page, and newest that of any.
	latest   map[string]*Moment
	newest   *Moment
	pointers map[string]pointer
}

// running is a call of the protocol. A drag has two selectors, and so is two Calls.
type running struct {
	calls         []*Call
	before, after *Moment
	actions       []*Moment
	// earlier is the page that was last seen when the call began.
	earlier *Moment
}

func (r *running) addPlace(place Place) {
	for _, call := range r.calls {
		call.Stack = append(call.Stack, place)
	}
}

// dragTarget follows the id of a drag, to name its second selector.
const dragTarget = ":target"

// screenshot stands for the assertion of toHaveScreenshot, which is a method of its own in the protocol.
const screenshot = "to.have.screenshot"

type parameters struct {
	Selector       string         `json:"selector"`
	Source         string         `json:"source"`
	Target         string         `json:"target"`
	Strict         bool           `json:"strict"`
	Expression     string         `json:"expression"`
	State          string         `json:"state"`
	IsNot          bool           `json:"isNot"`
	ExpectedNumber *float64       `json:"expectedNumber"`
	ExpectedText   []ExpectedText `json:"expectedText"`
	Locator        struct {
		Selector string `json:"selector"`
	} `json:"locator"`
	Value string `json:"value"`
	Text  string `json:"text"`
}

func (c *context) handle(e *event) {
	switch {
	case e.Type == "context-options":
		c.begin(e)
	case c.isRunner:
		c.runner.handle(e)
	case e.Type == "before":
		c.start(e)
	case e.Type == "frame-snapshot":
		c.snapshot(&e.Snapshot)
	case e.Type == "resource-snapshot":
		c.resource(&e.Snapshot)
	case e.Type == "log" && c.calls[e.CallID] != nil:
		for _, call := range c.calls[e.CallID].calls {
			call.readLog(strings.TrimSpace(e.Message))
		}
	case e.Type == "after":
		c.end(e)
	}
}

func (c *context) begin(e *event) {
	c.isRunner = e.Origin == "testRunner"
	c.runner.present = c.runner.present || c.isRunner
	if c.isRunner {
		// Formats before 9 have no annotations, and tell only by what follows the test.
		c.runner.mustFail = e.Version < 9 || slices.Contains(e.Annotations, annotation{Type: "fail"})
	}
	c.Title = cmp.Or(c.Title, e.Title)
	c.TestIDAttribute = cmp.Or(c.TestIDAttribute, e.TestIDAttributeName)
	if note := formatNote(e.Version); note != "" && !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
	c.secretsOfOptions(e.Options)
}

func (c *context) start(e *event) {
	if e.Class == "BrowserContext" {
		c.secretsOfOptions(e.Params)
	}
	c.secretsOfInput(e)
	var given parameters
	if e.Class != "Frame" && e.Class != "ElementHandle" && e.Method != "expectScreenshot" {
		return
	}
	// Methods without a selector use some of these names for other types, which ends the decoding early and does no harm.
	_ = json.Unmarshal(e.Params, &given, c.options)
	if e.Method == "expectScreenshot" {
		e.Method, given.Expression, given.Selector = "expect", screenshot, given.Locator.Selector
	}
	selectors := []string{given.Selector}
	if e.Method == "dragAndDrop" {
		selectors = []string{given.Source, given.Target}
	}
	if selectors[0] == "" {
		if slices.Contains([]string{"expect", "goto", "waitForFunction"}, e.Method) {
			move := &Call{Outcome: Passed, step: cmp.Or(e.StepID, e.CallID), start: e.StartTime}
			c.others[e.CallID], c.moves = &running{calls: []*Call{move}}, append(c.moves, move)
		}
		return
	}
	r := &running{earlier: c.newest}
	for i, selector := range selectors {
		r.calls = append(r.calls, &Call{
			ID: e.CallID + either(i > 0, dragTarget, ""), Method: e.Method, Selector: selector, Strict: given.Strict || isStrictAssertion(e.Method, given),
			Assertion: either(e.Method == "expect", given.Expression, given.State), Negated: given.IsNot, OnHandle: e.Class == "ElementHandle",
			Found: Range{Most: -1}, step: cmp.Or(e.StepID, e.CallID), start: e.StartTime, Expected: given.ExpectedText, ExpectedCount: given.ExpectedNumber,
		})
	}
	c.calls[e.CallID], c.Calls = r, append(c.Calls, r.calls...)
	// One that has not ended after so many others is taken to be lost, and to mark nothing any more.
	const mostActive = 8
	c.active = append(c.active[max(len(c.active)-mostActive, 0):], r)
	if len(c.active) > 1 {
		for _, other := range c.active {
			other.calls[0].overlapped = true
		}
	}
}

func isStrictAssertion(method string, given parameters) bool {
	return method == "expect" && given.Expression != "to.have.count" && !strings.HasSuffix(given.Expression, ".array")
}

func (c *context) end(e *event) {
	const longestResult = 4096
	r := c.calls[e.CallID]
	if len(e.Result) <= longestResult && (r == nil || r.calls[0].Method != "expect") {
		c.results[string(e.Result)] = true
	}
	if r == nil {
		return
	}
	c.active = slices.DeleteFunc(c.active, func(other *running) bool { return other == r })
	var result struct {
		Value int `json:"value"`
		// Up to format 8, an expect says here why it failed.
		ErrorMessage string `json:"errorMessage"`
		TimedOut     bool   `json:"timedOut"`
	}
	isRead := json.Unmarshal(e.Result, &result, c.options) == nil
	for _, call := range r.calls {
		call.Outcome, call.end = Passed, e.EndTime
		switch {
		case result.ErrorMessage != "" && (e.Error != nil || call.Assertion == screenshot):
			call.fail(result.ErrorMessage)
		case result.TimedOut && e.Error != nil:
			call.fail(ranOutOfTime)
		case e.Error != nil:
			call.fail(e.Error.Message)
		case call.Method == "queryCount" && isRead:
			call.Found = Range{Least: result.Value, Most: result.Value}
		default:
			call.Found = call.impliedByPassing()
		}
	}
}

func (c *Call) impliedByPassing() Range {
	if c.Assertion == "to.have.count" && !c.Negated && c.ExpectedCount != nil {
		return Range{Least: int(*c.ExpectedCount), Most: int(*c.ExpectedCount)}
	}
	found := Range{Most: either(c.Strict, 1, -1)}
	if purpose := c.Purpose(); purpose == One || purpose == Several {
		found.Least = 1
	}
	return found
}

// finish gives each call its moments, once all snapshots have been read.
func (c *context) finish() {
	c.closeCaptures(0)
	for r := range maps.Values(c.calls) {
		for i, call := range r.calls {
			call.Moments = c.momentsOf(r, i)
		}
	}
}

// momentsOf puts first the moment that decided a call. An action is decided as it begins, and a wait as it ends.
func (c *context) momentsOf(r *running, index int) []*Moment {
	call := r.calls[index]
	var moments []*Moment
	if len(r.actions) > 0 && call.Outcome == Passed {
		isSource := index == 0 && len(r.calls) > 1
		moments = append(moments, r.actions[either(isSource, 0, len(r.actions)-1)])
	}
	if r.before == nil && r.after == nil && call.Outcome == Unfinished {
		// The test ended before a snapshot was taken.
		r.before = r.earlier
	}
	if r.after == nil && r.before != nil {
		// The test's time ran out, and a later call may have seen more of the page.
		r.after = c.latest[r.before.pageID]
	}
	if call.Purpose() == Inquiry && call.Method != "expect" {
		moments = append(moments, r.before)
	}
	moments = append(moments, r.after, r.before)
	return slices.Compact(slices.DeleteFunc(moments, func(m *Moment) bool { return m == nil }))
}
