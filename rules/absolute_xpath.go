package rules

import "github.com/dgx-lint/dgx-lint/internal/locator/brittle"

var absoluteXPath = &Rule{
	ID:       "absolute-xpath",
	Severity: Warning,
	Doc: Doc{
		Summary: "An XPath spells out the way from the document's root.",
		Why: "Any wrapper, banner or sibling that is added along the way breaks such a path, or worse, leads it to\n" +
			"another element. The rule sees through groups, unions and `//body/div[2]`.",
		Page: `<form id="checkout">
  <button data-testid="pay">Pay now</button>
</form>`,
		Bad: `{
  "pay": { "tries": [{ "type": "xpath", "xpath": "/html/body/form/button" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a sturdy one that finds the same element, alone, on every page of the key.",
	},
	kinds: written,
	check: func(p *pass) {
		for t := range p.tries() {
			if flaw := t.First(brittle.Absolute); flaw != nil {
				p.reportFlaw(t, flaw, "uses an absolute XPath, which any change of layout breaks").Help = helpSturdy
			}
		}
	},
}

const helpSturdy = "find the element by its role and name, its label or a test id"
