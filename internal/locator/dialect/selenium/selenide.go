package selenium

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/jquery"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Selenide is Selenium's matching, under shorter names and with searches by text.
const Selenide locator.Dialect = "selenide"

// CompileSelenide compiles calls of $, $x and their kin, and of byText, withText and byAttribute.
func CompileSelenide(calls call.Chain) *locator.Locator {
	return dialect.Searches(Selenide, calls, func(b *dialect.Builder, method *call.Call) []locator.Link {
		return []locator.Link{selenideLink(b, method)}
	})
}

// SpellSelenide is Selenide's locator.Speller. It keeps the method, since a file imports each by its name.
func SpellSelenide(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain {
	switch old := calls[len(calls)-1]; {
	case !old.Implied:
		return nil
	case strings.HasSuffix(old.Name, "$x"):
		return dialect.Spelling(old.Name, dialect.XPathOf(s, n))
	default:
		return dialect.Spelling(old.Name, spell.CSS(s))
	}
}

func selenideLink(b *dialect.Builder, method *call.Call) locator.Link {
	text := b.Text(method.Arg(0))
	switch method.Name {
	case "$x", "$$x":
		return b.XPath(text)
	case "byText":
		return byOwnText(method, &locator.Pattern{Text: text, Comparison: locator.Equals})
	case "withText":
		return byOwnText(method, &locator.Pattern{Text: text})
	case "byAttribute":
		value := b.Text(method.Arg(1))
		return locator.Link{Search: &schema.Strategy{Type: schema.DataAttr, Query: text.Value, Value: &value.Value}, Query: text, Value: value}
	}
	// A project may switch to jQuery's selectors while it runs.
	if _, err := css.Parse(text.Value); err != nil && strings.Contains(text.Value, ":") {
		if _, _, err := jquery.Parse(text); err == nil {
			return b.Unknown("it needs Selenide's Sizzle mode")
		}
	}
	return b.CSS(text)
}

// byOwnText finds the elements of which one run of text fits.
func byOwnText(method *call.Call, pattern *locator.Pattern) locator.Link {
	return dialect.Foreign(dialect.TextSearch(pattern), method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Keep(r.Union(reached, (*dom.Node).Descendants), func(n *dom.Node) bool {
			for child := n.FirstChild; child != nil; child = child.Next {
				if child.Kind == dom.Text && r.Fits(pattern, jstext.Normalize(child.Data())) {
					return true
				}
			}
			return false
		})
	})
}
