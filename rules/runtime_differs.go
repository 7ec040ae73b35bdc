package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var runtimeDiffers = &Rule{
	ID:       "runtime-differs",
	Severity: Warning,
	Doc: Doc{
		Summary: "The map's runtime finds another element than a browser would.",
		Why: "The key does not fail, but acts on an element that its author is unlikely to have meant, such as a `label` in the\n" +
			"place of its field, or `html` for a text. [Runtimes](../runtimes.md) lists how they differ. Where the runtime finds\n" +
			"nothing, that is a `selector-miss` with the same explanation.",
		Page:   `<form><label for="mail">Email</label> <input id="mail" name="email"> <button>Send</button></form>`,
		Config: `{ "maps": [{ "files": ["shop.json"], "runtime": "dgx" }] }`,
		Bad: `{
  "email": { "tries": [{ "type": "label", "label": "Email" }] }
}`,
		Good: `{
  "email": { "tries": [{ "type": "name", "name": "email" }] }
}`,
	},
	kinds: site.Map,
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.outcomes() {
			if o.Index < 0 || o.InBrowser == nil {
				continue
			}
			what := "another element than a browser would"
			if o.InBrowser.Nearest == nil {
				what = "an element where a browser finds none"
			}
			f := p.reportTry(&k.tries[o.Index], "finds %s on %s: %s", what, o.Page, o.InBrowser.Reason).on(o)
			f.show("the runtime finds ", o.Element())
			f.show("a browser finds ", o.InBrowser.Nearest)
			f.Help = o.InBrowser.Help
		}
	},
}
