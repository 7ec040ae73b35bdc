package rules

import (
	"errors"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/schema"
)

var invalidCSS = &Rule{
	ID:       "invalid-css",
	Severity: Error,
	Doc: Doc{
		Summary: "A browser would reject the CSS selector.",
		Why: "`querySelectorAll` throws on it, so the strategy never matches. Selectors copied from jQuery\n" +
			"(`:contains()`, `:eq()`) or Playwright (`:has-text()`, `>>`) are the usual cause, along with class names\n" +
			"and ids that need escapes.",
		Bad: `{
  "pay": { "tries": [{ "type": "css", "css": "button:contains('Pay now')" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
	},
	kinds: written,
	check: func(p *pass) { p.reportSyntax(schema.CSS, "CSS selector") },
}

// reportSyntax reports the locators that are invalid in one language, at the character that is wrong.
func (p *pass) reportSyntax(language, name string) {
	for t := range p.tries() {
		err, ok := errors.AsType[*source.SyntaxError](t.Analysis.Err)
		if !ok || t.locator.ErrIn != language {
			continue
		}
		text := t.locator.ErrAt
		_, size := utf8.DecodeRuneInString(text.Value[min(err.Offset, len(text.Value)):])
		p.reportPart(t, text.Place(err.Offset, err.Offset+size), "has an invalid %s: %s", name, err.Message).Help = err.Hint
	}
}
