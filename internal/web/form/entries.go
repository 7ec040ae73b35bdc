package form

import (
	"cmp"
	"iter"

	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/bidi"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Listed returns the controls, fieldsets, outputs and objects that a form owns, in document order.
func Listed(form *dom.Node) (listed []*dom.Node) {
	for _, n := range form.Tree.Elements {
		switch n.Atom {
		case atom.Button, atom.Fieldset, atom.Input, atom.Object, atom.Output, atom.Select, atom.Textarea:
			if Owner(n) == form {
				listed = append(listed, n)
			}
		default:
		}
	}
	return listed
}

// Entries yields the names and values of new FormData(form, submitter). The submitter may be nil.
func Entries(form, submitter *dom.Node) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, n := range Listed(form) {
			for _, entry := range entriesOf(n, n == submitter) {
				if !yield(entry[0], entry[1]) {
					return
				}
			}
		}
	}
}

func entriesOf(n *dom.Node, isSubmitter bool) (entries [][2]string) {
	name, kind, value := n.Attr("name"), InputType(n), Value(n)
	isButton := n.Atom == atom.Button || kind == "submit" || kind == "image" || kind == "reset" || kind == "button"
	switch {
	case Disabled(n), isButton && !isSubmitter, (kind == "checkbox" || kind == "radio") && !Checked(n):
		return nil
	case kind == "image" && name == "":
		return [][2]string{{"x", "0"}, {"y", "0"}}
	case kind == "image":
		return [][2]string{{name + ".x", "0"}, {name + ".y", "0"}}
	case name == "", n.Atom == atom.Fieldset, n.Atom == atom.Output, n.Atom == atom.Object:
		return nil
	case n.Atom == atom.Select:
		for _, option := range SelectedOptions(n) {
			if !optionDisabled(option) {
				entries = append(entries, [2]string{name, Value(option)})
			}
		}
		return entries
	case kind == "hidden" && ascii.EqualFold(name, "_charset_"):
		return [][2]string{{name, "UTF-8"}}
	case kind == "submit" && !n.HasAttr("value"):
		value = "Submit"
	}
	entries = [][2]string{{name, value}}
	if dirname, ok := n.Lookup("dirname"); ok && (n.Atom == atom.Textarea || isText(kind) || kind == "hidden" || kind == "submit") {
		entries = append(entries, [2]string{dirname, direction(n)})
	}
	return entries
}

// direction is the value that dirname sends.
func direction(control *dom.Node) string {
	for n := control; n != nil; n = n.ParentOrHost() {
		switch dir := ascii.Lower(n.Attr("dir")); {
		case dir == "ltr" || dir == "rtl":
			return n.Attr("dir")
		case dir == "auto" && n == control:
			return cmp.Or(StrongDirection(Value(n)), "ltr")
		case dir == "auto":
			return cmp.Or(StrongDirection(n.TextContent()), "ltr")
		}
	}
	return "ltr"
}

// StrongDirection returns "ltr" or "rtl" by the first character of a text that has a direction, or "".
func StrongDirection(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		}
	}
	return ""
}
