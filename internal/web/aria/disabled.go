package aria

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Disabled reports whether Playwright would wait for the element to be enabled.
func (p *Semantics) Disabled(n *dom.Node) bool {
	switch n.Atom {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Option, atom.Optgroup:
		if isDisabled(n) {
			return true
		}
	default:
	}
	if !takesDisabled(p.Role(n)) {
		return false
	}
	for ; n != nil; n = n.ParentOrHost() {
		if state := ascii.Lower(n.Attr("aria-disabled")); state == "true" || state == "false" {
			return state == "true"
		}
	}
	return false
}

func takesDisabled(role string) bool {
	switch role {
	case "application", "button", "checkbox", "columnheader", "combobox", "grid", "gridcell", "group", "link", "listbox",
		"menu", "menubar", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "radio", "radiogroup", "row",
		"rowheader", "scrollbar", "searchbox", "separator", "slider", "spinbutton", "switch", "tab", "tablist", "textbox",
		"toolbar", "tree", "treegrid", "treeitem":
		return true
	}
	return false
}
