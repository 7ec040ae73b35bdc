package rules

var slowElement = &Rule{
	ID:       "slow-element",
	Severity: Note,
	Doc: Doc{
		Summary: "The element appears only after the live page has settled.",
		Why: "It was missing when the page had loaded and stood still, and a retry found it. Code that looks only once\n" +
			"will miss it, or take a fallback's element. Wait for it there; to have dgx-lint wait for it before it\n" +
			"looks, set `waitFor` or `waitForKey`. Only a live check reports this.",
		Page: `<main id="cart"><h1>Cart</h1></main>
<script>
  setTimeout(() => cart.insertAdjacentHTML('beforeend', '<button>Pay now</button>'), 1200);
</script>`,
		Bad: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Good: `{
  "title": { "tries": [{ "type": "role", "role": "heading", "name": "Cart" }] }
}`,
	},
	needs: livePages,
	check: func(p *pass) {
		for _, d := range p.Evidence.Slow {
			f := p.reportKey(p.keyOf(d.Key), "finds its element on %s only after retries", d.Page)
			f.page, f.subject = d.Page, d.Page
			f.show("", d.Live.Element)
			f.Help = "wait for the element wherever the key is used; waitForKey makes dgx-lint wait too"
		}
	},
}
