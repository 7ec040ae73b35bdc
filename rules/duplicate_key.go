package rules

var duplicateKey = &Rule{
	ID:       "duplicate-key",
	Severity: Error,
	Doc: Doc{
		Summary: "A member appears twice in one object.",
		Why: `JSON parsers keep the last member of a name and drop the others without a word, so an edit to the
earlier one has no effect. This is often left over from a merge.`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "Of two members with equal values, one is removed.",
	},
	needs: wholeFile,
}
