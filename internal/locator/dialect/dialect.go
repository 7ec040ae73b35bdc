// Package dialect has what all frameworks share in turning calls into a locator.
package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Builder builds one locator, and keeps its first error there.
type Builder struct{ Result *locator.Locator }

// NewBuilder starts a locator that messages name by its framework and its text.
func NewBuilder(d locator.Dialect, text string) *Builder {
	return &Builder{Result: &locator.Locator{Dialect: d, Strategy: &schema.Strategy{Type: string(d), Query: text}}}
}

// Add appends a link that a call makes.
func (b *Builder) Add(link locator.Link, at call.Place) {
	link.At = at
	b.Result.Links = append(b.Result.Links, link)
}

// Finish returns the locator.
func (b *Builder) Finish() *locator.Locator {
	if b.Result.Err != nil {
		b.Result.Links = nil
	}
	return b.Result
}

// Unknown returns the link for a part that cannot be run. The reason is "" for a hole.
func (b *Builder) Unknown(reason string) locator.Link {
	b.Result.Partial = true
	b.Result.Unsupported = cmp.Or(b.Result.Unsupported, reason)
	return locator.Link{Kind: locator.Unknown}
}

// Fail notes an error in a text of a language: schema.CSS, schema.XPath or "". A text with a hole is never at fault,
// since the hole may mend it.
func (b *Builder) Fail(language string, text call.Text, err error) locator.Link {
	if text.HasHole() {
		return b.Unknown("")
	}
	if b.Result.Err == nil {
		b.Result.Err, b.Result.ErrAt, b.Result.ErrIn = err, text, language
	}
	return locator.Link{Kind: locator.Unknown}
}

// Reject blames the character of a text at an offset.
func (b *Builder) Reject(text call.Text, offset int, hint, format string, args ...any) locator.Link {
	return b.Fail("", text, &source.SyntaxError{Offset: offset, Message: fmt.Sprintf(format, args...), Hint: hint})
}

// Text returns an argument that is a string or a number, or else a hole.
func (b *Builder) Text(given *call.Value) call.Text {
	text := call.Text{Value: call.Hole}
	switch {
	case given == nil:
	case given.Kind == call.String:
		text = given.Text
	case given.Kind == call.Number:
		text = call.Verbatim(strconv.FormatFloat(given.Number, 'f', -1, 64), given.At)
	default:
		text = call.Verbatim(call.Hole, given.At)
	}
	b.Result.Partial = b.Result.Partial || text.HasHole()
	return text
}

// Flag returns an option that is true or false, or a default if it is not given.
func (b *Builder) Flag(given *call.Value, otherwise bool) bool {
	if given == nil {
		return otherwise
	}
	b.Result.Partial = b.Result.Partial || given.Kind != call.Bool
	return given.Bool
}

// Options returns the object at an index of a call, or nil. With an option that is not known, the locator is not run.
func (b *Builder) Options(method *call.Call, index int, known ...string) *call.Value {
	given := method.Arg(index)
	if given == nil {
		return nil
	}
	b.Result.Partial = b.Result.Partial || given.Kind != call.Object
	for _, option := range given.Items {
		if option.Name == "" {
			b.Unknown("") // A spread.
		} else if !slices.Contains(known, option.Name) {
			b.Unknown(NotUnderstood(option.Name))
		}
	}
	return given
}

// NotUnderstood is the reason for not running a locator that has an option.
func NotUnderstood(option string) string { return "the option " + option + " is not understood" }

// Pattern returns a regular expression, or a text that is compared in a given way.
func (b *Builder) Pattern(given *call.Value, comparison locator.Comparison, ignoreCase bool) *locator.Pattern {
	if given == nil || given.Kind != call.Regexp {
		return &locator.Pattern{Text: b.Text(given), Comparison: comparison, IgnoreCase: ignoreCase}
	}
	return b.Regexp(given.Text, given.Flags)
}

// Regexp compiles a regular expression. One that cannot run still has its text, for messages.
func (b *Builder) Regexp(pattern call.Text, flags string) *locator.Pattern {
	b.Result.Partial = b.Result.Partial || pattern.HasHole()
	compiled, err := jsregexp.Compile(pattern.Value, flags)
	if fault, invalid := errors.AsType[*jsregexp.Error](err); invalid {
		b.Reject(pattern, min(fault.Offset, len(pattern.Value)), "", "%s", fault.Message)
	} else if err != nil {
		b.Unknown(err.Error())
	}
	if err != nil {
		compiled = &jsregexp.Regexp{Source: pattern.Value, Flags: flags}
	}
	return &locator.Pattern{Text: pattern, Regexp: compiled}
}

// Nth returns the link that keeps the element at an index.
func (b *Builder) Nth(index *call.Value) locator.Link {
	if index == nil || index.Kind != call.Number {
		return b.Unknown("")
	}
	return locator.Link{Kind: locator.Nth, Index: int(index.Number)}
}

// CSS returns the search that querySelectorAll makes.
func (b *Builder) CSS(text call.Text) locator.Link {
	selector, err := css.Parse(text.Value)
	if err != nil {
		return b.Fail(schema.CSS, text, err)
	}
	return locator.Link{Search: &schema.Strategy{Type: schema.CSS, Query: text.Value}, Query: text, CSS: selector}
}

// XPath returns the search that document.evaluate makes.
func (b *Builder) XPath(text call.Text) locator.Link {
	expression, err := xpath.Parse(text.Value)
	if err == nil {
		err = expression.Check()
	}
	if err != nil {
		return b.Fail(schema.XPath, text, err)
	}
	return locator.Link{Search: &schema.Strategy{Type: schema.XPath, Query: text.Value}, Query: text, XPath: expression}
}

// Run is one link at work on one page.
type Run struct {
	Page   *page.Page
	Budget *budget.Budget
	// Uncertain says why the framework might answer otherwise, or is "".
	Uncertain string
}

// Foreign makes a link run a function of its framework's own. What else the link has is for the rules to read.
func Foreign(link locator.Link, method *call.Call, find func(r *Run, reached []*dom.Node) []*dom.Node) locator.Link {
	link.Kind, link.Step = locator.Foreign, step{text: call.Chain{*method}.String(), find: find}
	return link
}

type step struct {
	text string
	find func(r *Run, reached []*dom.Node) []*dom.Node
}

func (s step) String() string { return s.text }

func (s step) Run(p *page.Page, reached []*dom.Node, b *budget.Budget) (found []*dom.Node, uncertain string, err error) {
	r := &Run{Page: p, Budget: b}
	found = s.find(r, reached)
	return found, r.Uncertain, b.Err()
}
