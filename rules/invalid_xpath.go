package rules

import (
	"github.com/dgx-lint/dgx-lint/schema"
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
	kinds: written,
	check: func(p *pass) { p.reportSyntax(schema.XPath, "XPath expression") },
}
