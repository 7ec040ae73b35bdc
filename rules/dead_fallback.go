package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var deadFallback = &Rule{
	ID:       "dead-fallback",
	Severity: Note,
	Doc: Doc{
		Summary: "A strategy after the winner matches nothing.",
		Why: `It will not be there on the day that it is needed. Fallbacks rot unseen, since the runtime stops at the
first strategy that matches.`,
		Page: `<form id="checkout">
  <button data-testid="pay">Pay now</button>
</form>`,
		Bad: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "role", "role": "button", "name": "Pay" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "role", "role": "button", "name": "Pay now" }
  ] }
}`,
	},
	kinds: site.Map,
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			for i := o.Index + 1; i < len(k.tries); i++ {
				if t := &k.tries[i]; missed(t, o) && !k.Either {
					p.reportTry(t, "has a fallback that matches nothing on %s: %s", o.Page, t).on(o).Help = "mend or remove it"
				}
			}
		}
	},
}
