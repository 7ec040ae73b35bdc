package rules

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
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
	kinds: site.Map,
	needs: wholeFile,
	check: func(p *pass) {
		firsts := map[string]*key{}
		for _, k := range p.keys {
			definition := p.definitionOf(k)
			if first := firsts[definition]; first == nil {
				firsts[definition] = k
			} else if definition != "" {
				f := p.reportKey(k, "is defined just as %s is", first)
				f.Related = []Related{p.related(first.site.Whole(site.OfKey), first.String()+" is defined here")}
				f.Help = "keep one of them, or make each find its own element"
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
	if k.Definition.ScopeKey != nil {
		parts[0] = "in " + *k.Definition.ScopeKey
	}
	for _, t := range k.tries {
		if !t.Valid {
			return ""
		}
		parts = append(parts, t.search())
	}
	for _, o := range p.judged(k) {
		if o.Bound {
			parts = append(parts, o.Page)
		}
	}
	return strings.Join(parts, "\x00")
}
