package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

var bannedStrategy = &Rule{
	ID:       "banned-strategy",
	Severity: Off,
	Doc: Doc{
		Summary: "A strategy uses a type or an attribute that the team has banned.",
		Why: "List the types and attributes under `banned` in `dgx-lint.json`. That also turns the rule on, as a\n" +
			"warning, unless `rules` gives it a level. An attribute is found in CSS and XPath too, where `#x` uses `id`\n" +
			"and `.x` uses `class`.",
		Config: `{ "banned": { "types": ["xpath"], "attributes": ["style"] } }`,
		Bad: `{
  "pay": { "tries": [{ "type": "xpath", "xpath": "//button[@type='submit']" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map | site.Code,
	check: func(p *pass) {
		for t := range p.tries() {
			if slices.Contains(p.Settings.BannedTypes, t.Type) {
				p.reportPart(t, call.Place{Field: "type"}, "uses a strategy of type %q, which the configuration bans", t.Type)
				continue
			}
			for link := range t.locator.Searches() {
				if slices.Contains(p.Settings.BannedTypes, link.Search.Type) {
					p.reportPart(t, link.At, "searches by %s, which the configuration bans", link.Search.Type)
					break
				}
			}
			for _, term := range locator.Terms(t.locator) {
				if slices.ContainsFunc(p.Settings.BannedAttributes, func(banned string) bool { return ascii.EqualFold(banned, term.Attribute) }) {
					p.reportTry(t, "uses the attribute %s, which the configuration bans", words.Quote(term.Attribute))
					break
				}
			}
		}
	},
}
