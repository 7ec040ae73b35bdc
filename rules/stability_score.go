package rules

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

var stabilityScore = &Rule{
	ID:       "stability-score",
	Severity: Note,
	Doc: Doc{
		Summary: "A stated stability score is low, or far above what the strategies earn.",
		Why: "A score under the floor (`minStabilityScore`, by default 0.5) marks a key that its own author does not\n" +
			"trust. A score that is 0.5 or more above what the best strategy earns hides such a key.\n" +
			"\n" +
			"A test id earns 0.95, a label or a role with a name 0.9, an id 0.85, a name or data attribute 0.8, another\n" +
			"attribute or a bare role 0.7, text 0.65, a class 0.55, and a tag or a position 0.45. A whole class\n" +
			"attribute earns 0.35, a positional chain 0.25, a generated token 0.15, and an absolute XPath 0.1.",
		Bad: `{
  "pay": { "stabilityScore": 1, "tries": [{ "type": "css", "css": "form button" }] }
}`,
		Good: `{
  "pay": { "stabilityScore": 1, "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
	},
	kinds: site.Map,
	check: func(p *pass) {
		floor := *cmp.Or(p.Settings.MinStabilityScore, new(defaultFloor))
		for _, k := range p.keys {
			earned := 0.0
			for i := range k.tries {
				t := &k.tries[i]
				earned = max(earned, t.Score)
				// A weak fallback may well say that it is one, so a strategy has no floor.
				p.checkScore(k, i, t.StabilityScore, t.Score, 0)
			}
			p.checkScore(k, site.OfKey, k.Definition.StabilityScore, earned, floor)
		}
	},
}

const (
	defaultFloor = 0.5
	// farAbove is 0.5, less a margin for rounding.
	farAbove = 0.499
)

// checkScore judges the score that a definition or a strategy states. It earns 0 if it cannot run.
func (p *pass) checkScore(k *key, index int, stated *float64, earned, floor float64) {
	field := call.Place{Field: "stabilityScore"}
	switch {
	case stated == nil || *stated < 0 || *stated > 1:
	case *stated < floor:
		f := p.reportAt(k, k.site.Part(index, field), "states a stability score of %g, under the floor of %g", *stated, floor)
		f.Help = "give it a sturdier strategy, and raise the score"
	case earned > 0 && *stated-earned >= farAbove:
		f := p.reportAt(k, k.site.Part(index, field), "states a stability score of %g, but earns %g", *stated, earned)
		f.Help = "give it a sturdier strategy, or lower the score"
	}
}
