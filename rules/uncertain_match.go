package rules

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
)

var uncertainMatch = &Rule{
	ID:       "uncertain-match",
	Severity: Note,
	Doc: Doc{
		Summary: "The answer depends on something that the saved page does not hold.",
		Why: "A plain saved page has no layout and no clock. Where a container query, `if()`, an animation or an element's\n" +
			"box decides what a locator matches, this note stands in for the finding that would have been a guess.\n" +
			"Live pages, and those that `dgx-lint snapshot` saves, hold enough to be sure.\n" +
			"\n" +
			"In a trace, it is an error if the call failed: the failure is sure, though its cause is not.",
		Page: `<style>
  main { container-type: inline-size }
  @container (width < 400px) { button { display: none } }
</style>
<main><button data-testid="pay">Pay now</button></main>`,
		Bad: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		for k, o := range p.where(func(o *evidence.Outcome) bool { return !o.Blocked || o.Key.Scope == nil }) {
			reason := uncertaintyOf(o)
			if reason == "" {
				continue
			}
			f := p.reportKey(k, "%s on %s as it is saved, but a browser may differ: %s", seenAs(o), o.Page, reason).on(o)
			f.show("", o.Element())
			p.advise(f, "for a sure answer, save the page with dgx-lint snapshot, or check it with --live")
			if p.callOf(k) != nil {
				f.Message = fmt.Sprintf("%s %s on %s, which is not sure: %s", k, seenAs(o), o.Page, reason)
				f.Help = ""
			}
		}
	},
}

// uncertaintyOf also counts a fallback that would have been reported.
func uncertaintyOf(o *evidence.Outcome) string {
	if o.Uncertain != "" {
		if o.Key.MayMiss() && o.Key.Miss != keyset.Absent {
			return ""
		}
		return o.Uncertain
	}
	for _, a := range o.Attempts {
		if a.Uncertain != "" && !a.Agrees {
			return a.Uncertain
		}
	}
	return ""
}

func seenAs(o *evidence.Outcome) string {
	if o.Index < 0 {
		return "matches nothing"
	}
	return "matches " + words.Count(o.Attempts[o.Index].Count, "element")
}
