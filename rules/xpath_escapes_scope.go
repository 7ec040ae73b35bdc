package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

var xpathEscapesScope = &Rule{
	ID:       "xpath-escapes-scope",
	Severity: Warning,
	Doc: Doc{
		Summary: "An XPath under a scopeKey searches the whole document.",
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
	check: func(p *pass) {
		for t := range p.tries() {
			if t.XPath == nil || t.key.ScopeKey == nil {
				continue
			}
			escapes := slices.DeleteFunc(brittle.Starts(t.XPath.Root), func(path *xpath.Path) bool { return !path.Absolute })
			if len(escapes) == 0 || p.isFrame(t.key.scope) {
				continue
			}
			span := escapes[0].Span()
			fault := p.reportPart(t, t.query(), span.Start, span.End,
				"has an XPath that searches the whole document, not its scope %s", words.Quote(*t.key.ScopeKey))
			fault.Help = `start it with ".//"`
			if query, ok := madeRelative(t.Query, escapes); ok && t.First(brittle.Absolute) == nil {
				fault.rewrite(t, query)
			}
		}
	},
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
	if p.Evidence != nil {
		for _, o := range p.Evidence.Judged[k.Definition] {
			if o.Index >= 0 {
				return o.IsFrame
			}
		}
	}
	return slices.ContainsFunc(k.Tries, func(s schema.Strategy) bool { return strings.Contains(ascii.Lower(s.Query), "frame") })
}
