package rules

import "github.com/dgx-lint/dgx-lint/internal/locator/site"

var blockedStep = &Rule{
	ID:       "blocked-step",
	Severity: Warning,
	Doc: Doc{
		Summary: "A step of a flow finds its element, but cannot act on it.",
		Why: "The element is hidden, disabled, inert, read-only, or the wrong kind of control, so `dgx-lint run` fails with\n" +
			"`not_actionable`. A flow with a `base_url` is not reported, since the site's scripts may make the element usable.",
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
	kinds: site.Flow,
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			if o.Refusal != "" {
				p.reportKey(k, "cannot act on %s: %s", o.Page, o.Refusal).on(o).show("", o.Element())
			}
		}
	},
}
