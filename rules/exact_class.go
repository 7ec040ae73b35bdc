package rules

import (
	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

var exactClass = &Rule{
	ID:       "exact-class",
	Severity: Warning,
	Doc: Doc{
		Summary: "A selector compares the whole class attribute.",
		Why: "`[class=\"a b\"]` and `@class='a b'` hold only for those classes in that order. One more class, such as a\n" +
			"state that a script sets, breaks them. Ask for the one class that says what the element is.",
		Page: `<button class="btn pay">Pay now</button>`,
		Bad: `{
  "pay": { "tries": [{ "type": "css", "css": "button[class='btn pay']" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "css", "css": "button.pay" }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a sturdy one that finds the same element, alone, on every page of the key.",
	},
	kinds: written,
	check: func(p *pass) {
		for t := range p.tries() {
			if flaw := t.First(brittle.ExactClass); flaw != nil {
				f := p.reportFlaw(t, flaw, "needs the class attribute to be exactly %s", words.Quote(flaw.Text))
				f.Help = "ask for single classes"
				if selector := steadyClasses(flaw.Text); selector != "" {
					f.Help += ", as in the selector " + selector
				}
			}
		}
	},
}

// steadyClasses returns the selector of the classes that no tool or state has added. Only a page could tell which one is enough.
func steadyClasses(attribute string) (selector string) {
	for _, class := range ascii.Fields(attribute) {
		if repair.IsSteadyClass(class) {
			selector += "." + css.Escape(class)
		}
	}
	return selector
}
