package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var snapshotStale = &Rule{
	ID:       "snapshot-stale",
	Severity: Warning,
	Doc: Doc{
		Summary: "A key fares differently on the live page and on its snapshot.",
		Why: "The offline check then says something that is not true of the application. The key resolves on one and\n" +
			"misses, falls back, matches several elements or finds a hidden one on the other. Run `dgx-lint snapshot`\n" +
			"to save the page again. Only a live check of a page with both a `url` and a `snapshot` reports this.",
		Page:  `<button data-testid="pay">Pay now</button>`,
		other: &exampleFile{name: "snapshot.html", text: `<button data-testid="pay">Pay</button>`},
		Bad: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map | site.Code,
	needs: livePages,
	check: func(p *pass) {
		for _, d := range p.Evidence.Stale {
			f := p.reportKey(p.keyOf(d.Key), "%s on the live page %s, but %s on its snapshot", d.Live, d.Page, d.Other)
			f.page, f.subject = d.Page, d.Page
			f.show("live: ", d.Live.Element)
			f.show("saved: ", d.Other.Element)
			f.Help = "save the page again with dgx-lint snapshot"
		}
	},
}
