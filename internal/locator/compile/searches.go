package compile

import (
	"errors"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// literal returns Playwright's usual comparison: a part in any case, or if exact, the whole as written.
func literal(text call.Text, exact bool) *locator.Pattern {
	if exact {
		return &locator.Pattern{Text: text, Comparison: locator.Equals}
	}
	return &locator.Pattern{Text: text, Comparison: locator.Contains, IgnoreCase: true}
}

// byWords returns the search for a text or a label.
func byWords(kind string, pattern *locator.Pattern) locator.Link {
	search := &schema.Strategy{Type: kind, Query: pattern.Text.Value, Exact: new(pattern.Comparison != locator.Contains)}
	return locator.Link{Search: search, Query: pattern.Text, Pattern: pattern}
}

func byAttribute(name string, pattern *locator.Pattern) locator.Link {
	search := &schema.Strategy{Type: schema.DataAttr, Query: name, Value: &pattern.Text.Value}
	return locator.Link{Search: search, Query: call.Text{Value: name}, Value: pattern.Text, Pattern: pattern}
}

func byTestID(attribute string, pattern *locator.Pattern) locator.Link {
	search := &schema.Strategy{Type: schema.TestID, Query: pattern.Text.Value, Attribute: &attribute}
	return locator.Link{Search: search, Query: pattern.Text, Pattern: pattern}
}

func byRole(role call.Text, name *locator.Pattern, options *locator.RoleOptions) locator.Link {
	search := &schema.Strategy{Type: schema.Role, Query: role.Value}
	if name != nil {
		search.Name, search.Exact = &name.Text.Value, new(name.Comparison == locator.Equals)
	}
	return locator.Link{Search: search, Query: role, Pattern: name, Role: options}
}

// state adds a state or the level to the options of a role. A later one replaces an earlier.
func (c *compiler) state(options *locator.RoleOptions, role call.Text, state locator.RoleState, at call.Place) {
	roles := aria.RolesWith(state.Name)
	if roles != nil && !role.HasHole() && !slices.Contains(roles, strings.ToLower(role.Value)) {
		c.failAt(at, "it is for "+words.List(roles, "and"), "the role %s has no option %q", words.Quote(role.Value), state.Name)
	}
	mayBeMixed := state.Name == "checked" || state.Name == "pressed"
	if state.Name != "level" && state.Value != "true" && state.Value != "false" && (state.Value != "mixed" || !mayBeMixed) {
		c.failAt(at, "", "%q must be true or false", state.Name)
	}
	options.States = slices.DeleteFunc(options.States, func(other locator.RoleState) bool { return other.Name == state.Name })
	if state.Name == "include-hidden" {
		options.IncludeHidden = state.Value == "true"
	} else {
		options.States = append(options.States, state)
	}
}

// parseAroundHoles reads a hole as a name, or failing that as a number of the same length.
func parseAroundHoles[T any](text call.Text, parse func(string) (T, error)) (T, error) {
	parsed, err := parse(text.Value)
	if err != nil && text.HasHole() {
		return parse(strings.ReplaceAll(text.Value, call.Hole, strings.Repeat("1", len(call.Hole))))
	}
	return parsed, err
}

func (c *compiler) xpath(text call.Text) locator.Link {
	expression, err := parseAroundHoles(text, xpath.Parse)
	if err == nil {
		err = expression.Check()
	}
	if err != nil {
		return c.Fail(schema.XPath, text, err)
	}
	link := locator.Link{Search: &schema.Strategy{Type: schema.XPath, Query: text.Value}, Query: text, XPath: expression}
	if strings.HasPrefix(text.Value, "/") {
		// Under an element, Playwright starts such a path there. A bare "/" has no such form, and stays.
		link.Relative, _ = xpath.Parse("." + expression.Text)
	}
	return link
}

func (c *compiler) css(text call.Text) locator.Link {
	extension := &css.Extension{Takes: playwrightTakes, Hint: jQueryHint}
	selector, err := parseAroundHoles(text, func(text string) (*css.Selector, error) { return css.ParseExtended(text, extension) })
	link := locator.Link{Search: &schema.Strategy{Type: schema.CSS, Query: text.Value}, Query: text, CSS: selector}
	if fault, invalid := errors.AsType[*source.SyntaxError](err); invalid {
		explainCSS(fault, text.Value)
		return c.Fail(schema.CSS, text, fault)
	}
	for s := range selector.Simples() {
		switch {
		case s.Kind == css.Nesting:
			c.Reject(text, s.Start, "write :scope", "Playwright's CSS has no &")
		case s.Kind == css.PseudoElement && strings.HasPrefix(text.Value[s.Start:], "::"):
			c.Reject(text, s.Start, "select the element itself", "Playwright's CSS has no pseudo-elements")
		case s.Extra != nil:
			c.pseudoClass(&link, s)
		}
	}
	return link
}

func playwrightTakes(name string) css.Takes {
	switch name {
	case "scope", "visible":
		return css.TakesNothing
	case "is", "where", "not", "has", "light", "nth-match", "near", "above", "below", "left-of", "right-of":
		return css.TakesSelectors
	case "text", "text-is", "text-matches", "has-text":
		return css.TakesStrings
	}
	return css.NotExtended
}

// pseudoClass checks the arguments of one of Playwright's own, and compiles its text.
func (c *compiler) pseudoClass(link *locator.Link, s *css.Simple) {
	texts, number := s.Extra.Strings, s.Extra.Number
	switch s.Name {
	case "nth-match":
		if number == nil || *number < 1 {
			c.Reject(link.Query, s.Start, "write :nth-match(li, 1) for the first", ":nth-match() needs a position, from 1, after its selector")
		}
	case "is", "where", "not", "has", "light":
		if number != nil {
			c.Reject(link.Query, s.Start, "", ":%s() takes only selectors", s.Name)
		}
	}
	if len(texts) == 0 {
		return
	}
	text := link.CSSText(css.Span{Start: texts[0].Start, End: texts[0].End})
	pattern := literal(text, false)
	switch {
	case s.Name == "text-matches" && len(texts) == 1:
		pattern = c.Regexp(text, "")
	case s.Name == "text-matches" && len(texts) == 2:
		pattern = c.Regexp(text, texts[1].Value)
	case len(texts) > 1:
		c.Reject(link.Query, texts[len(texts)-1].Start, "", ":%s() has too many arguments", s.Name)
	case s.Name == "text-is":
		pattern = &locator.Pattern{Text: text, Comparison: locator.OwnText}
	}
	if link.Texts == nil {
		link.Texts = map[*css.Simple]*locator.Pattern{}
	}
	link.Texts[s] = pattern
}
