package rules

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var multipleMatches = &Rule{
	ID:       "multiple-matches",
	Severity: Warning,
	Doc: Doc{
		Summary: "The winning strategy matches several elements.",
		Why: "The runtime takes the first, which is right only as long as the order of the page holds. Narrow the\n" +
			"strategy, or give the key a scope. For a key that is meant to match several, set `expect` to `many` or `first`,\n" +
			"or add the tag `multiple`.\n" +
			"\n" +
			"Where the first match is meant, as with `first()`, `cy.contains()` or Selenium's `find_element`, it is reported only if\n" +
			"that control merely contains the text, and a later one has just that text: \"Save draft\" before \"Save\".\n" +
			"\n" +
			"In a trace, it is an error if the call failed in strict mode, and a warning if an action took the first of several\n" +
			"different controls.",
		Page: `<ul>
  <li data-testid="tea">Tea <button>Remove</button></li>
  <li data-testid="jam">Jam <button>Remove</button></li>
</ul>`,
		Bad: `{
  "remove": { "tries": [{ "type": "role", "role": "button", "name": "Remove" }] }
}`,
		Good: `{
  "tea": { "tries": [{ "type": "testId", "testId": "tea" }] },
  "remove": { "scopeKey": "tea", "tries": [{ "type": "role", "role": "button", "name": "Remove" }] }
}`,
	},
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			t, attempt := &k.tries[o.Index], o.Attempts[o.Index]
			if o.Overlooked != nil && !p.isUnplaced(o) {
				f := p.reportTry(t, "takes the first control that contains its text on %s, and a later one has just that text", o.Page).on(o)
				f.show("taken: ", o.Element())
				f.show("exact: ", o.Overlooked)
				f.Help = "ask for the whole text of the one that is meant"
			}
			if attempt.Count == 1 || k.AllowsMany(o.Index) {
				continue
			}
			f := p.reportTry(t, "matches %d elements on %s", attempt.Count, o.Page).on(o)
			// In code a locator is its own name.
			if p.File.Kind != site.Code {
				f.Message += " with " + t.String()
			}
			if call := p.callOf(k); call != nil && call.Lucky {
				f.Message = fmt.Sprintf("%s passes by luck: it takes the first of %d different controls on %s", k, attempt.Count, o.Page)
			} else if call != nil && o.IsFrame {
				f.Message = fmt.Sprintf("%s matches %d frames on %s, where %s wants one", k, attempt.Count, o.Page, call.Title)
			} else if call != nil {
				f.Message = fmt.Sprintf("%s matches %d elements on %s, where %s wants one", k, attempt.Count, o.Page, call.Title)
			}
			for i := range attempt.Matches {
				f.show("", &attempt.Matches[i])
			}
			p.advise(f, `narrow the strategy or set a scopeKey; if several are meant, set "expect" to "many" or "first"`)
		}
	},
}
