package rules

import "github.com/dgx-lint/dgx-lint/internal/keys/site"

var lostBinding = &Rule{
	ID:       "lost-binding",
	Severity: Warning,
	Doc: Doc{
		Summary: "An edit has cut locators off from the pages of a run.",
		Why: "`dgx-bindings.json` follows a locator through a renamed file, a move and a small edit. Here locators that had\n" +
			"pages are gone and others have come, and nothing tells which is which, so a mistake in the new ones would pass.\n" +
			"Run the tests, and `dgx-lint snapshot --trace` again. A `page:` comment whose page is gone is reported too.",
		Page: `<button data-testid="pay">Pay now</button>`,
		file: "checkout.spec.ts",
		other: &exampleFile{name: "dgx-bindings.json", text: `{
  "version": 1,
  "snapshots": ["shop.html"],
  "sources": { "checkout.spec.ts": [{ "locator": "getByTestId('pay')", "pages": ["shop.html"] }] }
}`},
		Bad:  "await page.getByLabel('Card').fill('4')\nawait page.getByText('Pay later').click()",
		Good: "await page.getByLabel('Card').fill('4')\nawait page.getByTestId('pay').click()",
	},
	kinds: site.Code,
	needs: wholeFile,
}
