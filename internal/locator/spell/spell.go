// Package spell writes a locator back as the calls of Playwright that find the same elements.
package spell

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Links returns the calls of a chain. Two spellings of one Playwright locator, such as an expression
// and the selector that a trace has for it, give the same calls. A link that has none is a call without a name.
func Links(links []locator.Link) call.Chain {
	var chain call.Chain
	for i := range links {
		chain = append(chain, callOf(&links[i]))
	}
	return chain
}

// Link returns one link as a message shows it.
func Link(link *locator.Link) string {
	switch link.Kind {
	case locator.Foreign:
		return link.Step.String()
	case locator.Unknown:
		return "…"
	default:
		return call.Chain{callOf(link)}.String()
	}
}

func callOf(link *locator.Link) call.Call {
	switch link.Kind {
	case locator.Find:
		return search(link)
	case locator.And:
		return method("and", nested(link))
	case locator.Or:
		return method("or", nested(link))
	case locator.Under:
		return method("locator", nested(link))
	case locator.Has:
		return method("filter", object(named(choose(link.Negated, "hasNot", "has"), nested(link))))
	case locator.HasText:
		return hasText(link)
	case locator.Visible:
		return method("filter", object(flag("visible", !link.Negated)))
	case locator.Nth:
		if link.Index == 0 || link.Index == -1 {
			return method(choose(link.Index == 0, "first", "last"))
		}
		return method("nth", call.Value{Kind: call.Number, Number: float64(link.Index)})
	case locator.EnterFrame:
		return method("contentFrame")
	case locator.AnyFrame:
		return method("frameLocator")
	default:
		return call.Call{}
	}
}

func hasText(link *locator.Link) call.Call {
	wanted := valueOf(link.Pattern)
	if isExact(link.Pattern) {
		wanted = regexp(`^\s*`+jsregexp.Escape(link.Pattern.Text.Value)+`\s*$`, "")
	}
	return method("filter", object(named(choose(link.Negated, "hasNotText", "hasText"), wanted)))
}

func search(link *locator.Link) call.Call {
	s, pattern := link.Search, link.Pattern
	engine := s.Type + choose(link.Light, ":light=", "=")
	switch {
	case s.Type == schema.CSS && !link.Light:
		return method("locator", text(s.Query))
	case s.Type == schema.XPath && (strings.HasPrefix(strings.TrimLeft(s.Query, "("), "//") || strings.HasPrefix(s.Query, "..")):
		return method("locator", text(s.Query))
	case s.Type == schema.CSS || s.Type == schema.XPath:
		return method("locator", text(engine+s.Query))
	case pattern == nil && link.Role == nil:
		return Strategy(s)[0]
	case s.Type == schema.Role:
		return role(link)
	case s.Type == schema.Text && pattern.Comparison == locator.OwnText:
		return method("locator", text(engine+`"`+strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s.Query)+`"`))
	case s.Type == schema.Text:
		return getBy("Text", pattern)
	case s.Type == schema.Label:
		return getBy("Label", pattern)
	case s.Type == schema.TestID:
		return method("getByTestId", valueOf(pattern))
	}
	if name := attributeMethod(s.Query); name != "" {
		return getBy(name, pattern)
	}
	return Strategy(s)[0]
}

func attributeMethod(attribute string) string {
	switch attribute {
	case "placeholder":
		return "Placeholder"
	case "alt":
		return "AltText"
	case "title":
		return "Title"
	}
	return ""
}

func isExact(p *locator.Pattern) bool {
	return p != nil && p.Regexp == nil && p.Comparison == locator.Equals && !p.IgnoreCase
}

func getBy(what string, pattern *locator.Pattern) call.Call {
	if isExact(pattern) {
		return method("getBy"+what, valueOf(pattern), object(flag("exact", true)))
	}
	return method("getBy"+what, valueOf(pattern))
}

func role(link *locator.Link) call.Call {
	var options []call.Value
	given := cmp.Or(link.Role, &locator.RoleOptions{})
	if link.Pattern != nil {
		options = append(options, named("name", valueOf(link.Pattern)))
	}
	if given.Description != nil {
		options = append(options, named("description", valueOf(given.Description)))
	}
	if isExact(link.Pattern) || isExact(given.Description) {
		options = append(options, flag("exact", true))
	}
	for _, state := range given.States {
		value := flag(state.Name, state.Value == "true")
		if level, err := strconv.ParseFloat(state.Value, 64); err == nil {
			value = call.Value{Name: state.Name, Kind: call.Number, Number: level}
		} else if state.Value == "mixed" {
			value = named(state.Name, text(state.Value))
		}
		options = append(options, value)
	}
	if given.IncludeHidden {
		options = append(options, flag("includeHidden", true))
	}
	if len(options) == 0 {
		return method("getByRole", text(link.Search.Query))
	}
	return method("getByRole", text(link.Search.Query), object(options...))
}

// valueOf returns a string where one says it, and otherwise a regular expression.
func valueOf(p *locator.Pattern) call.Value {
	switch {
	case p.Regexp != nil:
		// Playwright escapes these on the way into a selector.
		return regexp(strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `"`, "\\`", "`", `\>`, `>`).Replace(p.Regexp.Source), p.Regexp.Flags)
	case isExact(p) || p.Comparison == locator.Contains && p.IgnoreCase:
		return text(p.Text.Value)
	}
	around := [...][2]string{
		locator.Equals: {"^", "$"}, locator.OwnText: {"^", "$"}, locator.Prefix: {"^", ""}, locator.Suffix: {"", "$"},
		locator.DashPrefix: {"^", "(-|$)"}, locator.Word: {"(^| )", "( |$)"},
	}[p.Comparison]
	return regexp(around[0]+jsregexp.Escape(p.Text.Value)+around[1], choose(p.IgnoreCase, "i", ""))
}

func method(name string, args ...call.Value) call.Call { return call.Call{Name: name, Args: args} }

func text(value string) call.Value {
	return call.Value{Kind: call.String, Text: call.Text{Value: value}}
}

func regexp(pattern, flags string) call.Value {
	return call.Value{Kind: call.Regexp, Text: call.Text{Value: pattern}, Flags: flags}
}

func flag(name string, value bool) call.Value {
	return call.Value{Name: name, Kind: call.Bool, Bool: value}
}

func object(members ...call.Value) call.Value { return call.Value{Kind: call.Object, Items: members} }

func named(name string, value call.Value) call.Value {
	value.Name = name
	return value
}

func nested(link *locator.Link) call.Value {
	return call.Value{Kind: call.Locator, Chain: Links(link.Other.Links)}
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
