package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var unparsedSource = &Rule{
	ID:       "unparsed-source",
	Severity: Warning,
	Doc: Doc{
		Summary: "A source file does not parse.",
		Why: "None of its locators is checked, and the other files still are. If the file is in a dialect that only its\n" +
			"own tools read, or is broken on purpose, list it under `ignore`. One that is named on the command line is exit code 2 as well.",
		file: "checkout.spec.ts",
		Bad:  `await page.getByTestId('pay'.click()`,
		Good: `await page.getByTestId('pay').click()`,
	},
	kinds: site.Code,
}
