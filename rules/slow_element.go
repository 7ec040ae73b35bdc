package rules

var slowElement = &Rule{
	ID:       "slow-element",
	Severity: Note,
	Doc: Doc{
		Summary: "The element appears only after the live page has settled.",
		Why: "It was missing when the page had loaded and stood still, and a retry found it. Code that looks only once\n" +
			"will miss it, or take a fallback's element. Wait for it there; to have dgx-lint wait for it before it\n" +
			"looks, set `waitFor` or `waitForKey`. Only a live check reports this.",
	},
	needs: livePages,
	check: func(p *pass) {
		for _, d := range p.Evidence.Slow {
			fault := p.reportKey(p.byName[d.Definition.Key], "finds its element on %s only after retries", d.Page)
			fault.Page, fault.Subject = d.Page, d.Page
			fault.Show("", d.Live.Element)
			fault.Help = "wait for the element wherever the key is used; waitForKey makes dgx-lint wait too"
		}
	},
}
