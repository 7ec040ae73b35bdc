package aria

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// RolesWith returns the roles that have a state: checked, pressed, selected, expanded or level. It is nil for another word.
func RolesWith(state string) []string {
	switch state {
	case "checked":
		return []string{"checkbox", "menuitemcheckbox", "menuitemradio", "option", "radio", "switch", "treeitem"}
	case "pressed":
		return []string{"button"}
	case "selected":
		return []string{"columnheader", "gridcell", "option", "row", "rowheader", "tab", "treeitem"}
	case "expanded":
		return []string{
			"application", "button", "checkbox", "columnheader", "combobox", "gridcell", "link", "listbox", "menuitem",
			"menuitemcheckbox", "menuitemradio", "row", "rowheader", "switch", "tab", "treeitem",
		}
	case "level":
		return []string{"heading", "listitem", "row", "treeitem"}
	}
	return nil
}

// State returns "true", "false", "mixed" or a level, or "" if the element does not say.
// The state is "disabled", or one that the element's role has.
func (p *Semantics) State(n *dom.Node, state string) string {
	written, isWritten := n.Lookup("aria-" + state)
	written = ascii.Lower(written)
	switch {
	case state == "disabled":
		return strconv.FormatBool(p.Disabled(n))
	case state == "level":
		return levelOf(n, written)
	case state == "selected" && n.Atom == atom.Option:
		return strconv.FormatBool(form.Checked(n))
	case state == "expanded" && n.Atom == atom.Details:
		return strconv.FormatBool(n.HasAttr("open"))
	case state == "expanded" && !isWritten:
		return ""
	case state == "checked" && n.Atom == atom.Input && n.Control != nil && n.Control.Indeterminate:
		return "mixed"
	case state == "checked" && n.Atom == atom.Input && (form.InputType(n) == "checkbox" || form.InputType(n) == "radio"):
		return strconv.FormatBool(form.Checked(n))
	case written == "mixed" && (state == "checked" || state == "pressed"):
		return written
	}
	return strconv.FormatBool(written == "true")
}

func levelOf(n *dom.Node, written string) string {
	switch n.Atom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return n.Name[len("h"):]
	default:
		level, err := strconv.ParseFloat(jstext.Trim(written), 64)
		if err != nil || level < 1 || level != float64(int(level)) {
			return "0"
		}
		return strconv.Itoa(int(level))
	}
}

// Description returns an element's accessible description, with its white space normalized.
func (p *Semantics) Description(n *dom.Node, includeHidden bool, b *budget.Budget) string {
	if !n.HasAttr("aria-describedby") {
		if own, ok := n.Lookup("aria-description"); ok {
			return jstext.Normalize(own)
		}
		return jstext.Normalize(n.Attr("title"))
	}
	c := p.takeNamer()
	defer p.release(c)
	c.out, c.budget, c.depth = c.out[:0], b, 0
	for _, describer := range labellersIn(n, n.Attr("aria-describedby")) {
		c.round++
		c.follow(describer, viaDescribedBy, walk{includeHidden: includeHidden})
		c.write(" ")
	}
	return jstext.Normalize(string(c.out))
}

// AllOfRole is ByRole without a name, and with the hidden elements.
func (p *Semantics) AllOfRole(root *dom.Node, role string) (found []*dom.Node) {
	index := p.roles()
	eachScope(root, index.hosts, func(scope *dom.Node) {
		found = append(found, scope.Below(index.members(scope.Tree, strings.ToLower(role)))...)
	})
	return found
}

// NameWithin is Name, or with includeHidden NameIfShown, for a query that asks for many.
func (p *Semantics) NameWithin(n *dom.Node, includeHidden bool, b *budget.Budget) string {
	if group := p.roles().groups[groupKey{n.Tree, p.Role(n)}]; group != nil && !includeHidden {
		if known := group.named().names[n]; known != nil {
			return known.normal
		}
	}
	return p.name(n, walk{relation: self, includeHidden: includeHidden}, b)
}

// Labelled returns the elements below root that have a label, in the order of ByLabel.
func (p *Semantics) Labelled(root *dom.Node) (found []*dom.Node, err error) {
	index := p.labelled()
	eachScope(root, index.hosts, func(scope *dom.Node) { found = append(found, scope.Below(index.elements[scope.Tree])...) })
	return found, index.err
}

// WrittenLabels is LabelTexts with the white space as it is written.
func (p *Semantics) WrittenLabels(n *dom.Node) (texts []string) {
	for _, label := range p.labelled().of[n] {
		texts = append(texts, label.written)
	}
	return texts
}

// EachScope visits root and then every open shadow root below it, in the order of Playwright's results.
func EachScope(root *dom.Node, visit func(*dom.Node)) {
	eachScope(root, *dom.Derived(root.Tree.Forest.Top(), hostsOfPage), visit)
}

type hostsByTree = map[*dom.Tree][]*dom.Node

func hostsOfPage(top *dom.Tree) *hostsByTree { return new(openHosts(top.Forest)) }
