package rules

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/schema"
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
	check: func(p *pass) {
		for t := range p.tries() {
			if t.Type != schema.Role || t.Valid {
				continue
			}
			meant := cmp.Or(roleOfWord(ascii.Lower(t.Query)), guess.Closest(t.Query, aria.Roles()))
			fault := p.reportPart(t, t.query(), 0, len(t.Query), "asks for the role %s, which is not an ARIA role", words.Quote(t.Query))
			fault.Help = guess.Ask(meant)
			fault.guess(t.query().Span(), meant)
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
