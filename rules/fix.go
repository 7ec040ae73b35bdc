package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
)

// proposal is a Fix by offsets. With a replacement, it stands only once that has been verified.
type proposal struct {
	title       string
	safety      Safety
	edit        source.Edit
	replacement *evidence.Replacement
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
	chosen := map[*try]string{}
	for _, f := range faults {
		r := f.fix.replacement
		switch {
		case r.Given == nil:
			f.replace(&f.owner.tries[r.Index], r.Verified, chosen)
		case p.Evidence != nil && len(r.Verified) == 0:
			f.fix.safety = Guess
		}
	}
}

// isBetterAs reports whether a change ends a flaw, can be written, and leaves the strategies in an order that their runtime loads.
func (t *try) isBetterAs(change locator.Change, flaw *brittle.Flaw) bool {
	isSame := func(other brittle.Flaw) bool { return other.Kind == flaw.Kind && other.Text == flaw.Text }
	endsFlaw := !slices.ContainsFunc(brittle.Analyze(change.Locator).Flaws, isSame)
	compare, tries := t.key.Runtime.Compare, t.key.tries
	followsEarlier := t.index == 0 || compare(tries[t.index-1].Type, change.Strategy.Type) <= 0
	precedesLater := t.index == len(tries)-1 || compare(change.Strategy.Type, tries[t.index+1].Type) <= 0
	return endsFlaw && followsEarlier && precedesLater && t.key.site.Replace(t.index, change) != nil
}

// replace offers the first of the changes that the key neither has nor is about to get for another strategy.
func (f *fault) replace(t *try, changes []locator.Change, chosen map[*try]string) {
	f.fix = nil
	var taken []string
	for i := range t.key.tries {
		if other := &t.key.tries[i]; other != t {
			taken = append(taken, other.search(), chosen[other])
		}
	}
	i := slices.IndexFunc(changes, func(c locator.Change) bool { return !slices.Contains(taken, searchOf(c.Strategy, nil)) })
	if i < 0 {
		return
	}
	chosen[t] = searchOf(changes[i].Strategy, nil)
	edit := t.key.site.Replace(t.index, changes[i])
	label := words.Shorten(changes[i].String(), 120)
	if isCode := edit.File != nil; isCode {
		label = edit.Text
	}
	f.offer("Replace with "+label, Unsafe, edit)
	f.Help = "use " + label + ", which finds the same element"
}
