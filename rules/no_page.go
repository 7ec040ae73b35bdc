package rules

var noPage = &Rule{
	ID:       "no-page",
	Severity: Note,
	Doc: Doc{
		Summary: "A map or a recording is checked against no page.",
		Why: "Only its text is judged, so a key that matches nothing passes. Save a page under the file's name, or bind\n" +
			"one in `dgx-lint.json`. The note names a saved page whose name nearly fits.",
		Page: `<button data-testid="pay">Pay now</button>`,
		file: "dgx-lint.json",
		other: &exampleFile{name: "checkout.json", text: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`},
		Bad: `{
  "maps": [{ "files": ["checkout.json"] }]
}`,
		Good: `{
  "maps": [{ "files": ["checkout.json"], "pages": [{ "snapshot": "shop.html" }] }]
}`,
	},
	needs: wholeFile,
}
