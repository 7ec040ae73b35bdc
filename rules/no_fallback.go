package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var noFallback = &Rule{
	ID:       "no-fallback",
	Severity: Off,
	Doc: Doc{
		Summary: "A key has a single strategy.",
		Why: "When that strategy breaks, so does the key. With a second one of another kind the key goes on working,\n" +
			"and `fallback-used` says what to mend.",
		Config: `{ "rules": { "no-fallback": "warning" } }`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "role", "role": "button", "name": "Pay now" }
  ] }
}`,
	},
	kinds: site.Map,
	check: func(p *pass) {
		for _, k := range p.keys {
			if len(k.tries) == 1 {
				p.reportKey(k, "has no fallback").Help = "add a strategy of another kind"
			}
		}
	},
}
