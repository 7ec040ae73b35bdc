package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

var scopeCycle = &Rule{
	ID:       "scope-cycle",
	Severity: Error,
	Doc: Doc{
		Summary: "Scopes form a loop.",
		Why: `To resolve a key, the runtime first resolves its scope. In a loop that never ends, so no key in the
loop or under it can be found. Each loop is reported once.`,
		Bad: `{
  "checkout": { "scopeKey": "pay", "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "checkout", "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "checkout": { "tries": [{ "type": "id", "id": "checkout" }] },
  "pay": { "scopeKey": "checkout", "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map,
	needs: wholeFile,
	check: func(p *pass) {
		for _, loop := range scopeLoops(p.keys) {
			names := make([]string, len(loop))
			for i, k := range loop {
				names[i] = words.Printable(k.Name)
			}
			f := p.report(loop[0].scopeField(), "scopes form a loop: %s -> %s", strings.Join(names, " -> "), names[0])
			f.owner, f.keyName = loop[0], loop[0].Name
			f.listInner(loop...)
			f.Help = "remove the scopeKey of the outermost key"
			for _, k := range loop[1:min(len(loop), 10)] {
				f.Related = append(f.Related, p.related(k.scopeField(), fmt.Sprintf("%s is scoped by %s", k, k.scope)))
			}
		}
	},
}

var scopeKeyField = call.Place{Field: "scopeKey"}

func (k *key) scopeField() site.Place { return k.site.Part(site.OfKey, scopeKeyField) }

// scopeLoops returns each loop once, from its key that comes first in the file.
// It does not recurse, since a chain may be as long as the map.
func scopeLoops(keys []*key) [][]*key {
	var loops [][]*key
	walkOf := make(map[*key]int, len(keys))
	for i, k := range keys {
		walk := i + 1
		for ; k != nil && walkOf[k] == 0; k = k.scope {
			walkOf[k] = walk
		}
		if k == nil || walkOf[k] != walk {
			continue
		}
		loop, first := []*key{k}, 0
		for next := k.scope; next != k; next = next.scope {
			if next.Index < loop[first].Index {
				first = len(loop)
			}
			loop = append(loop, next)
		}
		loops = append(loops, slices.Concat(loop[first:], loop[:first]))
	}
	return loops
}
