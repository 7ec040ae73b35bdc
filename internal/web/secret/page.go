package secret

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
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
	case !isTyped(n):
		return false
	}
	// A password that the user chose to see is a text field, and a code may have a field for each digit.
	purpose := ascii.Lower(n.Attr("autocomplete"))
	return isFieldName(name) || isFieldName(n.Attr("id")) || IsName(purpose) || isCaptioned(n) || n.Attr("maxlength") == "1" ||
		endsWithAny(purpose, "one-time-code", "cc-number", "cc-csc")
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

// IsContent reports whether an attribute holds words or an address, where a random string is masked. Elsewhere it is an id that locators use.
func IsContent(name string) bool {
	switch name {
	case "href", "src", "srcset", "action", "formaction", "content", "title", "alt", "placeholder", "aria-label", "aria-description":
		return true
	}
	return words.ContainsAny(name, "clipboard", "copy", "tooltip") || endsWithAny(name, "url", "href", "link", "-get", "-post")
}

// OnPage returns known together with the secrets of a page.
func OnPage(page *dom.Forest, known Set) *Set {
	all := known.Clone()
	all.AddFromPage(page)
	return &all
}

// AddFromPage adds what a page's fields, text and addresses give away. A page often repeats it elsewhere.
func (s *Set) AddFromPage(page *dom.Forest) {
	r := &reader{Set: s}
	for _, tree := range page.Trees {
		if strings.HasPrefix(tree.URL, "http") {
			s.AddFromAddress(tree.URL)
		}
		for _, n := range tree.Nodes {
			holder := n.ParentOrHost()
			switch {
			case n.Kind == dom.Element:
				r.element(n)
			case n.Kind == dom.Text && holder != nil && holder.Name != "style" && holder.Name != "script":
				r.read(n.Data(), holder)
			}
		}
	}
}

// AddFromAddress adds the secret parameters of a URL, and the random strings in it.
func (s *Set) AddFromAddress(address string) {
	if strings.HasPrefix(address, "data:") {
		return
	}
	scan(address, s.addRandom, 0)
	for _, id := range Random(pathOf(address)) {
		s.addID(id)
	}
}

func (s *Set) addRandom(value string) {
	if looksRandom(value) || Tokens(value) != value {
		s.Add(value)
	}
}

func (r *reader) element(n *dom.Node) {
	if n.Atom == atom.Tr {
		r.before = "" // The last heading of a table is not that of its first cell.
	}
	isField := holdsCredential(n)
	if isField || n.Atom == atom.Textarea || n.Atom == atom.Input && isTyped(n) {
		value := valueOf(n)
		if r.read(value, n); isField && len(value) > 1 {
			r.Add(value)
		}
	}
	if isField && n.Atom == atom.Textarea {
		r.Add(ascii.Trim(n.TextContent()))
	}
	for _, a := range n.Attrs {
		switch {
		case (isField || n.Atom == atom.Meta) && IsValue(n, a) && len(a.Val) > 1:
			r.Add(a.Val)
		case len(a.Val) < shortestRandom || a.Key == "class" || a.Key == "d":
		case looksRandom(a.Val) && IsName(a.Key) && !isSetting(a.Key, a.Val):
			r.Add(a.Val)
		case IsContent(a.Key):
			r.AddFromAddress(a.Val)
		default:
			scan(a.Val, r.addRandom, 0)
		}
	}
}

// isTyped holds for an input whose value is shown as text.
func isTyped(input *dom.Node) bool {
	return !slices.Contains([]string{"hidden", "submit", "button", "reset", "checkbox", "radio"}, ascii.Lower(input.Attr("type")))
}

// Holders returns the elements whose own text or value shows a secret.
func (s *Set) Holders(page *dom.Forest) (holders []*dom.Node) {
	mask := s.Masker()
	for _, n := range page.Elements {
		shown := valueOf(n)
		for child := n.FirstChild; child != nil && n.Name != "style" && n.Name != "script"; child = child.Next {
			if child.Kind == dom.Text {
				shown += child.Data()
			}
		}
		if mask(shown) != shown || s.Has(shown) {
			holders = append(holders, n)
		}
	}
	return holders
}

func valueOf(n *dom.Node) string {
	if n.Control != nil && n.Control.Value != nil {
		return *n.Control.Value
	}
	return n.Attr("value")
}
