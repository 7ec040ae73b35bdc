package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var fallbackUsed = &Rule{
	ID:       "fallback-used",
	Severity: Warning,
	Doc: Doc{
		Summary: "The first strategy misses, and a later one wins.",
		Why: `The key still works, but the page has changed under it and it has one strategy fewer to fall back on.
Check that the element is the right one, and mend the strategy that misses.`,
		Page: `<form id="checkout">
  <button data-testid="pay">Pay now</button>
</form>`,
		Bad: `{
  "pay": { "tries": [
    { "type": "role", "role": "button", "name": "Pay" },
    { "type": "testId", "testId": "pay" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "role", "role": "button", "name": "Pay now" },
    { "type": "testId", "testId": "pay" }
  ] }
}`,
	},
	kinds: site.Map | site.Recording,
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			first := slices.IndexFunc(k.tries[:o.Index], func(t try) bool { return missed(&t, o) })
			if first < 0 || k.Either {
				continue
			}
			t := &k.tries[first]
			f := p.reportTry(t, "falls back to %s on %s, since %s matches nothing", &k.tries[o.Index], o.Page, t).on(o)
			f.show("the fallback finds ", o.Element())
			p.advise(f, "mend or remove the strategy that misses")
			if clue := o.Clue; clue.Index == first {
				if clue.Nearest != nil && clue.Nearest.Path == o.Element().Path {
					clue.Nearest = nil
				}
				f.explain(clue)
			}
		}
	},
}
