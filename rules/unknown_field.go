package rules

var unknownField = &Rule{
	ID:       "unknown-field",
	Severity: Warning,
	Doc: Doc{
		Summary: "An object has a field that the schema lacks.",
		Why: "The runtime ignores such a field. A misspelt `scopeKey` or `exact` thus changes which element a key\n" +
			"finds, and nothing says so. Free text belongs in `description` or `notes`. The same goes for an option that\n" +
			"Playwright does not have, in a `locator`.",
		Bad: `{
  "pay": { "tries": [{ "type": "text", "text": "Pay now", "exatc": true }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "text", "text": "Pay now", "exact": true }] }
}`,
	},
	needs: wholeFile,
	check: (*pass).reportIgnoredOptions,
}
