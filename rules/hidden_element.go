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
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.hits() {
			if o.Hider == nil || o.Refusal != "" || k.MayMiss() {
				continue
			}
			f := p.reportKey(k, "finds a hidden element on %s", o.Page).on(o)
			f.show("", o.Element())
			if o.Hider.Path != o.Element().Path {
				f.show("hidden by ", o.Hider)
			}
			p.advise(f, "it is hidden by "+o.HiddenBy+"; find the element that is shown, or save the page in a state that shows this one")
		}
	},
}
