package rules

import "github.com/dgx-lint/dgx-lint/internal/evidence"

var ambiguousKey = &Rule{
	ID:       "ambiguous-key",
	Severity: Warning,
	Doc: Doc{
		Summary: "The strategies of one key land on different elements.",
		Why: "One of them is wrong. If it is the winner, the key is wrong now. If it is a fallback, then on the day that\n" +
			"the winner breaks, the key acts on another element and does not fail.\n" +
			"\n" +
			"A `text` strategy that lands on the caption inside a button or link agrees with one that lands on the control.",
		Page: `<button>Cancel</button>
<button data-testid="pay">Pay now</button>`,
		Bad: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "css", "css": "button" }
  ] }
}`,
		Good: `{
  "pay": { "tries": [
    { "type": "testId", "testId": "pay" },
    { "type": "role", "role": "button", "name": "Pay now" }
  ] }
}`,
	},
	needs: elements,
	check: func(p *pass) {
		for k, o := range p.outcomes() {
			switch {
			case isHit(o):
				p.reportDisagreement(k, o)
			case o.Index >= 0 && o.Doubt != nil:
				winner := &k.tries[o.Index]
				f := p.reportKey(k, "would act by its %s on an element of %s, but %s", winner.Type, o.Page, o.Doubt.Reason).on(o)
				f.show(winner.Type+" finds ", o.Element())
				f.show("the vote finds ", o.Doubt.Nearest)
				p.advise(f, helpWrongOne)
			}
		}
	},
}

const helpWrongOne = "mend or remove the strategy that finds the wrong one"

func (p *pass) reportDisagreement(k *key, o *evidence.Outcome) {
	var f *fault
	for i, attempt := range o.Attempts {
		if attempt.Count == 0 || attempt.Agrees || attempt.Excused || attempt.Uncertain != "" {
			continue
		}
		t, winner := &k.tries[i], &k.tries[o.Index]
		if f == nil {
			f = p.reportTry(t, "finds different elements on %s with %s and with %s", o.Page, winner, t).on(o)
			f.show(winner.String()+" finds ", o.Element())
			p.advise(f, helpWrongOne)
		}
		if len(f.Related) < 10 {
			f.show(t.String()+" finds ", &attempt.Matches[0])
		}
	}
}
