package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var unknownKey = &Rule{
	ID:       "unknown-key",
	Severity: Error,
	Doc: Doc{
		Summary: "Code asks the resolver for a key that the map lacks.",
		Why: "The call fails at run time. The rule reads the files that `usedBy` lists for the map, and follows constants in\n" +
			"`resolve(map, key)`, `resolveSelector(map, key)`, `resolver.resolve(key)` and the steps of a workflow. The first counts\n" +
			"where the variable's name ends in `map` or `selectors`. A file that uses several maps may have the key in any of them.",
		Config: `{ "maps": [{ "files": ["*.json"], "usedBy": ["checkout.ts"] }] }`,
		other: &exampleFile{name: "checkout.ts", text: `resolveSelector(map, 'email').element.focus()
resolveSelector(map, 'pay').element.click()`},
		Bad: `{
  "email": { "tries": [{ "type": "label", "label": "Email" }] }
}`,
		Good: `{
  "email": { "tries": [{ "type": "label", "label": "Email" }] },
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map,
	needs: wholeFile,
}
