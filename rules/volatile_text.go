package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

var volatileText = &Rule{
	ID:       "volatile-text",
	Severity: Note,
	Doc: Doc{
		Summary: "A locator asks for a date, a time, a count or an amount.",
		Why: "\"Cart (3)\" and \"Saved 9:05 AM\" change with the data and the clock, while the element stays. Ask for the words\n" +
			"that stay, with `\"exact\": false`, or for something else.\n" +
			"\n" +
			"A page tells more than the text: a number in a badge of its own is a count, and one that tells a control from\n" +
			"its neighbours, as in a pager or a list of time slots, is not reported. Names of months and ages are known in\n" +
			"English. In test source and flows only the names of controls are judged, since a search for text there is\n" +
			"often the assertion. Testing Library's are not judged: a component test brings its own data.",
		Page: `<a href="/inbox">Inbox <span class="badge">3</span></a>`,
		Bad: `{
  "inbox": { "tries": [{ "type": "role", "role": "link", "name": "Inbox 3" }] }
}`,
		Good: `{
  "inbox": { "tries": [{ "type": "role", "role": "link", "name": "Inbox", "exact": false }] }
}`,
		Fix: "With `--unsafe-fixes`, the strategy is replaced by a steady one that finds the same element, alone, on every page of the key.",
	},
	kinds: written,
	check: func(p *pass) {
		for t := range p.tries() {
			if len(t.Terms) > 0 && (p.File.Kind == site.Map || namesControl(t) && t.locator.Dialect != locator.TestingLibrary) {
				p.reportVolatileText(t)
			}
		}
	},
}

func (p *pass) reportVolatileText(t *try) {
	onPage := p.numbersOf(t)
	for i, term := range t.Terms {
		if !term.IsProse() {
			continue
		}
		parts := volatile.Parts(term.Text.Value)
		if onPage != nil {
			parts = onPage[i].Parts
		}
		if len(parts) == 0 {
			continue
		}
		first := parts[0]
		f := p.reportFlaw(t, &brittle.Flaw{At: term.At}, "asks for %s, in which %s looks like %s",
			words.Quote(term.Text.Value), words.Quote(term.Text.Value[first.Start:first.End]), first.Kind)
		f.Help = "find the element by something that stays, such as a test id"
		if steady := volatile.Steady(term.Text.Value, parts); steady != "" {
			f.Help = "ask only for the words that stay, " + words.Quote(steady) + ", as a part of the text"
		}
		return
	}
}

// namesControl reports whether a locator's only search with words is for a link, button, tab or menu item.
func namesControl(t *try) bool {
	term := t.Terms[0]
	return len(t.Terms) == 1 && term.Kind == locator.NameTerm && slices.Contains([]string{"link", "button", "tab", "menuitem"}, term.Role)
}
