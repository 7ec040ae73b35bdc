// Package puppeteer compiles Puppeteer's selectors, which DevTools' Recorder writes too.
package puppeteer

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Dialect is CSS as the DOM matches it, with prefixes and pseudo-elements for text, names, XPath and shadow roots.
const Dialect locator.Dialect = "puppeteer"

// Compile compiles calls that each take a selector.
func Compile(calls call.Chain) *locator.Locator {
	return dialect.Searches(Dialect, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
		selector := b.Text(method.Arg(0))
		if takesXPath(method.Name) {
			return []locator.Link{b.XPath(selector)}
		}
		return Links(b, selector)
	})
}

func takesXPath(method string) bool { return method == "$x" || method == "waitForXPath" }

// Spell is Puppeteer's locator.Speller.
func Spell(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	switch method, name := calls[len(calls)-1].Name, dialect.NameOf(s); {
	case takesXPath(method):
		return dialect.Spelling(method, dialect.XPathOf(s, n))
	case name != "":
		return dialect.Spelling(method, "aria/"+name+`[role="`+s.Query+`"]`)
	default:
		return dialect.Spelling(method, spell.CSS(s))
	}
}

var (
	prefix = memo.Regexp(`^([a-zA-Z]+)[=/]`)
	// addition is what Puppeteer adds to CSS. A pseudo-element is read only at the end.
	addition = memo.Regexp(`"[^"]*"|'[^']*'|(>>>>?)|::-p-([a-z]+)\((.*)\)\s*$|(::-p-|,)`)
)

// Links returns those of one selector.
func Links(b *dialect.Builder, selector call.Text) (links []locator.Link) {
	if match := prefix().FindStringSubmatch(selector.Value); match != nil {
		return []locator.Link{byHandler(b, match[1], selector.Slice(len(match[0]), len(selector.Value)))}
	}
	if !words.ContainsAny(selector.Value, ">>>", "::-p-") {
		return []locator.Link{b.CSS(selector)}
	}
	done, isDeep := 0, false
	addCSS := func(end int) {
		if plain := selector.Slice(done, end).Trim(); plain.Value != "" && isDeep {
			links = append(links, byHandler(b, "pierce", plain))
		} else if plain.Value != "" {
			links = append(links, b.CSS(plain))
		}
	}
	for _, at := range addition().FindAllStringSubmatchIndex(selector.Value, -1) {
		isCombinator, isPseudoElement, isOther := at[2] >= 0, at[4] >= 0, at[8] >= 0
		switch {
		case isOther, isPseudoElement && strings.Contains(selector.Value[at[6]:at[7]], "::-p-"):
			return []locator.Link{b.Unknown("it has a list, or goes on after one of Puppeteer's pseudo-elements")}
		case isPseudoElement:
			addCSS(at[0])
			return append(links, byHandler(b, selector.Value[at[4]:at[5]], unquoted(selector.Slice(at[6], at[7]))))
		case isCombinator:
			addCSS(at[0])
			if done, isDeep = at[1], at[1]-at[0] == len(">>>"); !isDeep {
				links = append(links, dialect.IntoShadowRoots())
			}
		}
	}
	addCSS(len(selector.Value))
	return links
}

func unquoted(text call.Text) call.Text {
	if strings.IndexAny(text.Value, `"'`) == 0 && call.QuotedLength(text.Value) == len(text.Value) {
		return text.Unquote(call.PlainEscape)
	}
	return text.Unescape(call.PlainEscape)
}
