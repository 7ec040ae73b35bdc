package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

var unknownScope = &Rule{
	ID:       "unknown-scope",
	Severity: Error,
	Doc: Doc{
		Summary: "A scopeKey names no key of the map.",
		Why:     "The key has no root to search from, so it always misses, and so do the keys under it.",
		Bad: `{
  "checkout": { "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "chekout", "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "checkout": { "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "checkout", "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	needs: wholeMap,
	check: func(p *pass) {
		// Each guess reads every key, so only so many are made.
		guessesLeft, names := 2_000_000/max(len(p.keys), 1), p.Map.Keys()
		for _, k := range p.keys {
			if k.ScopeKey == nil || k.scope != nil {
				continue
			}
			field := k.node.Get("scopeKey")
			fault := p.report(field, field.Span(), "%s has the scopeKey %s, which is not defined", k, words.Quote(*k.ScopeKey))
			fault.listInner(k)
			if guessesLeft--; guessesLeft < 0 {
				continue
			}
			if meant := guess.Closest(*k.ScopeKey, names); meant != k.Key {
				fault.Help = guess.Ask(meant)
				fault.guess(field.Span(), meant)
			}
		}
	},
}
