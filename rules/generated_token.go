package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
)

var generatedToken = &Rule{
	ID:       "generated-token",
	Severity: Warning,
	Doc: Doc{
		Summary: "An id, class or attribute was chosen by a framework or a build.",
		Why: "Tokens such as `:r5:`, `css-1x2y3z` and `ember791` change with the next release, or the next load, with no\n" +
			"edit to the element. The rule knows the patterns of the common frameworks, and otherwise goes by the\n" +
			"look of a token: hashes, UUIDs, time stamps and random strings.",
		Page: `<button class="css-1x2y3z">Pay now</button>`,
		Bad: `{
  "pay": { "tries": [{ "type": "css", "css": "button.css-1x2y3z" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a sturdy one that finds the same element, alone, on every page of the key.",
	},
	check: func(p *pass) {
		for t := range p.tries() {
			if flaw := t.First(brittle.Generated); flaw != nil {
				p.reportFlaw(t, flaw, "relies on %s, which looks like %s", words.Quote(flaw.Text), flaw.Origin).Help = helpSturdy
			}
		}
	},
}
