package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

var xpathEscapesScope = &Rule{
	ID:       "xpath-escapes-scope",
	Severity: Warning,
	Doc: Doc{
		Summary: "An XPath under a scopeKey, or under an element in Selenium, searches the whole document.",
		Why: "An XPath that starts with `/` or `//` starts at the document, whatever its context. The scope then\n" +
			"narrows nothing, and the first match may lie outside it. Start with `.//`.\n" +
			"\n" +
			"Under a scope that is a frame the whole document is the scope, and nothing is reported.",
		Page: `<form id="checkout">
  <button data-testid="pay">Pay now</button>
</form>`,
		Bad: `{
  "checkout": { "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "checkout", "tries": [{ "type": "xpath", "xpath": "//button" }] }
}`,
		Good: `{
  "checkout": { "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "checkout", "tries": [{ "type": "xpath", "xpath": ".//button" }] }
}`,
		Fix: "With `--unsafe-fixes`, `//` becomes `.//` if the key keeps its element.",
	},
	kinds: site.Map | site.Code,
	check: func(p *pass) {
		if p.File.Keys.Runtime == predict.Go {
			return // htmlquery takes the scope for the root.
		}
		for t := range p.tries() {
			if t.locator.Dialect != locator.Playwright && p.File.Kind == site.Code {
				p.checkXPathUnderElement(t)
			}
			if t.XPath == nil || t.key.Definition.ScopeKey == nil {
				continue
			}
			escapes := slices.DeleteFunc(brittle.Starts(t.XPath.Root), func(path *xpath.Path) bool { return !path.Absolute })
			if len(escapes) == 0 || p.isFrame(t.key.scope) {
				continue
			}
			span := escapes[0].Span()
			f := p.reportPart(t, t.locator.Links[0].Query.Place(span.Start, span.End),
				"has an XPath that searches the whole document, not its scope %s", words.Quote(*t.key.Definition.ScopeKey))
			f.Help = `start it with ".//"`
			if query, ok := madeRelative(t.Query, escapes); ok && t.First(brittle.Absolute) == nil {
				f.rewrite(t, query)
			}
		}
	},
}

// checkXPathUnderElement judges element.findElement(By.xpath("//a")). What is not known to be an element may be the driver.
func (p *pass) checkXPathUnderElement(t *try) {
	for i, link := range t.locator.Links {
		if i > 0 && link.XPath != nil && t.locator.Links[i-1].Kind == locator.Nth && strings.HasPrefix(link.Query.Value, "//") {
			f := p.reportPart(t, link.Query.Place(0, len("//")), "has an XPath that searches the whole document, not the element that it is asked of")
			f.Help = `start it with ".//"`
		}
	}
}

// madeRelative puts a dot before each path, if all start with //.
func madeRelative(query string, paths []*xpath.Path) (string, bool) {
	var out strings.Builder
	at := 0
	for _, path := range paths {
		start := path.Span().Start
		if !strings.HasPrefix(query[start:], "//") {
			return "", false
		}
		out.WriteString(query[at:start] + ".")
		at = start
	}
	return out.String() + query[at:], true
}

// isFrame goes by the key's element, or where it has none, by what its strategies ask for.
func (p *pass) isFrame(k *key) bool {
	if k == nil {
		return false
	}
	for _, o := range p.judged(k) {
		if o.Index >= 0 {
			return o.IsFrame
		}
	}
	return slices.ContainsFunc(k.tries, func(t try) bool { return strings.Contains(ascii.Lower(t.Query), "frame") })
}
