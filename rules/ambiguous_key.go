package rules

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
	needs: pages,
	check: func(p *pass) {
		for k, o := range p.hits() {
			var fault *draft
			for i, attempt := range o.Attempts {
				if attempt.Count == 0 || attempt.Agrees {
					continue
				}
				t, winner := &k.tries[i], &k.tries[o.Index]
				if fault == nil {
					fault = p.reportTry(t, "finds different elements on %s with %s and with %s", o.Page, winner, t).on(o)
					fault.Show(winner.String()+" finds ", o.Element())
					fault.Help = "mend or remove the strategy that finds the wrong one"
				}
				if len(fault.Related) < 10 {
					fault.Show(t.String()+" finds ", &attempt.Matches[0])
				}
			}
		}
	},
}
