// Package jquery parses and matches the selectors of jQuery 3, which Cypress uses.
package jquery

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

var (
	positions   = []string{"first", "last", "even", "odd"}
	inputTypes  = []string{"checkbox", "radio", "file", "password", "image"}
	states      = []string{"visible", "hidden", "selected", "parent", "header", "input", "button", "submit", "reset", "text", "animated", "focused"}
	withText    = []string{"contains", "eq", "nth", "lt", "gt"}
	withoutText = slices.Concat(positions, inputTypes, states)
)

// Parse returns a selector, and the text that its offsets and those of an error count in.
func Parse(written call.Text) (*css.Selector, call.Text, error) {
	text := asCSS(written)
	selector, err := css.ParseExtended(text.Value, &css.Extension{Takes: takes, Hint: hint})
	if err == nil {
		return selector, text, nil
	}
	// jQuery first tries the browser, which takes a last bracket that is left open.
	if native, nativeErr := css.Parse(written.Value); nativeErr == nil {
		return native, written, nil
	}
	return nil, text, err
}

func takes(name string) css.Takes {
	switch {
	case name == "scope", slices.Contains(withoutText, name):
		return css.TakesNothing
	case name == "not", name == "has":
		return css.TakesSelectors
	case slices.Contains(withText, name):
		return css.TakesStrings
	}
	return css.NotExtended
}

func hint(name string) string {
	if name == "has-text" || name == "text-is" {
		return ":" + name + ` is Playwright's; jQuery has :contains("…")`
	}
	return guess.Help(name, slices.Concat(withText, withoutText))
}

// leniency finds what jQuery takes and CSS does not. Its first choices pass over escapes and strings.
var leniency = sync.OnceValue(func() *regexp.Regexp {
	const quoted, word = `"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'`, `(?:\\.|[\w-]|[^\x00-\x7f])+`
	return regexp.MustCompile(`\\.|` + quoted +
		`|:(?:contains|eq|nth|lt|gt)\((?:\s*(?:` + quoted + `)\s*|(?P<bare>(?:\\.|[^\\()]|\([^()]*\))*))\)` +
		`|\[\s*` + word + `\s*(?:(?P<not>!)|[*^$|~]?)=\s*(?:` + quoted + `|(?P<value>` + word + `|))\s*\]` +
		`|[#.]-?(?P<digit>\d)` +
		`|(?P<open>[>+~])\s*$`)
})

// asCSS respells a selector in the grammar of CSS, and keeps where each part is written.
func asCSS(text call.Text) call.Text {
	var parts []call.Text
	done := 0
	// insert puts characters before the one at an offset, which must not lie before an earlier one.
	insert := func(at int, characters string) {
		parts = append(parts, text.Slice(done, at), call.Verbatim(characters, text.Place(at, at)))
		done = at
	}
	pattern := leniency()
	for _, match := range pattern.FindAllStringSubmatchIndex(text.Value, -1) {
		group := func(name string) (start, end int) {
			i := pattern.SubexpIndex(name)
			return match[2*i], match[2*i+1]
		}
		not, _ := group("not")
		if not >= 0 {
			insert(match[0], ":not(")
			insert(not, "")
			done++
		}
		for _, name := range []string{"bare", "value"} {
			if start, end := group(name); start >= 0 {
				quote := `"`
				if strings.Contains(text.Value[start:end], quote) {
					quote = "'"
				}
				insert(start, quote)
				insert(end, quote)
			}
		}
		if not >= 0 {
			insert(match[1], ")")
		}
		if start, end := group("digit"); start >= 0 {
			insert(start, `\00003`)
			insert(end, " ")
		}
		if start, _ := group("open"); start >= 0 {
			insert(match[1], "*")
		}
	}
	if parts == nil {
		return text
	}
	return call.Join(append(parts, text.Slice(done, len(text.Value)))...)
}
