package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// property is one that every element needs. The last three only serve to compute display.
type property uint8

const (
	display property = iota
	visibility
	contentVisibility
	content
	float
	position
	appearance
	propertyCount

	// all is the shorthand for every property.
	all
	// onDemand is a custom property, opacity, cursor, or one that bears on size: looked up by name when something needs it.
	onDemand
	// animation names keyframes, which may set the properties above.
	animation
	ignored
)

func propertyNamed(name string) property {
	switch name {
	case "display":
		return display
	case "visibility":
		return visibility
	case "content-visibility":
		return contentVisibility
	case "content":
		return content
	case "float":
		return float
	case "position":
		return position
	case "appearance", "-webkit-appearance":
		return appearance
	case "all":
		return all
	case "animation", "animation-name", "-webkit-animation", "-webkit-animation-name":
		return animation
	}
	if isCustom(name) || isSizeProperty(name) || name == "opacity" || name == cursor {
		return onDemand
	}
	return ignored
}

func isCustom(name string) bool { return len(name) > 2 && name[0] == '-' && name[1] == '-' }

func (p property) initial() string {
	return [propertyCount]string{"inline", "visible", "visible", "normal", "none", "static", "none"}[p]
}

// declaration is a property and its value.
type declaration struct {
	property property
	name     string
	// value is as written until prepare has run, and then in its computed spelling unless it is pending.
	value     string
	important bool
	// pending marks a value with var(), attr() or env(), which is parsed for each element.
	pending bool
	// doubt is what decides whether the declaration applies, if the page cannot.
	doubt Doubt
}

// splitDeclaration reads "name: value". Its property is ignored if it is of no use here, or malformed.
func splitDeclaration(text string) declaration {
	s := token.Scanner{Text: text}
	name := s.NextSolid()
	if !isCustom(name.Value) {
		name.Value = ascii.Lower(name.Value)
	}
	p := propertyNamed(name.Value)
	if p == ignored || name.Kind != token.Ident || !s.NextSolid().Is(':') {
		return declaration{property: ignored}
	}
	return declaration{property: p, name: name.Value, value: s.Rest()}
}

// splitDeclarations reads those of a list of declarations that are of use here.
func splitDeclarations(text string) (declarations []declaration) {
	for s := (token.Scanner{Text: text}); s.Pos < len(text); s.Pos++ {
		if d := splitDeclaration(s.Until(";")); d.property != ignored {
			declarations = append(declarations, d)
		}
	}
	return declarations
}

// prepare parses the value, and reports whether a browser would keep the declaration.
func (d declaration) prepare() (declaration, bool) {
	s := token.Scanner{Text: d.value}
	d.value = s.Until("!")
	if s.Next().Is('!') {
		d.important = true
		if !s.NextSolid().IsIdent("important") || !s.Done() {
			return d, false
		}
	}
	if keyword := wideKeyword(d.value); keyword != "" {
		d.value = keyword
		return d, true
	}
	d.pending = d.property == onDemand || hasSubstitution(d.value)
	if !d.pending {
		d.value = parseValue(d.property, d.value)
	}
	return d, d.pending || d.value != ""
}

// wideKeyword returns the keyword that every property takes, if text is one.
func wideKeyword(text string) string {
	s := token.Scanner{Text: text}
	if t := s.NextSolid(); t.Kind == token.Ident && s.Done() {
		switch word := ascii.Lower(t.Value); word {
		case "inherit", "initial", "unset", "revert", "revert-layer", "revert-rule":
			return word
		}
	}
	return ""
}

// parseValue returns a value as getComputedStyle spells it, or "" if it is invalid.
func parseValue(p property, text string) string {
	if p == content {
		return parseContent(text)
	}
	words := keywords(text)
	if p == display {
		return parseDisplay(words)
	}
	var valid []string
	switch p {
	case visibility:
		valid = []string{"visible", "hidden", "collapse"}
	case contentVisibility:
		valid = []string{"visible", "hidden", "auto"}
	case float:
		valid = []string{"none", "left", "right", "inline-start", "inline-end"}
	case position:
		valid = []string{"static", "relative", "absolute", "fixed", "sticky"}
	case appearance:
		valid = []string{
			"none", "auto", "base-select", "button", "checkbox", "listbox", "menulist", "menulist-button", "meter",
			"progress-bar", "radio", "searchfield", "slider-vertical", "textarea", "textfield",
		}
	}
	if len(words) == 1 && slices.Contains(valid, words[0]) {
		return words[0]
	}
	return ""
}

// keywords returns the identifiers of text in lower case, or nil if it has anything else.
func keywords(text string) []string {
	var words []string
	for s := (token.Scanner{Text: text}); ; {
		switch t := s.NextSolid(); t.Kind {
		case token.EOF:
			return words
		case token.Ident:
			words = append(words, ascii.Lower(t.Value))
		default:
			return nil
		}
	}
}

func parseDisplay(words []string) string {
	if len(words) == 1 {
		switch word := words[0]; word {
		case "none", "contents", "inline-block", "inline-flex", "inline-grid", "inline-table", "-webkit-box", "-webkit-inline-box",
			"ruby-text", "table-caption", "table-cell", "table-column", "table-column-group", "table-footer-group",
			"table-header-group", "table-row", "table-row-group":
			return word
		case "-webkit-flex", "-webkit-inline-flex":
			return strings.TrimPrefix(word, "-webkit-")
		}
	}
	var outer, inner, item string
	for _, word := range words {
		part := &item
		switch word {
		case "block", "inline":
			part = &outer
		case "flow", "flow-root", "table", "flex", "grid", "ruby", "math":
			part = &inner
		}
		if *part != "" || part == &item && word != "list-item" {
			return ""
		}
		*part = word
	}
	if len(words) == 0 {
		return ""
	}
	return joinDisplay(outer, strings.TrimSuffix(inner, "flow"), item != "")
}

// joinDisplay returns the shortest spelling of a display in several keywords.
func joinDisplay(outer, inner string, listItem bool) string {
	switch inline := outer == "inline"; {
	case listItem && inner != "" && inner != "flow-root":
		return ""
	case listItem:
		return either(inline, "inline ", "") + either(inner == "", "", "flow-root ") + "list-item"
	case inner == "":
		return either(inline, "inline", "block")
	case inner == "ruby" || inner == "math":
		return either(outer == "block", "block "+inner, inner)
	case inline:
		return inlinified(inner)
	}
	return inner
}
