package rules

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var blockedStep = &Rule{
	ID:       "blocked-step",
	Severity: Warning,
	Doc: Doc{
		Summary: "A step of a flow, or a call in a trace, finds its element and still fails.",
		Why: "The element is hidden, disabled, inert, read-only, or the wrong kind of control, so `dgx-lint run` fails with\n" +
			"`not_actionable`. A flow with a `base_url` is not reported, since the site's scripts may make the element usable.\n" +
			"\n" +
			"In a trace, it is an error: the locator found its element, and the action or the assertion failed all the same.",
		Page: `<button disabled>Pay now</button>
<button>Keep shopping</button>`,
		Bad: `{
  "initial_path": "/shop.html",
  "steps": [{ "op": "click_button", "text": "Pay now" }]
}`,
		Good: `{
  "initial_path": "/shop.html",
  "steps": [{ "op": "click_button", "text": "Keep shopping" }]
}`,
	},
	kinds: site.Flow | site.Code,
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			if o.Refusal == "" {
				continue
			}
			f := p.reportKey(k, "cannot act on %s: %s", o.Page, o.Refusal).on(o)
			f.show("", o.Element())
			if call := p.callOf(k); call != nil {
				f.Message = fmt.Sprintf("%s %s on %s, but %s failed: %s", k, seenAs(o), o.Page, call.Title, o.Refusal)
				if o.Hider != nil && o.Hider.Path != o.Element().Path {
					f.show("hidden by ", o.Hider)
				}
			}
		}
	},
}
