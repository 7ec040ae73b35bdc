package rules

var snapshotStale = &Rule{
	ID:       "snapshot-stale",
	Severity: Warning,
	Doc: Doc{
		Summary: "A key fares differently on the live page and on its snapshot.",
		Why: "The offline check then says something that is not true of the application. The key resolves on one and\n" +
			"misses, falls back, matches several elements or finds a hidden one on the other. Run `dgx-lint snapshot`\n" +
			"to save the page again. Only a live check of a page with both a `url` and a `snapshot` reports this.",
	},
	needs: livePages,
	check: func(p *pass) {
		for _, d := range p.Evidence.Stale {
			fault := p.reportKey(p.byName[d.Definition.Key], "%s on the live page %s, but %s on its snapshot", d.Live, d.Page, d.Other)
			fault.Page, fault.Subject = d.Page, d.Page
			fault.Show("live: ", d.Live.Element)
			fault.Show("saved: ", d.Other.Element)
			fault.Help = "save the page again with dgx-lint snapshot"
		}
	},
}
