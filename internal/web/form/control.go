// Package form answers what a browser knows about form controls: their types,
// values, checkedness, owners and validity. State that a user or a script changed
// comes from dom.Node.Control, and all else from the markup.
package form

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// InputType is the type property of an input, and "" for any other node.
func InputType(n *dom.Node) string {
	if n.Atom != atom.Input {
		return ""
	}
	switch kind := ascii.Lower(n.Attr("type")); kind {
	case "hidden", "search", "tel", "url", "email", "password", "date", "month", "week", "time", "datetime-local",
		"number", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button":
		return kind
	}
	return "text"
}

func isText(kind string) bool {
	switch kind {
	case "text", "search", "tel", "url", "email", "password":
		return true
	}
	return false
}

func isTemporal(kind string) bool {
	switch kind {
	case "date", "month", "week", "time", "datetime-local":
		return true
	}
	return false
}

// isTyped reports whether a user types the value of such an input.
func isTyped(kind string) bool { return isText(kind) || isTemporal(kind) || kind == "number" }

// IsSubmitButton reports whether activating n submits its form.
func IsSubmitButton(n *dom.Node) bool {
	if n.Atom != atom.Button {
		kind := InputType(n)
		return kind == "submit" || kind == "image"
	}
	switch ascii.Lower(n.Attr("type")) {
	case "submit":
		return true
	case "reset", "button":
		return false
	}
	return !n.HasAttr("command") && !n.HasAttr("commandfor") && !IsSelectButton(n)
}

// IsSelectButton reports whether n is the button that opens a customizable select.
func IsSelectButton(n *dom.Node) bool {
	return n.Atom == atom.Button && n.Parent.Atom == atom.Select && n.PrevElement() == nil
}

// Owner returns the form of a control, or nil.
func Owner(n *dom.Node) *dom.Node {
	if id, ok := n.Lookup("form"); ok {
		if target := n.Tree.ElementByID(id); target != nil && target.Atom == atom.Form {
			return target
		}
		return nil
	}
	if form := n.Ancestor(atom.Form); form != nil {
		return form
	}
	forms := n.Tree.ByTag("form")
	if n.Tree.FormOwners == nil || len(forms) == 0 {
		return tableForm(n)
	}
	if owner := n.Tree.FormOwners()[n.Source]; owner != nil {
		return forms[slices.IndexFunc(forms, func(form *dom.Node) bool { return form.Source == owner })]
	}
	return nil
}

// tableForm guesses, where there is no markup to ask, the form of a control under <table><form><tr>.
// The parser leaves such a form empty, and still gives it the controls that follow.
func tableForm(n *dom.Node) *dom.Node {
	forms := n.Tree.ByTag("form")
	after, _ := slices.BinarySearchFunc(forms, n.Order, func(form *dom.Node, order int32) int { return cmp.Compare(form.Order, order) })
	if after > 0 && InTable(forms[after-1]) {
		if table := forms[after-1].Ancestor(atom.Table); table != nil && table.Contains(n) {
			return forms[after-1]
		}
	}
	return nil
}

// InTable reports whether a form stands among the rows or cells of a table.
func InTable(form *dom.Node) bool {
	switch form.Parent.Atom {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr:
		return true
	}
	return false
}

// CanBeDisabled reports whether n is an element that is either :enabled or :disabled.
func CanBeDisabled(n *dom.Node) bool {
	switch n.Atom {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Fieldset, atom.Optgroup, atom.Option:
		return true
	}
	return n.State&dom.FormAssociated != 0
}

// Disabled reports whether n matches :disabled.
func Disabled(n *dom.Node) bool {
	switch {
	case !CanBeDisabled(n):
		return false
	case n.Atom == atom.Option || n.Atom == atom.Optgroup:
		list := SelectOf(n)
		return optionDisabled(n) || list != nil && Disabled(list)
	case n.HasAttr("disabled"):
		return true
	}
	for child := n; child.Parent != nil; child = child.Parent {
		inLegend := child.Atom == atom.Legend && child.Position().OfType == 1
		if child.Parent.Atom == atom.Fieldset && child.Parent.HasAttr("disabled") && !inLegend {
			return true
		}
	}
	return false
}

// Required reports whether n must have a value.
func Required(n *dom.Node) bool {
	if !n.HasAttr("required") {
		return false
	}
	kind := InputType(n)
	return n.Atom == atom.Select || n.Atom == atom.Textarea || isTyped(kind) || kind == "checkbox" || kind == "radio" || kind == "file"
}

// Editable reports whether a user can change the text of n, as :read-write does.
func Editable(n *dom.Node) bool {
	switch {
	case n.Atom == atom.Input || n.Atom == atom.Textarea:
		return (n.Atom == atom.Textarea || isTyped(InputType(n))) && !n.HasAttr("readonly") && !Disabled(n)
	case n.Namespace != dom.HTML:
		return false
	}
	for ; n.IsElement(); n = n.Parent {
		if value, ok := n.Lookup("contenteditable"); ok && n.Namespace == dom.HTML {
			switch ascii.Lower(value) {
			case "", "true", "plaintext-only":
				return true
			case "false":
				return false
			}
		}
		if n.State&dom.DesignMode != 0 {
			return true
		}
	}
	return false
}

// PlaceholderShown reports whether n shows its placeholder in place of a value.
func PlaceholderShown(n *dom.Node) bool {
	kind := InputType(n)
	return (n.Atom == atom.Textarea || isText(kind) || kind == "number") && n.HasAttr("placeholder") && Value(n) == ""
}

// Optional reports whether n matches :optional.
func Optional(n *dom.Node) bool {
	switch n.Atom {
	case atom.Input, atom.Select, atom.Textarea, atom.Button:
		return !Required(n)
	}
	return false
}
