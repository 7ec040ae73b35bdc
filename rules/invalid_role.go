package rules

import (
	"cmp"
	"errors"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
)

var invalidRole = &Rule{
	ID:       "invalid-role",
	Severity: Error,
	Doc: Doc{
		Summary: "The role is not an ARIA role that an element can have.",
		Why: "No element has such a role, so the strategy never matches. A tag name is not a role: an `a` is a `link`,\n" +
			"a text `input` is a `textbox`, and a `select` is a `combobox`.",
		Bad: `{
  "email": { "tries": [{ "type": "role", "role": "input", "name": "Email" }] }
}`,
		Good: `{
  "email": { "tries": [{ "type": "role", "role": "textbox", "name": "Email" }] }
}`,
	},
	kinds: written,
	check: func(p *pass) {
		for t := range p.tries() {
			err, ok := errors.AsType[*brittle.RoleError](t.Analysis.Err)
			if !ok {
				continue
			}
			role, at := err.Role.Value, err.Role.Place(0, len(err.Role.Value))
			meant := cmp.Or(roleOfWord(ascii.Lower(role)), guess.Closest(role, aria.Roles()))
			f := p.reportPart(t, at, "asks for the role %s, which is not an ARIA role", words.Quote(role))
			f.Help = guess.Ask(meant)
			f.guess(t.index, at, meant)
		}
	},
}

// roleOfWord returns the role of the tags and everyday words that people take for roles.
func roleOfWord(word string) string {
	switch word {
	case "a", "anchor", "hyperlink":
		return "link"
	case "input", "textarea", "textfield", "text", "password":
		return "textbox"
	case "select", "dropdown":
		return "combobox"
	case "h1", "h2", "h3", "h4", "h5", "h6", "title":
		return "heading"
	case "ul", "ol":
		return "list"
	case "li":
		return "listitem"
	case "tr":
		return "row"
	case "td":
		return "cell"
	case "nav":
		return "navigation"
	case "header":
		return "banner"
	case "footer":
		return "contentinfo"
	case "modal":
		return "dialog"
	case "image":
		return "img"
	case "btn", "submit":
		return "button"
	}
	return ""
}
