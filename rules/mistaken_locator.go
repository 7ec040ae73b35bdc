package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/mistake"
)

var mistakenLocator = &Rule{
	ID:       "mistaken-locator",
	Severity: Warning,
	Doc: Doc{
		Summary: "The locator is valid, but cannot mean what its author meant.",
		Why: "An action on such a locator soon fails, but a check that it is absent passes for ever. The rule needs no page, and finds:\n" +
			"\n" +
			"- a selector that is given as a text, a test id or an id, and an empty id\n" +
			"- CSS or a bare id that is given as XPath\n" +
			"- a class or an id without its sign, if the file has it with one elsewhere, or no element can have that name\n" +
			"- a word without quotes or without `@` in an XPath comparison, as in `[@id=pay]`, and a position in quotes\n" +
			"- `has` with a locator that starts as the outer one does\n" +
			"- `cy.get(…).get(…)`, which starts again from the top\n" +
			"- a quote or a bracket that is never closed",
		file: "checkout.spec.ts",
		Bad:  `await expect(page.getByText('[data-testid="error"]')).toHaveCount(0)`,
		Good: `await expect(page.getByTestId('error')).toHaveCount(0)`,
	},
	kinds: written,
	check: func(p *pass) {
		var all []*locator.Locator
		for t := range p.tries() {
			all = append(all, t.locator)
		}
		names := mistake.NamesIn(all)
		for t := range p.tries() {
			found := mistake.First(t.locator, names)
			if found == nil || !t.Valid {
				continue
			}
			f := p.reportPart(t, found.At, "%s", found.Message)
			f.Help = found.Help
			isHiddenCheck := t.key.Miss == keyset.Optional && t.key.Count == keyset.One
			if found.FindsNothing && (t.key.Miss >= keyset.Awaited || isHiddenCheck) {
				f.Message += ", so the check that it is absent cannot fail"
			}
		}
	},
}
