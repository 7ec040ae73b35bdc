package repair

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// isRareTag reports whether a page has so few of the tag that it says what the element is.
func isRareTag(n *dom.Node) bool {
	switch n.Atom {
	case atom.Html, atom.Body, atom.Main, atom.Header, atom.Footer, atom.Nav, atom.Aside, atom.Dialog, atom.Form, atom.H1,
		atom.Table, atom.Iframe, atom.Video, atom.Canvas, atom.Textarea, atom.Select:
		return true
	default:
		return n.Namespace == dom.HTML && strings.Contains(n.Name, "-")
	}
}

// tellingAttributes returns the names of the attributes whose values a person chose to say what the element is.
func tellingAttributes(n *dom.Node) (names []string) {
	for _, name := range slices.Concat(traits.TestAttributes, []string{"name", "aria-label", "for", "placeholder", "alt", "title", "aria-controls", "autocomplete"}) {
		if value := n.Attr(name); isSteady(n, name) && (name != "autocomplete" || value != "on" && value != "off") {
			names = append(names, name)
		}
	}
	if (isChoice(n) || n.Atom == atom.Option) && isSteady(n, "value") {
		names = append(names, "value")
	}
	const mostData = 3
	data := 0
	for _, a := range n.Attrs {
		if data < mostData && strings.HasPrefix(a.Key, "data-") && !slices.Contains(names, a.Key) && isTellingData(a.Key, a.Val) && isSteady(n, a.Key) {
			names, data = append(names, a.Key), data+1
		}
	}
	return names
}

// isTellingData takes short words, and leaves counters, states and what analytics wrote.
func isTellingData(name, value string) bool {
	const longest = 40
	switch name[strings.LastIndexByte(name, '-')+1:] {
	case "module", "component", "toggle", "placement", "theme", "size", "variant", "slot", "color", "orientation":
		return false // these name a kind of widget, not one of them
	}
	if len(value) > longest || !isStable(name, value) || !strings.ContainsFunc(value, unicode.IsLetter) || strings.ContainsAny(value, "{|;") || len(volatile.Parts(value)) > 0 {
		return false
	}
	digits := len(value) - len(strings.Map(dropDigits, value))
	return digits <= 3 && !hasStateWord(name) && !hasStateWord(value) && !similar.IsTracking(strings.TrimPrefix(name, "data-"))
}

func dropDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

// tellingClasses returns the classes that say what an element is, the rarest first.
func tellingClasses(n *dom.Node) []string {
	const most = 2
	classes := slices.DeleteFunc(n.Classes(), func(class string) bool {
		return len(class) < 3 || len(class) > longestValue || !IsSteadyClass(class) || isUtility(class) || startsACount(class)
	})
	slices.SortStableFunc(classes, func(a, b string) int { return len(n.Tree.ByClass(a)) - len(n.Tree.ByClass(b)) })
	return classes[:min(len(classes), most)]
}

// IsSteadyClass reports whether a class is neither generated, nor a state, nor one of those that Angular adds.
func IsSteadyClass(class string) bool {
	return generated.Class(class) == "" && !hasStateWord(class) && !strings.HasPrefix(class, "ng-")
}

func hasStateWord(name string) bool {
	for word := range strings.FieldsFuncSeq(ascii.Lower(name), func(r rune) bool { return r == '-' || r == '_' }) {
		switch word {
		case "active", "selected", "current", "checked", "disabled", "focus", "focused", "hover", "hidden", "visible", "show",
			"expanded", "collapsed", "loading", "loaded", "valid", "invalid", "pristine", "dirty", "touched", "untouched",
			"first", "last", "odd", "even", "is", "has", "on", "off", "state", "true", "false", "closed", "token", "csrf", "nonce":
			return true
		}
	}
	return name == "open"
}

// isUtility reports whether a class only sets a look, as those of Tailwind and Bootstrap do.
func isUtility(class string) bool {
	if strings.ContainsAny(class, ":[/!.") {
		return true
	}
	prefix, _, _ := strings.Cut(strings.TrimPrefix(class, "-"), "-")
	switch prefix {
	case "tw", "u", "muted", "small", "large", "m", "mt", "mb", "ml", "mr", "ms", "me", "mx", "my", "p", "pt", "pb", "pl", "pr", "ps", "pe", "px", "py", "w", "h", "d", "g", "z",
		"min", "max", "bg", "text", "font", "fw", "fs", "border", "rounded", "shadow", "flex", "grid", "gap", "space", "col", "row", "items",
		"justify", "align", "float", "pull", "inline", "block", "relative", "absolute", "fixed", "overflow", "opacity", "ring", "size",
		"transition", "duration", "leading", "tracking", "cursor", "clearfix", "sr", "inset", "order", "shrink", "grow", "underline":
		return true
	}
	return false
}
