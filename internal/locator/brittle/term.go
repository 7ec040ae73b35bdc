package brittle

import (
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Term is a text or an attribute's value that a locator asks for, and that has a number or an age in it. A page can tell whether it will last.
type Term struct {
	// Attribute is "" for the text, name or label of an element.
	Attribute, Value string
	At               call.Place

	start, end int
}

// IsProse reports whether the term is words for people to read.
func (t Term) IsProse() bool { return t.Attribute == "" || volatile.IsProse(t.Attribute) }

func (a *Analysis) term(start, end int, attribute, value string) {
	if volatile.MayChange(value) {
		a.Terms = append(a.Terms, Term{Attribute: attribute, Value: value, start: start, end: end})
	}
}

// phrases adds the words that a link asks for outside a selector.
func (a *Analysis) phrases(link *locator.Link) {
	add := func(text call.Text) {
		if volatile.MayChange(text.Value) && !text.HasHole() {
			a.Terms = append(a.Terms, Term{Value: text.Value, At: text.Place(0, len(text.Value))})
		}
	}
	inField := func(field string, value *string) {
		if value != nil && volatile.MayChange(*value) {
			add(call.InField(field, *value))
		}
	}
	for _, pattern := range link.Texts {
		if pattern.Regexp == nil && len(link.Texts) == 1 {
			add(pattern.Text)
		}
	}
	s := link.Search
	isWords := s == nil || s.Type == schema.Role || s.Type == schema.Text || s.Type == schema.Label
	switch {
	case !isWords:
	case link.Pattern != nil:
		if link.Pattern.Regexp == nil {
			add(link.Pattern.Text)
		}
	case s == nil:
	case s.Type == schema.Role:
		inField("name", s.Name)
		inField("label", s.Label)
		inField("text", s.Text)
	default:
		add(link.Query)
	}
}

// readsText reports whether an expression is the text of a node, as ., text() and normalize-space() are.
func readsText(n xpath.Node) bool {
	switch n := n.(type) {
	case *xpath.Path:
		return len(n.Steps) > 0 && n.Steps[len(n.Steps)-1].Axis != xpath.Attribute
	case *xpath.Call:
		return (n.Name == "normalize-space" || n.Name == "string") && (len(n.Args) == 0 || readsText(n.Args[0]))
	}
	return false
}
