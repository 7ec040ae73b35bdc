package rules

import (
	"errors"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/web/css"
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
	check: func(p *pass) {
		for t := range p.tries() {
			if err, ok := errors.AsType[*css.SyntaxError](t.Analysis.Err); ok {
				p.reportCharacter(t, err.Offset, "has an invalid CSS selector: %s", err.Message).Help = err.Hint
			}
		}
	},
}

// reportCharacter is reportPart for the character of a query at an offset.
func (p *pass) reportCharacter(t *try, offset int, format string, args ...any) *draft {
	_, size := utf8.DecodeRuneInString(t.Query[min(offset, len(t.Query)):])
	return p.reportPart(t, t.query(), offset, offset+size, format, args...)
}
