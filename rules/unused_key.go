package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var unusedKey = &Rule{
	ID:       "unused-key",
	Severity: Note,
	Doc: Doc{
		Summary: "Neither code nor a scope names the key.",
		Why: "It is kept up for nothing. The rule reads the files that `usedBy` lists for the map. A key counts as used if any\n" +
			"string or member there is its name, or if it fits a template that is passed to the resolver.",
		Config: `{ "maps": [{ "files": ["*.json"], "usedBy": ["checkout.ts"] }] }`,
		other:  &exampleFile{name: "checkout.ts", text: `resolveSelector(map, 'pay').element.click()`},
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "coupon": { "tries": [{ "type": "testId", "testId": "coupon" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map,
	needs: wholeFile,
	check: func(p *pass) {
		for _, k := range p.keys {
			if p.File.IsUsed != nil && len(k.inner) == 0 && !p.File.IsUsed(k.Name) {
				p.reportKey(k, "is not named by any code that uses this file").Help = `remove it, or list the code that uses it under "usedBy"`
			}
		}
	},
}
