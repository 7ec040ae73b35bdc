package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/evidence"
)

var selectorMiss = &Rule{
	ID:       "selector-miss",
	Severity: Error,
	Doc: Doc{
		Summary: "No strategy of a key matches.",
		Why: `The key fails at run time. The finding says why where it can: the element is hidden, has another name,
or lies outside the scope, in a shadow root or in a frame. It shows the nearest element, and lists the
keys under this one, which are not reported again.

A key that is bound to pages must match on each of them, and any other key on at least one.`,
		Page: `<form id="checkout">
  <button data-testid="pay">Pay now</button>
</form>`,
		Bad: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		framesSeen := map[[2]string]bool{}
		for k, o := range p.outcomes() {
			if o.UnsavedFrame != nil && !framesSeen[[2]string{k.scope.Key, o.Page}] {
				framesSeen[[2]string{k.scope.Key, o.Page}] = true
				problem, help := "is not saved with", "save the page with its frames, as dgx-lint snapshot does"
				if o.UnsavedFrame.Rendered != nil {
					problem, help = "did not load on", "see that the frame's address answers, and that it may be framed"
				}
				fault := p.reportKey(k.scope, "is a frame whose document %s %s", problem, o.Page).on(o)
				fault.listInner(k.scope)
				fault.Show("", o.UnsavedFrame)
				fault.Help = help
			}
			if o.Index < 0 && !o.Blocked && slices.ContainsFunc(k.tries, func(t try) bool { return missed(&t, o) }) {
				p.reportMiss(k, o)
			}
		}
	},
}

func (p *pass) reportMiss(k *key, o *evidence.Outcome) {
	where := "on " + o.Page
	if !o.Bound && len(p.Evidence.Pages) > 1 {
		where = fmt.Sprintf("on any of %d pages", len(p.Evidence.Pages))
	}
	if k.scope != nil {
		where = "inside " + k.scope.String() + " " + where
	}
	fault := p.reportKey(k, "matches nothing %s", where).on(o)
	var tried []string
	for i := range k.tries[:min(len(k.tries), 5)] {
		tried = append(tried, k.tries[i].String())
	}
	fault.Help = "tried " + strings.Join(tried, ", ")
	fault.explain(o.Clue)
	fault.listInner(k)
}
