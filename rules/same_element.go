package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var sameElement = &Rule{
	ID:       "same-element",
	Severity: Note,
	Doc: Doc{
		Summary: "Two keys find one element.",
		Why:     "Either one of them is wrong, or the element has two names, and a change to it must be made twice.",
		Page: `<button>Cancel</button>
<button data-testid="pay">Pay now</button>`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "cancel": { "tries": [{ "type": "css", "css": "button:last-of-type" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "cancel": { "tries": [{ "type": "role", "role": "button", "name": "Cancel" }] }
}`,
	},
	kinds: site.Map,
	needs: elements,
	check: func(p *pass) {
		var last *key
		for k, o := range p.hits() {
			if o.Twin == nil || k == last {
				continue
			}
			twin := p.keyOf(o.Twin)
			// Keys that are defined alike have a finding of their own.
			if alike := p.definitionOf(k); alike != "" && alike == p.definitionOf(twin) && p.level(duplicateDefinition) != Off {
				continue
			}
			last = k
			f := p.reportKey(k, "finds the same element as %s on %s", twin, o.Page)
			f.page, f.Help = o.Page, "keep one of the keys, or mend the one that is wrong"
			f.Related = []Related{p.related(twin.site.Whole(site.OfKey), twin.String()+" is defined here")}
			f.show("", o.Element())
		}
	},
}
