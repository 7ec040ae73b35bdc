// Package webdriverio compiles WebdriverIO's selectors, as it runs them over WebDriver.
package webdriverio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Dialect tells the kind of a selector by its start: CSS, XPath, a link's text, or an element's.
const Dialect locator.Dialect = "webdriverio"

// Compile compiles calls of $, $$, shadow$ and shadow$$.
func Compile(calls call.Chain) *locator.Locator {
	return dialect.Searches(Dialect, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
		if strings.HasPrefix(method.Name, "shadow") {
			return []locator.Link{dialect.IntoShadowRoots(), b.CSS(b.Text(method.Arg(0)))}
		}
		return []locator.Link{link(b, method, b.Text(method.Arg(0)))}
	})
}

// Spell is WebdriverIO's locator.Speller.
func Spell(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	method := calls[len(calls)-1].Name
	if name := dialect.NameOf(s); name != "" {
		return dialect.Spelling(method, n.Name+"="+name)
	}
	return dialect.Spelling(method, spell.CSS(s))
}

var (
	strategy = memo.Regexp(`^(css selector|xpath|(?:partial )?link text|tag name|class name|id|name):|^(id)=`)
	// elsewhere has the selectors of devices, of pictures, and those that depend on the protocol.
	elsewhere = memo.Regexp(`^(~|>>>|android=|ios=|-android |-ios |accessibility id:|\[role=[A-Za-z]+\]$)|` +
		`(?i)^(uia|cyi|xcuielementtype|android\.(widget|view))|.\.(jpe?g|gif|png|bmp|svg)$`)
	tagInBrackets = memo.Regexp(`^<([a-zA-Z\d-]+)( /)?>$`)
	withText      = memo.Regexp(`^([a-z\d-]*)([.#][\w-]+)?(?:\[([\w-]+)(?:=["']([\w. -]+)["'])?\])?(\.?)(\*?)=(.+)$`)
)

func link(b *dialect.Builder, method *call.Call, selector call.Text) locator.Link {
	value := selector.Value
	if match := strategy().FindStringSubmatch(value); match != nil {
		return selenium.By(b, match[1]+match[2], selector.Slice(len(match[0]), len(value)))
	}
	if rest, found := dialect.CutPrefix(selector, "="); found {
		return selenium.By(b, "linkText", rest)
	}
	if rest, found := dialect.CutPrefix(selector, "*="); found {
		return selenium.By(b, "partialLinkText", rest)
	}
	if name, found := dialect.CutPrefix(selector, "aria/"); found {
		unknown := b.Unknown("what aria/ finds depends on the protocol")
		unknown.Besides = []locator.Term{locator.NewTerm(locator.NameTerm, locator.Pattern{Text: name, Comparison: locator.Equals})}
		return unknown
	}
	if _, found := dialect.CutPrefix(selector, "/", "(", "./", "../", "*/"); found || value == "." || value == ".." {
		return b.XPath(selector)
	}
	if elsewhere().MatchString(value) {
		return b.Unknown("only WebdriverIO can run this kind of selector")
	}
	if at := tagInBrackets().FindStringSubmatchIndex(value); at != nil {
		return b.CSS(selector.Slice(at[2], at[3]))
	}
	if parts := withText().FindStringSubmatch(value); parts != nil {
		return byText(method, selector, parts)
	}
	return b.CSS(selector)
}

// byText reads button=Save and its kin. An id or an attribute only has to contain what is asked.
func byText(method *call.Call, selector call.Text, parts []string) locator.Link {
	tag, signed, attribute, value, text := parts[1], parts[2], parts[3], parts[4], parts[7]
	pattern := &locator.Pattern{Text: selector.Slice(len(selector.Value)-len(text), len(selector.Value)), IgnoreCase: parts[5] != ""}
	if parts[6] == "" {
		pattern.Comparison = locator.Equals
	}
	isCandidate := func(n *dom.Node) bool {
		hasName := signed == "" || signed[0] == '.' && slices.Contains(n.Classes(), signed[1:]) ||
			signed[0] == '#' && strings.Contains(n.Attr("id"), signed[1:])
		hasAttribute := attribute == "" || n.HasAttr(attribute) && strings.Contains(n.Attr(attribute), value)
		return hasName && hasAttribute && cmp.Or(tag, n.Name) == n.Name
	}
	link := dialect.TextSearch(pattern)
	head := dialect.NewBuilder(Dialect, "").CSS(selector.Slice(0, len(tag+signed)))
	link.Besides = head.Terms()
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		candidates := r.Union(reached, func(n *dom.Node) []*dom.Node { return r.Keep(n.Descendants(), isCandidate) })
		if pattern.Comparison == locator.Contains {
			return r.Keep(dialect.Innermost(candidates), func(n *dom.Node) bool { return r.Fits(pattern, r.Text(n)) })
		}
		return withWholeText(r, candidates, pattern)
	})
}

// withWholeText keeps those whose first run of text fits, and those whose whole text does if they hold none of the former.
func withWholeText(r *dialect.Run, candidates []*dom.Node, pattern *locator.Pattern) []*dom.Node {
	fits := func(text string) bool { return r.Fits(pattern, strings.Join(ascii.Fields(text), " ")) }
	own := r.Keep(candidates, func(n *dom.Node) bool {
		child := n.FirstChild
		for child != nil && child.Kind != dom.Text {
			child = child.Next
		}
		return child != nil && fits(child.Data())
	})
	isOwn := dialect.Among(own)
	return r.Keep(candidates, func(n *dom.Node) bool { return isOwn(n) || fits(r.Text(n)) && !slices.ContainsFunc(own, n.Contains) })
}
