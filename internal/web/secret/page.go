package secret

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// IsField reports whether the value of a form control must be neither shown nor saved.
func IsField(n *dom.Node) bool {
	if n.Atom != atom.Input && n.Atom != atom.Textarea {
		return false
	}
	switch ascii.Lower(n.Attr("type")) {
	case "password", "hidden":
		return true
	case "submit", "button", "reset", "checkbox", "radio":
		return false
	}
	// A password that the user chose to see is a text field.
	purpose := ascii.Lower(n.Attr("autocomplete"))
	return IsName(n.Attr("name")) || IsName(n.Attr("id")) || IsName(purpose) ||
		strings.HasSuffix(purpose, "one-time-code") || strings.HasSuffix(purpose, "cc-number") || strings.HasSuffix(purpose, "cc-csc")
}

// OnPage returns known together with the secrets that a page's own fields and
// meta elements hold. A page often repeats those in links and data attributes.
func OnPage(page *dom.Forest, known Set) *Set {
	all := known.Clone()
	for _, n := range page.Elements {
		switch name := n.Attr("name"); {
		case n.Atom == atom.Meta && IsName(name):
			all.Add(n.Attr("content"))
		// A hidden field may as well hold the id of a record, which selectors use.
		case IsField(n) && (IsName(name) || !ascii.EqualFold(n.Attr("type"), "hidden")):
			if all.Add(n.Attr("value")); n.Control != nil && n.Control.Value != nil {
				all.Add(*n.Control.Value)
			}
		}
	}
	return &all
}
