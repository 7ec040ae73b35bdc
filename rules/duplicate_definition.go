package rules

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/finding"
)

var duplicateDefinition = &Rule{
	ID:       "duplicate-definition",
	Severity: Note,
	Doc: Doc{
		Summary: "Two keys are defined alike.",
		Why: `They have the same scope and the same strategies, so they always find the same element. One is often a
copy that was never edited. Keys that are bound to different pages are not reported.`,
		Bad: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "cancel": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] },
  "cancel": { "tries": [{ "type": "testId", "testId": "cancel" }] }
}`,
	},
	needs: wholeMap,
	check: func(p *pass) {
		firsts := map[string]*key{}
		for _, k := range p.keys {
			definition := p.definitionOf(k)
			if first := firsts[definition]; first == nil {
				firsts[definition] = k
			} else if definition != "" {
				fault := p.reportKey(k, "is defined just as %s is", first)
				fault.Related = []finding.Related{p.related(first.node.NameSpan(), first.String()+" is defined here")}
				fault.Help = "keep one of them, or make each find its own element"
			}
		}
	},
}

// definitionOf returns a text that is equal for keys that search alike on the
// same pages, and "" for a key with a strategy that cannot run.
func (p *pass) definitionOf(k *key) string {
	if len(k.tries) == 0 {
		return ""
	}
	parts := []string{""}
	if k.ScopeKey != nil {
		parts[0] = "in " + *k.ScopeKey
	}
	for i := range k.tries {
		if parts = append(parts, k.tries[i].search); !k.tries[i].Valid {
			return ""
		}
	}
	if p.Evidence != nil {
		for _, o := range p.Evidence.Judged[k.Definition] {
			if o.Bound {
				parts = append(parts, o.Page)
			}
		}
	}
	return strings.Join(parts, "\x00")
}
