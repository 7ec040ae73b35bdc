package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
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
	kinds: site.Map,
	needs: wholeFile,
	check: func(p *pass) {
		// Each guess reads every key, so only so many are made.
		guessesLeft := 2_000_000 / max(len(p.keys), 1)
		names := p.File.Keys.Names()
		for _, k := range p.keys {
			if k.Definition.ScopeKey == nil || k.scope != nil {
				continue
			}
			f := p.reportAt(k, k.scopeField(), "has the scopeKey %s, which is not defined", words.Quote(*k.Definition.ScopeKey))
			f.listInner(k)
			guessesLeft--
			if guessesLeft < 0 {
				continue
			}
			if meant := guess.Closest(*k.Definition.ScopeKey, names); meant != k.Name {
				f.Help = guess.Ask(meant)
				f.guess(site.OfKey, scopeKeyField, meant)
			}
		}
	},
}
