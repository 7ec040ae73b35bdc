package rules

var hiddenElement = &Rule{
	ID:       "hidden-element",
	Severity: Note,
	Doc: Doc{
		Summary: "The key's element is hidden.",
		Why: "A click or a fill would wait in vain. The key may have found a hidden twin, such as the copy in a mobile\n" +
			"menu, or the page was saved before the element was shown. Elements that are never shown, such as `meta`,\n" +
			"are not reported.",
		Page: `<nav class="mobile" style="display: none"><a href="/cart">Cart</a></nav>
<nav><a href="/cart">Cart</a></nav>`,
		Bad: `{
  "cart": { "tries": [{ "type": "css", "css": ".mobile a" }] }
}`,
		Good: `{
  "cart": { "tries": [{ "type": "role", "role": "link", "name": "Cart" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		for k, o := range p.hits() {
			if o.Hider == nil {
				continue
			}
			fault := p.reportKey(k, "finds a hidden element on %s", o.Page).on(o)
			if fault.Show("", o.Element()); o.Hider.Path != o.Element().Path {
				fault.Show("hidden by ", o.Hider)
			}
			fault.Help = "find the element that is shown, or save the page in a state that shows this one"
		}
	},
}
