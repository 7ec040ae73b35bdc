package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/schema"
)

// proposal is a Fix by offsets. With a replacement, it stands only once that has been verified.
type proposal struct {
	title       string
	safety      Safety
	edit        source.Edit
	replacement *evidence.Replacement
	// alternatives are what a site.Mender has proposed.
	alternatives []site.Alternative
}

// offer proposes an edit, unless it is nil.
func (f *fault) offer(title string, safety Safety, edit *source.Edit) {
	if edit != nil {
		f.fix = &proposal{title: title, safety: safety, edit: *edit}
	}
}

// guess offers a word, unless it is "", in the place of a misspelt part of one of the key's locators.
func (f *fault) guess(index int, part call.Place, meant string) {
	if meant != "" {
		f.offer("Change to "+words.Quote(meant), Guess, f.owner.site.Rewrite(index, part, meant))
	}
}

// isLiteral reports whether all of the locator is written out, so that other text can stand for it.
func (t *try) isLiteral() bool { return !t.locator.Partial && len(t.key.Definition.Params) == 0 }

// rewrite offers a new query for a strategy. It is only a guess if the key would then find another element.
func (f *fault) rewrite(t *try, query string) {
	if !t.isLiteral() {
		return
	}
	f.offer("Change to "+words.Quote(query), Unsafe, t.key.site.Rewrite(t.index, call.Place{}, query))
	if f.fix != nil {
		changed := *t.Strategy
		changed.Query = query
		f.fix.replacement = &evidence.Replacement{Key: t.key.Key, Index: t.index, Given: t.key.Runtime.Locator(compile.Strategy(&changed, nil))}
	}
}

// verifyFixes holds the fixes that replace a locator against the pages.
func (p *pass) verifyFixes() {
	var faults []*fault
	var replacements []*evidence.Replacement
	for _, f := range p.faults {
		if f.fix != nil && f.fix.replacement != nil {
			faults = append(faults, f)
			replacements = append(replacements, f.fix.replacement)
		}
	}
	if faults == nil {
		return
	}
	p.Evidence.Verify(replacements)
	chosen := map[*try]*schema.Strategy{}
	for _, f := range faults {
		r := f.fix.replacement
		switch {
		case r.Propose != nil:
			f.mend(r.Verified)
		case r.Given == nil:
			t := &f.owner.tries[r.Index]
			r.Verified = slices.DeleteFunc(r.Verified, func(l *locator.Locator) bool { return !p.keepsOrder(t, l.Strategy.Type) })
			f.replace(t, r, chosen)
		case p.Evidence != nil && len(r.Verified) == 0:
			f.fix.safety = Guess
		}
	}
}

// keepsOrder reports whether the runtime would load a strategy of that type in the place of t.
func (p *pass) keepsOrder(t *try, strategyType string) bool {
	compare, tries := p.File.Keys.Runtime.Compare, t.key.tries
	followsEarlier := t.index == 0 || compare(tries[t.index-1].Type, strategyType) <= 0
	return followsEarlier && (t.index == len(tries)-1 || compare(strategyType, tries[t.index+1].Type) <= 0)
}

// replace offers the best verified strategy that the site can write. All faults of one locator offer the same.
func (f *fault) replace(t *try, r *evidence.Replacement, chosen map[*try]*schema.Strategy) {
	if chosen[t] == nil {
		chosen[t] = firstNew(t, r, chosen)
	}
	f.fix = nil
	if s := chosen[t]; s != nil {
		label := words.Shorten(s.String(), 120)
		f.offer("Replace with "+label, Unsafe, t.key.site.Replace(t.index, s))
		f.Help = "use " + label + ", which finds the same element"
	}
}

// firstNew returns the first candidate that the key neither has nor is about to get.
func firstNew(t *try, r *evidence.Replacement, chosen map[*try]*schema.Strategy) *schema.Strategy {
	var taken []string
	for i := range t.key.tries {
		other := &t.key.tries[i]
		taken = append(taken, other.search)
		if chosen[other] != nil {
			taken = append(taken, searchOf(chosen[other], nil))
		}
	}
	for _, candidate := range r.Verified {
		s := candidate.Strategy
		if !slices.Contains(taken, searchOf(s, nil)) && t.key.site.Replace(t.index, s) != nil {
			return s
		}
	}
	return nil
}
