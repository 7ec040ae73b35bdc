package rules

var syntax = &Rule{
	ID:       "syntax",
	Severity: Error,
	Doc: Doc{
		Summary: "The file is not JSON, or a YAML or .properties file does not parse.",
		Why: `The runtime cannot read the file at all. Comments and trailing commas are not JSON either; they are
reported, and the rest of the file is still checked. After any other mistake, only the keys before it
are checked, and against no page.`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" },] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "A trailing comma is removed.",
	},
}
