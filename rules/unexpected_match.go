package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
)

var unexpectedMatch = &Rule{
	ID:       "unexpected-match",
	Severity: Error,
	Doc: Doc{
		Summary: "A key that is expected to be absent matches.",
		Why: "With `\"expect\": \"absent\"`, a key must match nothing on each page that binds it, and a key that no page binds\n" +
			"on at least one. A hidden element counts as a match, unless the strategy leaves those out, as `role` does.",
		Page: `<p class="error">The card was declined</p>
<p class="notice">Delivery is free</p>`,
		Bad: `{
  "error": { "expect": "absent", "tries": [{ "type": "css", "css": ".error" }] }
}`,
		Good: `{
  "error": { "expect": "optional", "tries": [{ "type": "css", "css": ".error" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		for k, o := range p.outcomes() {
			if o.Index < 0 || k.Miss != keyset.Absent || p.isUnplaced(o) {
				continue
			}
			t, attempt := &k.tries[o.Index], o.Attempts[o.Index]
			f := p.reportTry(t, "is expected to be absent, but matches %s on %s", words.Count(attempt.Count, "element"), o.Page).on(o)
			for i := range attempt.Matches {
				f.show("", &attempt.Matches[i])
			}
			p.advise(f, `mend the page or the strategy; if the element may be there, expect it as "optional"`)
		}
	},
}
