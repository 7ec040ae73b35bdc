package rules

var invalidSchema = &Rule{
	ID:       "schema",
	Severity: Error,
	Doc: Doc{
		Summary: "The file does not fit its schema.",
		Why: "A value has the wrong type, or a required field is missing. A strategy with such a mistake cannot run.\n" +
			"The other strategies and keys are still checked. `dgx-lint schema` prints the schema.",
		Bad: `{
  "pay": { "tries": [{ "type": "testId" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	needs: wholeFile,
}
