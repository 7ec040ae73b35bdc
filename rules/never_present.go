package rules

import (
	"fmt"
)

var neverPresent = &Rule{
	ID:       "never-present",
	Severity: Note,
	Doc: Doc{
		Summary: "A key that may miss matches on no page, and looks misspelt.",
		Why: "A check that something is absent passes for ever if its locator has a typing mistake. The rule reports an\n" +
			"`optional` or `absent` key that no page has, if some page has an element that it nearly matches.\n" +
			"In a trace, it reports each check of absence whose locator matches on no page of the whole run.",
		Page: `<p data-testid="error-banner">The card was declined</p>`,
		Bad: `{
  "error": { "expect": "optional", "tries": [{ "type": "testId", "testId": "eror-banner" }] }
}`,
		Good: `{
  "error": { "expect": "optional", "tries": [{ "type": "testId", "testId": "error-banner" }] }
}`,
	},
	needs: pages,
	check: func(p *pass) {
		reported := map[*key]bool{}
		for k, o := range p.outcomes() {
			if !k.MayMiss() || p.Evidence.Present[k.Key] || reported[k] || !o.Clue.IsSlip && p.callOf(k) == nil {
				continue
			}
			reported[k] = true
			f := p.reportKey(k, "may miss, but matches on no page at all")
			f.page = o.Page
			f.Help = "mend it if it is misspelt, or add a page on which it matches"
			if call := p.callOf(k); call != nil {
				f.Message = fmt.Sprintf("%s matches on no page of the run, so %s cannot fail", k, call.Title)
				f.Help = "mend it if it is misspelt, or let some test see it"
			}
			if o.Clue.IsSlip {
				f.explain(o.Clue)
			}
		}
	},
}
