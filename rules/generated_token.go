package rules

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
)

var generatedToken = &Rule{
	ID:       "generated-token",
	Severity: Warning,
	Doc: Doc{
		Summary: "An id, class or attribute was chosen by a framework or a build.",
		Why: "Tokens such as `:r5:`, `css-1x2y3z` and `ember791` change with the next release, or the next load, with no\n" +
			"edit to the element. The rule knows the patterns of the common frameworks, and otherwise goes by the\n" +
			"look of a token: hashes, UUIDs, time stamps and random strings. An id that a Testing Library test spells out as its\n" +
			"own data is left alone.\n" +
			"\n" +
			"On a page it also sees ids and other values that differ from their neighbours' only by a running number, such as\n" +
			"`option-0`, `option-1` and `option-2`. One more element passes each on to the next. The number of a record, which\n" +
			"its text or link shows too, is left alone. Unless ids count from 0, a person may have numbered them, so the\n" +
			"finding is only a note.",
		Page: `<button class="css-1x2y3z">Pay now</button>`,
		Bad: `{
  "pay": { "tries": [{ "type": "css", "css": "button.css-1x2y3z" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a sturdy one that finds the same element, alone, on every page of the key.",
	},
	check: func(p *pass) {
		for t := range p.tries() {
			if flaw := t.First(brittle.Generated); flaw == nil {
				p.reportRunningNumber(t)
			} else if !p.isOwnData(t, flaw.Text) {
				p.reportFlaw(t, flaw, "relies on %s, which looks like %s", words.Quote(flaw.Text), flaw.Origin).Help = helpSturdy
			}
		}
	},
}

// isOwnData reports whether a token ends in an id that a component test has made up for what it renders.
func (p *pass) isOwnData(t *try, token string) bool {
	if t.locator.Dialect != locator.TestingLibrary {
		return false
	}
	for at, c := range token {
		id := token[at+1:]
		if strings.ContainsRune("-_:", c) && generated.ID(id) != "" && words.ContainsAny(p.File.Text.Text, `"`+id+`"`, "'"+id+"'") {
			return true
		}
	}
	return false
}

func (p *pass) reportRunningNumber(t *try) {
	for i, number := range p.numbersOf(t) {
		term, series := t.Terms[i], number.Series
		if series.Size == 0 {
			continue
		}
		f := p.reportFlaw(t, &brittle.Flaw{At: term.At}, "relies on %s, one of %d that differ only by a running number, such as %s",
			words.Quote(term.Text.Value), series.Size, words.Quote(series.Other))
		if f.Help = helpSturdy; !series.IsSure {
			f.atMost = Note
		}
		return
	}
}

// numbersOf returns what the first page on which a locator matches tells of each of its terms, or nil.
func (p *pass) numbersOf(t *try) []evidence.Number {
	for _, o := range p.judged(t.key) {
		if t.index < len(o.Attempts) && o.Attempts[t.index].Numbers != nil {
			return o.Attempts[t.index].Numbers
		}
	}
	return nil
}
