package rules

import (
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

var invalidXPath = &Rule{
	ID:       "invalid-xpath",
	Severity: Error,
	Doc: Doc{
		Summary: "A browser would reject the XPath expression.",
		Why: "Browsers know XPath 1.0 alone. `document.evaluate` throws on later functions such as `ends-with()` and\n" +
			"`lower-case()`, and on an expression whose value is a number, a string or a boolean.",
		Bad: `{
  "terms": { "tries": [{ "type": "xpath", "xpath": "//a[ends-with(@href, '/terms')]" }] }
}`,
		Good: `{
  "terms": { "tries": [{ "type": "css", "css": "a[href$='/terms']" }] }
}`,
	},
	check: func(p *pass) {
		for t := range p.tries() {
			if err, ok := errors.AsType[*xpath.SyntaxError](t.Analysis.Err); ok {
				p.reportCharacter(t, err.Offset, "has an invalid XPath expression: %s", err.Message).Help = err.Hint
			}
		}
	},
}
