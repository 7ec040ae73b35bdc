// Package rod compiles the searches of rod and of chromedp, which both leave them to the browser.
package rod

import (
	"cmp"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/schema"
)

// The dialects.
const (
	Dialect  locator.Dialect = "rod"
	Chromedp locator.Dialect = "chromedp"
)

// Compile compiles calls of element, elements and has. With an X at its end a name takes XPath, and with an R, a pattern too.
func Compile(calls call.Chain) *locator.Locator {
	return dialect.Searches(Dialect, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
		switch selector := b.Text(method.Arg(0)); {
		case strings.HasSuffix(method.Name, "X"):
			return []locator.Link{b.XPath(selector)}
		case strings.HasSuffix(method.Name, "R"):
			return []locator.Link{b.CSS(selector), withText(b, method)}
		default:
			return []locator.Link{b.CSS(selector)}
		}
	})
}

var slashed = memo.Regexp(`^/(.*)/([a-z]*)$`)

// withText keeps the elements whose text, or whose value as a field, fits a pattern that may stand between slashes.
func withText(b *dialect.Builder, method *call.Call) locator.Link {
	text, flags := b.Text(method.Arg(1)), ""
	if match := slashed().FindStringSubmatch(text.Value); match != nil {
		text, flags = text.Slice(1, 1+len(match[1])), match[2]
	}
	pattern := b.Regexp(text, flags)
	link := locator.Link{Besides: []locator.Term{locator.NewTerm(locator.TextTerm, *pattern)}}
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Keep(reached, func(n *dom.Node) bool {
			if n.Name == "input" || n.Name == "textarea" {
				return r.Fits(pattern, cmp.Or(form.Value(n), n.Attr("placeholder")))
			}
			return r.Fits(pattern, jstext.Normalize(r.Text(n)))
		})
	})
}

// CompileChromedp compiles calls that are named as chromedp's options are, such as byQuery.
func CompileChromedp(calls call.Chain) *locator.Locator {
	return dialect.Searches(Chromedp, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
		selector := b.Text(method.Arg(0))
		_, isPath := dialect.CutPrefix(selector, "/", "(", "./")
		_, notCSS := css.Parse(selector.Value)
		// DevTools' search takes XPath, CSS and plain text alike.
		isSearch, isSure := method.Name == "bySearch", shape.IsSurelySelector(selector.Value)
		switch {
		case method.Name == "byID":
			id, _ := dialect.CutPrefix(selector, "#")
			return []locator.Link{b.CSS(call.Join(call.Verbatim("#", selector.Place(0, 0)), id))}
		case isSearch && isPath && (isSure || strings.HasPrefix(selector.Value, "//")):
			return []locator.Link{b.XPath(selector)}
		case strings.HasPrefix(method.Name, "byQuery"), isSearch && (isSure || notCSS == nil && shape.MayBeCSS(selector.Value)):
			return []locator.Link{b.CSS(selector)}
		}
		return []locator.Link{b.Unknown("only DevTools can run this search")}
	})
}

// Spell is the locator.Speller of both.
func Spell(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	switch method := calls[len(calls)-1].Name; {
	case strings.HasSuffix(method, "X"):
		return dialect.Spelling(method, dialect.XPathOf(s, n))
	case strings.HasSuffix(method, "R"):
		return nil
	default:
		return dialect.Spelling(method, spell.CSS(s))
	}
}
