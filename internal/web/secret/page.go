package secret

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// IsField reports whether the value of a control, native or custom, must be neither shown nor saved.
func IsField(n *dom.Node) bool {
	return holdsCredential(n) || n.Atom == atom.Input && ascii.EqualFold(n.Attr("type"), "hidden")
}

// holdsCredential is IsField less the hidden fields that may as well hold the id of a record, which selectors use.
func holdsCredential(n *dom.Node) bool {
	name := n.Attr("name")
	if n.Atom != atom.Input && n.Atom != atom.Textarea && n.Atom != atom.Button && n.Atom != atom.Output && !dom.IsCustomName(n.Name) {
		return false
	}
	switch kind := ascii.Lower(n.Attr("type")); {
	case kind == "password" || n.State&dom.WasPassword != 0:
		return true
	case kind == "hidden" || n.Atom == atom.Button:
		return isFieldName(name)
	case slices.Contains([]string{"submit", "button", "reset", "checkbox", "radio"}, kind):
		return false
	}
	// A password that the user chose to see is a text field.
	purpose := ascii.Lower(n.Attr("autocomplete"))
	return isFieldName(name) || isFieldName(n.Attr("id")) || IsName(purpose) || isLabelledPassword(n) ||
		endsWithAny(purpose, "one-time-code", "cc-number", "cc-csc")
}

func isLabelledPassword(n *dom.Node) bool {
	captions := []string{n.Attr("aria-label"), n.Attr("placeholder"), n.Attr("label")}
	if around := n.Ancestor(atom.Label); around != nil {
		captions = append(captions, around.TextContent())
	}
	if id := n.Attr("id"); id != "" {
		for _, label := range n.Tree.ByAttributeValue("for", id) {
			captions = append(captions, label.TextContent())
		}
	}
	return slices.ContainsFunc(captions, func(caption string) bool {
		return endsWithAny(letters(caption), "password", "passphrase", "passcode")
	})
}

// IsValue reports whether an attribute is a secret as a whole: a field's value, a framework's copy of it, or a meta element's token.
func IsValue(owner *dom.Node, a html.Attribute) bool {
	switch {
	case owner.Atom == atom.Meta:
		return a.Key == "content" && IsName(owner.Attr("name"))
	case a.Key == "value":
		return IsField(owner)
	case strings.HasSuffix(a.Key, "value") || a.Key == "ng-reflect-model":
		return holdsCredential(owner)
	}
	// Test ids and the like often spell a test's password, "password".
	isCopy := strings.HasPrefix(a.Key, "data-") && owner.Control != nil && owner.Control.Value != nil && *owner.Control.Value == a.Val
	return isCopy && a.Val != "" && !strings.Contains(ascii.Lower(a.Val), "password") && holdsCredential(owner)
}

// A gallery may sign each of its addresses. Past this many, a signature is masked only in its own.
const mostFromAddresses = 200

// OnPage returns known together with the secrets that a page's own fields, meta elements
// and addresses hold. A page often repeats those in its text and in other attributes.
func OnPage(page *dom.Forest, known Set) *Set {
	all := known.Clone()
	addRandom := func(value string) {
		if looksRandom(value) && len(all.values) < mostFromAddresses {
			all.Add(value)
		}
	}
	for _, n := range page.Elements {
		isField := holdsCredential(n)
		if isField && n.Control != nil && n.Control.Value != nil {
			all.Add(*n.Control.Value)
		}
		if isField && n.Atom == atom.Textarea {
			all.Add(ascii.Trim(n.TextContent()))
		}
		for _, a := range n.Attrs {
			switch {
			case (isField || n.Atom == atom.Meta) && IsValue(n, a):
				all.Add(a.Val)
			case len(a.Val) < randomLength || a.Key == "class":
			case looksRandom(a.Val) && IsName(a.Key) && !isSetting(a.Key, a.Val):
				all.Add(a.Val)
			default:
				scan(a.Val, addRandom, 0)
			}
		}
	}
	return &all
}
