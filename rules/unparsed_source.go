package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var unparsedSource = &Rule{
	ID:       "unparsed-source",
	Severity: Note,
	Doc: Doc{
		Summary: "A source file does not parse.",
		Why: "None of its locators is checked, and the other files still are. It is only a note, since the file may be in\n" +
			"a dialect that its own tools read, or may be broken on purpose.",
		file: "checkout.spec.ts",
		Bad:  `await page.getByTestId('pay'.click()`,
		Good: `await page.getByTestId('pay').click()`,
	},
	kinds: site.Code,
}
