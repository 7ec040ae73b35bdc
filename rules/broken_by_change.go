package rules

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

var brokenByChange = &Rule{
	ID:       "broken-by-change",
	Severity: Error,
	Doc: Doc{
		Summary: "A change of the application has taken away something that the locator asks for.",
		Why: "The application had the text, name, test id, id, class, attribute value or custom element at the base of the change, and\n" +
			"no longer does. The rule needs Git, and no page. It is an error where the term is now nowhere, and a warning where it left\n" +
			"the place that the locator most likely means, where a key has other strategies left, and where a check for absence can\n" +
			"no longer fail. If the change was not meant, undo it. Otherwise ask for what took the term's place.",
		other: &exampleFile{
			name:   "Checkout.jsx",
			before: `export const Checkout = () => <button>Pay now</button>`,
			text:   `export const Checkout = () => <button>Place order</button>`,
		},
		Bad: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Pay now" }] }
}`,
		Good: `{
  "pay": { "tries": [{ "type": "role", "role": "button", "name": "Place order" }] }
}`,
		Fix: "With `--unsafe-fixes`, the term is replaced by its successor where it is written, if one is clear. That may change an assertion.",
	},
	kinds: site.Map | site.Code,
	check: func(p *pass) {
		if p.Application == nil || p.Application.Change == nil || !p.Application.Change.RemovesAnything() {
			return
		}
		for _, k := range p.keys {
			losses, brokenTries := make([][]loss, len(k.tries)), 0
			for i := range k.tries {
				losses[i] = p.lossesOf(&k.tries[i])
				brokenTries += min(len(losses[i]), 1)
			}
			// A key whose first strategy holds works as it did.
			if brokenTries == 0 || losses[0] == nil && !k.Either {
				continue
			}
			for _, l := range slices.Concat(losses...) {
				p.reportLoss(l, brokenTries == len(k.tries))
			}
		}
	},
}

// loss is a term that a change has taken away.
type loss struct {
	*application.Break
	try  *try
	term locator.Term
}

func (p *pass) lossesOf(t *try) (losses []loss) {
	for _, term := range locator.Terms(t.locator) {
		if !term.IsNeeded() || t.isSample(term) {
			continue
		}
		question := application.Question{Term: term, Context: func() application.Context { return p.contextOf(t, term) }}
		if b := p.Application.Change.Breaks(question); b != nil && !p.supplies(term) && !p.isOnFreshPage(t) {
			losses = append(losses, loss{Break: b, try: t, term: term})
		}
	}
	return losses
}

// isSample reports whether a term holds the value that a map gives a parameter, which says nothing about the others.
func (t *try) isSample(term locator.Term) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(t.key.Definition.Params)), func(value string) bool { return strings.Contains(term.Text.Value, value) })
}

// isOnFreshPage reports whether a locator matches on a page that is newer than the change.
func (p *pass) isOnFreshPage(t *try) bool {
	return slices.ContainsFunc(p.judged(t.key), func(o *evidence.Outcome) bool {
		return o.Attempts[t.index].Count > 0 && p.Application.IsFresh(o.Page)
	})
}

func (p *pass) reportLoss(l loss, takesAll bool) {
	k := l.try.key
	gone := fmt.Sprintf("%s is gone since %s", describeTerm(l.term), p.Application.Base)
	if !l.IsNowhere {
		gone = fmt.Sprintf("%s has left %s since %s", describeTerm(l.term), filepath.Base(l.Changed.File.Name), p.Application.Base)
	}
	f := p.reportPart(l.try, l.term.Text.Whole(), "")
	f.Message, f.cause, f.subject = gone, &Cause{Message: gone}, f.subject+"\x00"+l.term.Text.Value
	if p.File.Kind != site.Code {
		f.Message = k.String() + ": " + gone
	}
	isAbsence := k.Miss > keyset.Passing
	if isAbsence {
		f.Message += ", so a check that it is absent can no longer fail"
	} else if !takesAll {
		f.Message += ", so the key falls back"
	}
	if isAbsence || !takesAll || !l.IsNowhere {
		f.atMost = Warning
	}
	p.showChange(f, l)
	f.Help = "ask for what the application has now, or undo the change if it was not meant"
	if l.Successor == "" {
		return
	}
	f.Help = "ask for " + words.Quote(l.Successor)
	if edit := l.edit(p.File.Kind == site.Code); edit != nil {
		f.Help += "; --fix --unsafe-fixes writes that"
		f.offer("Change to "+words.Quote(l.Successor), Unsafe, edit)
	}
}

func (p *pass) showChange(f *fault, l loss) {
	related := func(at application.Place, message string) Related {
		return Related{File: at.File.Name, Range: rangeOf(at.File, at.Span), Message: message}
	}
	changed := related(l.Changed, "it was removed here")
	switch {
	case l.IsDeleted:
		changed = Related{File: changed.File, Message: "it was in this file, which is deleted"}
	case l.Now != "":
		changed.Message = "it now reads " + words.Quote(words.Shorten(l.Now, 120))
	}
	if at := l.Message; at.File != nil {
		changed.Message += fmt.Sprintf(", through %s in %s:%d", words.Quote(l.Key), at.File.Name, at.File.Position(at.Span.Start).Line)
	}
	if f.Related = append(f.Related, changed); l.Use.File != nil {
		f.Related = append(f.Related, related(l.Use, "it is shown here, through "+words.Quote(l.Key)))
	}
	if !l.IsDeleted {
		f.cause.File, f.cause.Range = changed.File, changed.Range
	}
}

// edit writes the successor where the term is, unless it would need escapes inside a selector.
func (l loss) edit(isCode bool) *source.Edit {
	link, old := &l.try.locator.Links[l.term.Link], l.term.Text
	isName := l.term.Kind == locator.ClassTerm || l.term.Kind == locator.TagTerm
	isUnquoted := link.CSS != nil && (isName || words.ContainsAny(link.Query.Value, "#"+old.Value, "="+old.Value))
	needsEscapes := isUnquoted && css.Escape(l.Successor) != l.Successor
	// A map's own strategies hold a text as it is. In code, the site knows a string that is a whole argument.
	if isInside := !isCode && (l.try.locator.IsChain() || link.CSS != nil || link.XPath != nil); isInside && strings.ContainsAny(l.Successor, `'"\`) {
		needsEscapes = true
	}
	if needsEscapes || !old.IsInOnePlace() {
		return nil
	}
	return l.try.key.site.Rewrite(l.try.index, old.Whole(), l.Successor)
}

func describeTerm(t locator.Term) string {
	value := words.Quote(words.Shorten(strings.ReplaceAll(t.Text.Value, call.Hole, "…"), 100))
	if t.Regexp != nil {
		value = t.Regexp.String()
	}
	switch {
	case t.Kind == locator.NameTerm && t.Role != "":
		return "the " + t.Role + " " + value
	case t.Kind == locator.AttributeTerm:
		return "the " + t.Attribute + " " + value
	case t.Kind == locator.TagTerm:
		return "the element " + value
	}
	return "the " + string(t.Kind) + " " + value
}

// isBroken reports whether broken-by-change has spoken of a term.
func (p *pass) isBroken(t *try, term locator.Term) bool {
	at := t.key.site.Part(t.index, term.Text.Whole())
	return slices.ContainsFunc(p.faults, func(f *fault) bool { return f.rule == brokenByChange && f.at == at })
}
