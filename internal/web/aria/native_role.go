package aria

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// nativeRole is the role that an element has by its tag. Playwright goes by the name alone, in any namespace.
func nativeRole(n *dom.Node) string {
	switch n.Name {
	case "a", "area":
		return roleIf(isLink(n), "link")
	case "header":
		return roleIf(!inSection(n), "banner")
	case "footer":
		return roleIf(!inSection(n), "contentinfo")
	case "form":
		return roleIf(hasAuthorName(n), "form")
	case "section":
		return roleIf(hasAuthorName(n), "region")
	case "img":
		return imageRole(n)
	case "input":
		return inputRole(n)
	case "select":
		if form.IsListBox(n) {
			return "listbox"
		}
		return "combobox"
	case "td":
		if table := closestTable(n); table != nil && (explicitRole(table) == "grid" || explicitRole(table) == "treegrid") {
			return "gridcell"
		}
		return "cell"
	case "th":
		return headerCellRole(n)
	}
	return fixedRole(n.Name)
}

func fixedRole(tag string) string {
	switch tag {
	case "article", "blockquote", "button", "caption", "code", "dialog", "figure", "main", "mark", "math", "meter",
		"option", "search", "strong", "table", "time":
		return tag
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "heading"
	case "details", "fieldset", "optgroup":
		return "group"
	case "menu", "ol", "ul":
		return "list"
	case "tbody", "tfoot", "thead":
		return "rowgroup"
	case "dfn", "dt":
		return "term"
	case "aside":
		return "complementary"
	case "datalist":
		return "listbox"
	case "dd":
		return "definition"
	case "del":
		return "deletion"
	case "em":
		return "emphasis"
	case "hr":
		return "separator"
	case "html":
		return "document"
	case "ins":
		return "insertion"
	case "li":
		return "listitem"
	case "nav":
		return "navigation"
	case "output":
		return "status"
	case "p":
		return "paragraph"
	case "progress":
		return "progressbar"
	case "sub":
		return "subscript"
	case "sup":
		return "superscript"
	case "svg":
		return "img"
	case "textarea":
		return "textbox"
	case "tr":
		return "row"
	}
	return ""
}

func roleIf(holds bool, role string) string {
	if holds {
		return role
	}
	return ""
}

func hasAuthorName(n *dom.Node) bool { return n.HasAttr("aria-label") || n.HasAttr("aria-labelledby") }

// inSection reports whether a header or footer belongs to a part of the page, and so is no landmark.
func inSection(n *dom.Node) bool {
	for ; n != nil; n = n.ParentOrHost() {
		role, explicit := n.Lookup("role")
		if !explicit {
			role = fixedRole(n.Name)
		}
		switch role {
		case "article", "complementary", "main", "navigation", "region":
			return true
		}
		if !explicit && n.Atom == atom.Section {
			return true
		}
	}
	return false
}

func imageRole(n *dom.Node) string {
	if alt, ok := n.Lookup("alt"); ok && alt == "" && n.Attr("title") == "" && !hasGlobalState(n, "") && !hasTabIndex(n) {
		return "presentation"
	}
	return "img"
}

func inputRole(n *dom.Node) string {
	switch kind := form.InputType(n); kind {
	case "hidden":
		return ""
	case "button", "file", "image", "reset", "submit":
		return "button"
	case "checkbox", "radio":
		return kind
	case "number":
		return "spinbutton"
	case "range":
		return "slider"
	case "email", "search", "tel", "text", "url":
		if lists := selectedByID(n, "list"); len(lists) > 0 && lists[0].Atom == atom.Datalist {
			return "combobox"
		}
		if kind == "search" {
			return "searchbox"
		}
	}
	return "textbox"
}

func closestTable(n *dom.Node) *dom.Node {
	for n != nil && n.Atom != atom.Table {
		n = n.ParentOrHost()
	}
	return n
}

func headerCellRole(n *dom.Node) string {
	switch n.Attr("scope") {
	case "col", "colgroup":
		return "columnheader"
	case "row", "rowgroup":
		return "rowheader"
	}
	before, after := n.PrevElement(), n.NextElement()
	if hasData(before) || hasData(after) {
		return "rowheader"
	}
	if before == nil && after == nil && n.Parent.Atom == atom.Tr {
		if table := closestTable(n); table != nil && !hasSeveralRows(table) {
			return ""
		}
	}
	return "columnheader"
}

func hasData(cell *dom.Node) bool {
	return cell != nil && cell.Atom == atom.Td && (cell.FirstElement() != nil || !jstext.IsBlank(cell.TextContent()))
}

func hasSeveralRows(table *dom.Node) bool {
	rows := 0
	for _, row := range table.Below(table.Tree.ByTag("tr")) {
		if row.Parent == table || row.Parent.Parent == table && isRowGroup(row.Parent.Atom) {
			if rows++; rows > 1 {
				return true
			}
		}
	}
	return false
}

// labellers returns the elements that aria-labelledby lists. Chromium also takes it with one l.
func labellers(n *dom.Node) []*dom.Node {
	if set := n.LabelledBy(); set != nil {
		return set
	}
	ids, ok := n.Lookup("aria-labelledby")
	if !ok {
		ids = n.Attr("aria-labeledby")
	}
	return labellersIn(n, ids)
}

// labellersIn returns the elements of n's tree that a list of ids names.
func labellersIn(n *dom.Node, ids string) []*dom.Node {
	var found []*dom.Node
	for id, rest := ascii.Cut(ids); id != ""; id, rest = ascii.Cut(rest) {
		if target := n.Tree.ElementByID(id); target != nil {
			found = append(found, target)
		}
	}
	return found
}

// selectedByID returns the elements that an attribute lists. Playwright finds them by #id, which in quirks mode ignores case.
func selectedByID(n *dom.Node, attribute string) []*dom.Node {
	var found []*dom.Node
	for id, rest := ascii.Cut(n.Attr(attribute)); id != ""; id, rest = ascii.Cut(rest) {
		if targets := n.Tree.ByIDSelector(id); len(targets) > 0 {
			found = append(found, targets[0])
		}
	}
	return found
}
