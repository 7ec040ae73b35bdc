package rules

import (
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
)

var costlyStrategy = &Rule{
	ID:       "costly-strategy",
	Severity: Error,
	Doc: Doc{
		Summary: "A strategy takes too much work to evaluate.",
		Why: "Each query has a budget of steps that grows with the page, so that no selector can stall a check. This one\n" +
			"ran out, and what it matches is unknown. A browser would be slow on it too. The usual cause is a search\n" +
			"of the whole document inside a predicate, as in `//*[count(//*) > 1]`, or a regular expression that backtracks.",
		Page: `<p>Your order has been placed and will be with you by the end of the week!</p>`,
		Bad: `{
  "placed": { "tries": [{ "type": "playwright", "locator": "getByText(/^(?=Your)(\\w+\\s?)+$/)" }] }
}`,
		Good: `{
  "placed": { "tries": [{ "type": "playwright", "locator": "getByText(/^Your order/)" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		for k, o := range p.outcomes() {
			for i, attempt := range o.Attempts {
				if t := &k.tries[i]; errors.Is(attempt.Err, budget.ErrExceeded) {
					f := p.reportTry(t, "has a strategy that exceeds its work budget on %s: %s", o.Page, t).on(o)
					p.advise(f, "simplify it, or set a scopeKey")
				}
			}
		}
	},
}
