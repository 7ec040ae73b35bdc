package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var strategyOrder = &Rule{
	ID:       "strategy-order",
	Severity: Note,
	Doc: Doc{
		Summary: "A brittle strategy comes before a sturdier one.",
		Why: `The first strategy that matches wins. When the page changes, a brittle one may match the wrong element,
and the sturdy one behind it is never asked. A strategy counts as brittle if it earns a stability score
under 0.6, and as sturdier if it earns 0.3 more.`,
		Bad: `{
  "pay": { "tries": [
    { "type": "css", "css": ".primary" },
    { "type": "testId", "testId": "pay" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "css", "css": ".primary" }
  ] }
}`,
	},
	kinds: site.Map,
	check: func(p *pass) {
		if p.File.Keys.Runtime.Order() != nil {
			return // The order is not the author's to choose.
		}
	keys:
		for _, k := range p.keys {
			var weakest *try
			for i := range k.tries {
				switch t := &k.tries[i]; {
				case !t.Valid:
				case weakest != nil && weakest.Score < brittleBelow && t.Score-weakest.Score >= sturdierBy:
					f := p.reportTry(weakest, "tries %s before the sturdier %s", weakest, t)
					f.Related = []Related{p.related(t.place(), "the sturdier strategy")}
					f.Help = "put the sturdier strategy first"
					continue keys
				case weakest == nil || t.Score < weakest.Score:
					weakest = t
				}
			}
		}
	},
}

const (
	brittleBelow = 0.6
	// sturdierBy is 0.3, less a margin for rounding.
	sturdierBy = 0.299
)
