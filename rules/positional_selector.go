package rules

import "github.com/dgx-lint/dgx-lint/internal/locator/brittle"

var positionalSelector = &Rule{
	ID:       "positional-selector",
	Severity: Warning,
	Doc: Doc{
		Summary: "A CSS or XPath chain leans on positions or on bare wrappers.",
		Why: "A browser's \"Copy selector\" and \"Copy XPath\" write such chains. When an item is added or moved they\n" +
			"still match, but another element.\n" +
			"\n" +
			"Reported are two positions in one chain, one in a chain of three children, a position on a bare `div` or\n" +
			"`span`, three bare wrappers, and `../../..`. One deliberate position, as in `#results li:nth-child(2)`, is not.",
		Page: `<form id="checkout">
  <div>Total: 12.00</div>
  <div><button data-testid="pay">Pay now</button></div>
</form>`,
		Bad: `{
  "pay": { "tries": [{ "type": "css", "css": "#checkout > div:nth-child(2) > button" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a sturdy one that finds the same element, alone, on every page of the key.",
	},
	kinds: written,
	check: func(p *pass) {
		for t := range p.tries() {
			switch flaw := t.First(brittle.Positional); {
			case flaw == nil:
			case flaw.HasPosition:
				p.reportFlaw(t, flaw, "leans on positions, which shift when the page changes").Help = helpSturdy
			default:
				p.reportFlaw(t, flaw, "leans on bare wrappers, which come and go when the page changes").Help = helpSturdy
			}
		}
	},
}
