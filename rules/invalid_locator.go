package rules

import (
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
)

var invalidLocator = &Rule{
	ID:       "invalid-locator",
	Severity: Error,
	Doc: Doc{
		Summary: "Playwright would reject the locator.",
		Why: "A `locator` is parsed and never run, so it may hold only Playwright's own methods with literal arguments:\n" +
			"no action, no variable and no other call. The finding points at the character, and knows the methods of\n" +
			"Cypress, jQuery and Testing Library. A fault in the CSS or XPath inside it is `invalid-css` or `invalid-xpath`.",
		Bad: `{
  "first_row": { "tries": [{ "type": "playwright", "locator": "getByRole('row').eq(0)" }] }
}`,
		Good: `{
  "first_row": { "tries": [{ "type": "playwright", "locator": "getByRole('row').first()" }] }
}`,
	},
	kinds: written,
	check: func(p *pass) {
		p.reportSyntax("", "locator")
		for k, o := range p.outcomes() {
			for i, attempt := range o.Attempts {
				if errors.Is(attempt.Err, find.ErrNotAFrame) && !p.isUnplaced(o) {
					p.reportTry(&k.tries[i], "fails on %s: %v", o.Page, attempt.Err).on(o)
				}
			}
		}
	},
}

// reportIgnoredOptions reports the options that a playwright strategy gives in vain.
func (p *pass) reportIgnoredOptions() {
	if p.File.Kind != site.Map {
		return
	}
	for t := range p.tries() {
		for _, option := range t.locator.Ignored {
			f := p.reportPart(t, option.At, "gives %s() the option %q, which Playwright ignores", option.Method, option.Name)
			f.subject += "\x00" + option.Name
			f.Help = guess.Help(option.Name, option.Known)
		}
	}
}
