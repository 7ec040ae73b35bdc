// Package shape tells by its look alone whether a string is a selector, where nothing says who will run it.
package shape

import (
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

const (
	tag       = `(\*|[a-zA-Z][\w-]*)`
	attribute = `\[((data|aria)-[\w-]+\]|[a-zA-Z][\w:-]*[*^$~|]?=)`
	// named is a tag, a class or an id, of which a part may be a hole.
	named = `[#.]?[a-zA-Z_` + call.Hole + `][\w` + call.Hole + `-]*`
)

var (
	sureXPath = memo.Regexp(`^\(*(\.{0,2}//?(` + tag + `/+)*([a-z-]+::)?` + tag + `\)?\[\s*(@|\.|\(|\d+\]|[a-z-]+\(|[a-z]+[/\[=])|\.//` + tag + `|/html/body/)`)
	sureCSS   = memo.Regexp(`^(` + named + `|\s*[ >+~,]\s*)*?(` + attribute + `|:(nth-(child|of-type)|has-text|not|has)\(|:(first|last)-(child|of-type))`)
	signed    = memo.Regexp(`^([a-z\d]+\s*[ >]?\s*)?[#.][a-zA-Z_]`)
	firstWord = memo.Regexp(`^[a-zA-Z][\w-]*`)
	notNames  = memo.Regexp(`^#([\da-fA-F]{3}){1,2}$|^[^\[]*[/@]|[.!?]$`)
)

// IsXPath reports whether a string can only be an XPath, and no path or address.
func IsXPath(text string) bool { return sureXPath().MatchString(text) }

// IsSurelySelector reports whether a string can only be XPath or CSS.
func IsSurelySelector(text string) bool {
	if !strings.ContainsAny(text, "[/:") {
		return false
	}
	start := sureCSS().FindString(text)
	return IsXPath(text) || start != "" && hasOnlyElements(start)
}

// MayBeCSS reports whether a string starts as a class or an id does, and is no colour or path.
func MayBeCSS(text string) bool {
	return signed().MatchString(text) && hasOnlyElements(text) && !notNames().MatchString(text)
}

// hasOnlyElements tells the bare words of CSS from those of prose.
func hasOnlyElements(text string) bool {
	plain, _, _ := strings.Cut(text, "[")
	plain, _, _ = strings.Cut(plain, "(")
	return !slices.ContainsFunc(strings.Fields(plain), func(compound string) bool {
		word := firstWord().FindString(compound)
		isTag := IsElement(word) || strings.Contains(word, "-")
		return word != "" && (!isTag || word != strings.ToLower(word))
	})
}

var elements = sync.OnceValue(func() []string {
	return strings.Fields(`a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite
		code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form frame
		frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark marquee math
		menu meta meter nav nobr noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search section
		select slot small source span strike strong style sub summary sup table tbody td template textarea tfoot th thead time title tr
		track tt u ul var video wbr
		svg circle clippath defs desc ellipse filter foreignobject g image line lineargradient marker mask path pattern polygon
		polyline radialgradient rect stop symbol text textpath tspan use view`)
})

// IsElement reports whether HTML or SVG has an element of a name.
func IsElement(name string) bool { return slices.Contains(elements(), strings.ToLower(name)) }

// Unclosed returns the offset of the last quote or bracket that is left open, or -1. XPath has no escapes.
func Unclosed(text string, hasEscapes bool) int {
	var open []int
	for i := 0; i < len(text); i++ {
		last := byte(0)
		if len(open) > 0 {
			last = text[open[len(open)-1]]
		}
		isInString := last == '"' || last == '\''
		switch c := text[i]; {
		case c == '\\' && hasEscapes:
			i++
		case isInString && c == last, last == '[' && c == ']', last == '(' && c == ')':
			open = open[:len(open)-1]
		case !isInString && strings.IndexByte(`"'[(`, c) >= 0:
			open = append(open, i)
		}
	}
	if len(open) == 0 {
		return -1
	}
	return open[len(open)-1]
}
