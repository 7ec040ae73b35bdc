package compile

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// wrongArgument fails at an argument, or at the call if that is missing.
func (c *compiler) wrongArgument(method *call.Call, given *call.Value, wanted string) {
	switch {
	case given == nil:
		c.failAt(method.At, "", "%s() needs %s", method.Name, wanted)
	case given.Name != "":
		c.failAt(given.At, "", "%q must be %s", given.Name, wanted)
	default:
		c.failAt(given.At, "", "%s() takes %s here", method.Name, wanted)
	}
}

// text returns a string argument, or a hole.
func (c *compiler) text(method *call.Call, given *call.Value) call.Text {
	if !mayBe(given, call.String) {
		c.wrongArgument(method, given, "a string")
		return call.Text{Value: call.Hole}
	}
	return c.Text(given)
}

func (c *compiler) pattern(method *call.Call, given *call.Value, exact bool) *locator.Pattern {
	if given != nil && given.Kind == call.Regexp {
		return c.Regexp(given.Text, given.Flags)
	}
	if !mayBe(given, call.String) {
		c.wrongArgument(method, given, "a string or a regular expression")
	}
	return literal(c.text(method, given), exact)
}

// flag returns an option that is false unless it is given.
func (c *compiler) flag(method *call.Call, given *call.Value) bool {
	if given != nil && !mayBe(given, call.Bool) {
		c.wrongArgument(method, given, "true or false")
	}
	return c.Flag(given, false)
}

func mayBe(given *call.Value, kind call.Kind) bool {
	return given != nil && (given.Kind == kind || given.Kind == call.Unknown)
}

func (c *compiler) chainOf(method *call.Call, given *call.Value) *chain {
	if given != nil && given.Kind == call.Locator {
		return c.calls(given.Chain)
	}
	if !mayBe(given, call.Locator) {
		c.wrongArgument(method, given, "a locator, such as page.locator(…)")
	}
	return &chain{links: []locator.Link{c.Unknown("")}}
}

// options returns the object at an index, or nil, and notes the members that Playwright would pass over.
func (c *compiler) options(method *call.Call, index int, known ...string) *call.Value {
	given := method.Arg(index)
	switch {
	case given == nil:
		return nil
	case given.Kind == call.Unknown:
		c.Result.Partial = true
		return nil
	case given.Kind != call.Object:
		c.wrongArgument(method, given, "options in { }")
		return nil
	}
	for _, member := range given.Items {
		if member.Name == "" {
			c.Result.Partial = true // A spread.
		} else if !slices.Contains(known, member.Name) {
			c.Result.Ignored = append(c.Result.Ignored, locator.IgnoredOption{Method: method.Name, Name: member.Name, Known: known, At: member.At})
		}
	}
	return given
}
