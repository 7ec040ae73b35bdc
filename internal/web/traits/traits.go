// Package traits says what a page tells of an element, with no locator.
package traits

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// TestAttributes are the attributes that teams add for tests, the commonest first.
var TestAttributes = []string{
	"data-testid", "data-test-id", "data-test", "data-qa", "data-cy", "data-e2e", "data-pw", "data-qa-id",
	"data-automation-id", "data-automationid", "data-test-selector", "data-test-subj", "data-tid", "data-hook",
}

// IsTestAttribute reports whether a name in lower case is one of TestAttributes.
func IsTestAttribute(name string) bool { return slices.Contains(TestAttributes, name) }

// IsControl reports whether an element's role or tag says that a person can act on it.
func IsControl(p *page.Page, n *dom.Node) bool {
	switch p.Aria().Role(n) {
	case "button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio", "radio",
		"searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem":
		return n.Atom != atom.Datalist
	case "option":
		return n.Atom != atom.Option
	}
	editable, ok := n.Lookup("contenteditable")
	isEditable := ok && !strings.EqualFold(editable, "false")
	return isEditable || n.Atom == atom.Summary
}
