package aria

import (
	"slices"
	"strings"
)

// In alphabetical order, for binary search.
var roleNames = [...]string{
	"alert", "alertdialog", "application", "article", "banner", "blockquote", "button", "caption", "cell", "checkbox",
	"code", "columnheader", "combobox", "complementary", "contentinfo", "definition", "deletion", "dialog", "directory",
	"document", "emphasis", "feed", "figure", "form", "generic", "grid", "gridcell", "group", "heading", "img",
	"insertion", "link", "list", "listbox", "listitem", "log", "main", "mark", "marquee", "math", "menu", "menubar",
	"menuitem", "menuitemcheckbox", "menuitemradio", "meter", "navigation", "none", "note", "option", "paragraph",
	"presentation", "progressbar", "radio", "radiogroup", "region", "row", "rowgroup", "rowheader", "scrollbar",
	"search", "searchbox", "separator", "slider", "spinbutton", "status", "strong", "subscript", "superscript",
	"switch", "tab", "table", "tablist", "tabpanel", "term", "textbox", "time", "timer", "toolbar", "tooltip", "tree",
	"treegrid", "treeitem",
}

// Roles returns the roles that a query can find, in alphabetical order.
func Roles() []string { return slices.Clone(roleNames[:]) }

// IsRole reports whether name, in any case, is one of Roles.
func IsRole(name string) bool {
	_, ok := slices.BinarySearch(roleNames[:], strings.ToLower(name))
	return ok
}

func isPresentational(role string) bool { return role == "none" || role == "presentation" }

// NamedFromContent reports whether elements of the role take their text as their name.
func NamedFromContent(role string) bool {
	switch role {
	case "button", "cell", "checkbox", "columnheader", "gridcell", "heading", "link", "menuitem", "menuitemcheckbox",
		"menuitemradio", "option", "radio", "row", "rowheader", "switch", "tab", "tooltip", "treeitem":
		return true
	}
	return false
}

// lendsContent reports whether the text of an element of the role counts in an ancestor's name.
func lendsContent(role string) bool {
	switch role {
	case "", "contentinfo", "list", "listitem", "none", "region", "rowgroup", "table":
		return true
	}
	return role != "generic" && isNameless(role)
}

func isNameless(role string) bool {
	switch role {
	case "definition", "mark", "term", "time":
		return true
	}
	return forbidsLabel(role)
}

// forbidsLabel reports whether aria-label and aria-labelledby are not allowed on the role.
func forbidsLabel(role string) bool {
	switch role {
	case "caption", "code", "deletion", "emphasis", "generic", "insertion", "paragraph", "presentation", "strong",
		"subscript", "superscript":
		return true
	}
	return false
}
