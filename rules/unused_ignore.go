package rules

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

var unusedIgnore = &Rule{
	ID:       "unused-ignore",
	Severity: Note,
	Doc: Doc{
		Summary: "A lint-ignore tag suppresses nothing.",
		Why: `Its finding has been mended, or the rule's id is misspelt. Left in place, it would hide the next real
finding. A tag counts as unused only if its rule could be judged: not if the rule is off, if the key has no page or
an invalid strategy, or if the rule is about an element and the key misses.`,
		Bad: `{
  "pay": { "tags": ["lint-ignore:absolute-xpath"], "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "testId", "testId": "pay" }] }
}`,
		Fix: "The tag is removed.",
	},
	needs: wholeFile,
}

func (p *pass) reportUnused(s *site.Suppression) {
	rule := p.ruleOf(s.Rule)
	if rule == nil {
		f := p.reportSuppression(s, words.Quote(s.Rule)+", which is not a rule")
		if meant := guess.Closest(s.Rule, IDs()); meant != "" {
			f.Help = guess.Ask(meant)
			f.offer("Change to "+words.Quote(meant), Guess, &source.Edit{Span: s.RuleAt, Text: meant})
		}
		return
	}
	unjudged := func(k *keyset.Key) bool { return !p.wasJudged(rule, p.keyOf(k)) }
	// A string that is in no locator here may be a part of one in another file.
	mayBeImported := len(s.Keys) == 0 && strings.ContainsAny(p.File.Text.Text[s.Covers.Start:s.Covers.End], "'\"`")
	if !p.canRun(rule) || mayBeImported || slices.ContainsFunc(s.Keys, unjudged) {
		return
	}
	f := p.reportSuppression(s, s.Rule+", which does not fire here")
	p.advise(f, "remove the tag")
	f.offer("Remove the suppression", Safe, &s.Remove)
}

func (p *pass) reportSuppression(s *site.Suppression, what string) (f *fault) {
	if len(s.Keys) == 0 {
		f = p.report(s.At, "the comment ignores %s", what)
	} else {
		f = p.reportAt(p.keyOf(s.Keys[0]), s.At, "ignores %s", what)
	}
	f.subject = s.Rule
	return f
}

// wasJudged reports whether a rule has seen all that it needs to see of a key, so that its silence counts.
func (p *pass) wasJudged(rule *Rule, k *key) bool {
	if !k.IsKnown() || slices.ContainsFunc(k.tries, func(t try) bool { return !t.Valid }) {
		return false
	}
	switch rule.needs {
	case someKeys, wholeFile:
		return true
	case livePages:
		return false // What a live page shows varies from one visit to the next.
	}
	outcomes := p.judged(k)
	inconclusive := func(o *evidence.Outcome) bool { return !p.isConclusive(rule, o) }
	return p.Evidence.Complete() && len(outcomes) > 0 && !slices.ContainsFunc(outcomes, inconclusive)
}

func (p *pass) isConclusive(rule *Rule, o *evidence.Outcome) bool {
	unsure := func(a evidence.Attempt) bool { return a.Err != nil || a.Uncertain != "" }
	missing := func(a evidence.Attempt) bool { return a.Count == 0 }
	switch {
	case o.Blocked, o.Uncertain != "", slices.ContainsFunc(o.Attempts, unsure), o.Index < 0 && p.isUnplaced(o):
		return false
	case rule.needs == pages:
		return true
	case rule == ambiguousKey:
		return !slices.ContainsFunc(o.Attempts, missing)
	case rule == sameElement:
		// The twin may be a key that misses today.
		return len(p.Evidence.Present) == len(p.keys)
	}
	return o.Index == 0
}
