package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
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
			for _, name := range attributesUsed(t) {
				if slices.ContainsFunc(p.Settings.BannedAttributes, func(banned string) bool { return ascii.EqualFold(banned, name) }) {
					p.reportTry(t, "uses the attribute %s, which the configuration bans", words.Quote(name))
					break
				}
			}
		}
	},
}

func attributesUsed(t *try) (names []string) {
	for link := range t.locator.Searches() {
		names = append(names, attributesOfLink(link)...)
	}
	return names
}

func attributesOfLink(link *locator.Link) []string {
	var names []string
	if name, _ := brittle.Attribute(link.Search); name != "" {
		names = append(names, name)
	}
	if link.CSS != nil {
		for s := range link.CSS.Simples() {
			switch s.Kind {
			case css.ID:
				names = append(names, "id")
			case css.Class:
				names = append(names, "class")
			case css.Attribute:
				names = append(names, s.Name)
			}
		}
	}
	if link.XPath != nil {
		xpath.Walk(link.XPath.Root, func(n xpath.Node) bool {
			if path, ok := n.(*xpath.Path); ok {
				for _, step := range path.Steps {
					if step.Axis == xpath.Attribute {
						names = append(names, step.Name)
					}
				}
			}
			return true
		})
	}
	return names
}
