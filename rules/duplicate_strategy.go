package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var duplicateStrategy = &Rule{
	ID:       "duplicate-strategy",
	Severity: Warning,
	Doc: Doc{
		Summary: "A key has the same strategy twice.",
		Why: "The repeat runs only after the first has missed, and then misses too, so the key has one fallback fewer\n" +
			"than it seems to. Spelling does not count: a `testId`, its `dataAttr` and its attribute selector are one search.",
		Bad: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "dataAttr", "key": "data-testid", "value": "pay" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "role", "role": "button", "name": "Pay now" }
  ] }
}`,
		Fix: "The repeat is removed.",
	},
	kinds: site.Map,
	check: func(p *pass) {
		type search struct {
			key  *key
			text string
		}
		firsts := map[search]*try{}
		for t := range p.tries() {
			first := firsts[search{t.key, t.search()}]
			if first == nil || !t.Valid {
				firsts[search{t.key, t.search()}] = t
				continue
			}
			f := p.reportTry(t, "repeats a strategy: %s", t)
			f.Related = []Related{p.related(first.place(), "the same search")}
			f.Help = "remove it, or use another kind of strategy"
			f.offer("Remove the repeat", Safe, t.key.site.Remove(t.index))
		}
	},
}
