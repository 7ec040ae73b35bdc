package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/finding"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/schema"
)

// guess offers a string in the place of a misspelt one.
func (f *draft) guess(span source.Span, meant string) {
	if meant != "" {
		f.fix = &proposal{title: "Change to " + words.Quote(meant), safety: finding.Guess, edit: jsonedit.Edit{Span: span, Text: jsondoc.Quote(meant)}}
	}
}

// rewrite offers a new query for a strategy. It is only a guess if the key would then find another element.
func (f *draft) rewrite(t *try, query string) {
	changed := *t.Strategy
	changed.Query = query
	f.fix = &proposal{
		title: "Change to " + words.Quote(query), safety: finding.Unsafe, edit: jsonedit.SetString(t.query(), query),
		replacement: &evidence.Replacement{Definition: t.key.Definition, Index: t.index, Given: &changed},
	}
}

// verifyFixes holds the fixes that replace a strategy against the pages.
func (p *pass) verifyFixes() {
	var faults []*draft
	var replacements []*evidence.Replacement
	for i := range p.faults {
		if f := &p.faults[i]; f.fix != nil && f.fix.replacement != nil {
			faults, replacements = append(faults, f), append(replacements, f.fix.replacement)
		}
	}
	if faults == nil {
		return
	}
	p.Evidence.Verify(replacements)
	editor, chosen := repair.NewMapEditor(p.Document), map[*try]*schema.Strategy{}
	for i, f := range faults {
		r := replacements[i]
		if r.Given != nil {
			if p.Evidence != nil && len(r.Verified) == 0 {
				f.fix.safety = finding.Guess
			}
			continue
		}
		t := &p.byName[r.Definition.Key].tries[r.Index]
		if chosen[t] == nil {
			chosen[t] = firstNew(t.key, r.Verified, chosen)
		}
		s := chosen[t]
		if s == nil {
			f.fix = nil
			continue
		}
		label := words.Shorten(s.String(), 120)
		f.fix.title, f.fix.edit = "Replace with "+label, editor.ReplaceStrategy(t.node, *s)
		f.Help = "use " + label + ", which finds the same element"
	}
}

// firstNew returns the first candidate that the key neither has nor is about to get.
func firstNew(k *key, candidates []schema.Strategy, chosen map[*try]*schema.Strategy) *schema.Strategy {
	var taken []string
	for i := range k.tries {
		if taken = append(taken, k.tries[i].search); chosen[&k.tries[i]] != nil {
			taken = append(taken, searchOf(chosen[&k.tries[i]], nil))
		}
	}
	for i := range candidates {
		if !slices.Contains(taken, searchOf(&candidates[i], nil)) {
			return &candidates[i]
		}
	}
	return nil
}
