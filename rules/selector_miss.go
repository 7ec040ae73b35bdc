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
or lies outside the scope, in a shadow root or in a frame. Where the nearest text looks the same, it says
what differs: case, white space, a curly quote, a child element or another text node. It names a mistake that
the page shows, such as a missing dot, an attribute taken for the accessible name, or a filter that is not
relative. It shows the nearest element, and lists the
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
		type frameOnPage struct {
			frame *key
			page  string
		}
		reported := map[frameOnPage]bool{}
		for k, o := range p.outcomes() {
			if frame := (frameOnPage{k.scope, o.Page}); o.UnsavedFrame != nil && k.scope != nil && !reported[frame] {
				reported[frame] = true
				p.reportUnsavedFrame(k.scope, o)
			}
			searchedInVain := o.Index < 0 && !o.Blocked && slices.ContainsFunc(k.tries, func(t try) bool { return missed(&t, o) })
			if searchedInVain && !k.MayMiss() && !p.isUnplaced(o) {
				p.reportMiss(k, o)
			}
		}
	},
}

func (p *pass) reportUnsavedFrame(frame *key, o *evidence.Outcome) {
	problem, help := "is not saved with", "save the page with its frames, as dgx-lint snapshot does"
	if o.UnsavedFrame.Rendered != nil {
		problem, help = "did not load on", "see that the frame's address answers, and that it may be framed"
	}
	f := p.reportKey(frame, "is a frame whose document %s %s", problem, o.Page).on(o)
	f.listInner(frame)
	f.show("", o.UnsavedFrame)
	f.Help = help
}

func (p *pass) reportMiss(k *key, o *evidence.Outcome) {
	where := "on " + o.Page
	if o.Searched > 1 {
		where = fmt.Sprintf("on any of %d pages", o.Searched)
	}
	if k.scope != nil {
		where = "inside " + k.scope.String() + " " + where
	}
	f := p.reportKey(k, "matches nothing %s", where).on(o)
	var tried []string
	for i := range k.tries[:min(len(k.tries), 5)] {
		tried = append(tried, k.tries[i].String())
	}
	p.advise(f, "tried "+strings.Join(tried, ", "))
	f.explain(o.Clue)
	f.listInner(k)
}
