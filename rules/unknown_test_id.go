package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

var unknownTestID = &Rule{
	ID:       "unknown-test-id",
	Severity: Warning,
	Doc: Doc{
		Summary: "No file of the application can produce the test id.",
		Why: "The id was renamed or removed some time ago, or is misspelt. The rule needs no page and no history.\n" +
			"It reads the files that `application` lists, and takes an id that stands there as a literal, a prop or a\n" +
			"constant, or fits a template such as `row-${id}`. An id that comes from an installed library or from data is not\n" +
			"there: list the library's folder too, or ignore the finding.",
		Config: `{ "application": ["Checkout.jsx"] }`,
		other:  &exampleFile{name: "Checkout.jsx", text: `export const Checkout = () => <button data-testid="pay-now">Pay now</button>`},
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay-now" }] }
}`,
	},
	kinds: site.Map | site.Code,
	check: func(p *pass) {
		if p.Application == nil || p.Application.Lacks == nil {
			return
		}
		for t := range p.tries() {
			// What a parameter's sample makes of an id says nothing about the others.
			if len(t.key.Definition.Params) > 0 {
				continue
			}
			for _, id := range locator.Terms(t.locator) {
				if !id.IsWholeTestID() || p.isBroken(t, id) {
					continue
				}
				if lacks, nearest := p.Application.Lacks(id); lacks && !p.supplies(id) {
					p.reportUnknownTestID(t, id, nearest)
				}
			}
		}
	},
}

func (p *pass) reportUnknownTestID(t *try, id locator.Term, nearest string) {
	part := id.Text.Whole()
	f := p.reportPart(t, part, "asks for the test id %s, which no file of the application has", words.Quote(id.Text.Value))
	f.Help = guess.Ask(nearest)
	f.guess(t.index, part, nearest)
}
