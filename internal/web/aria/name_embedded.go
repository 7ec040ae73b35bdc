package aria

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// embeddedValue writes the value of a control that stands inside another
// element's name, and reports whether n is one.
func (c *namer) embeddedValue(n *dom.Node, role string, labelledBy []*dom.Node, w walk) bool {
	if w.relation != descendant && w.followed&(viaLabel|viaLabelledBy) == 0 || slices.Contains(labelledBy, n) {
		return false
	}
	switch role {
	case "textbox", "searchbox":
		if n.Atom == atom.Input || n.Atom == atom.Textarea {
			return c.settle(form.Value(n))
		}
		return c.settle(n.TextContent())
	case "combobox", "listbox":
		c.chosenOptions(n, role, w)
		return true
	case "progressbar", "scrollbar", "slider", "spinbutton", "meter":
		for _, name := range [...]string{"aria-valuetext", "aria-valuenow", "value"} {
			if value, ok := n.Lookup(name); ok {
				return c.settle(value)
			}
		}
		return true
	}
	return role == "menu"
}

func (c *namer) chosenOptions(n *dom.Node, role string, w walk) {
	options := c.selectedIn(n, role)
	if len(options) == 0 && n.Atom == atom.Input {
		c.write(form.Value(n))
	}
	for i, option := range options {
		if i > 0 {
			c.write(" ")
		}
		c.element(option, w.down())
	}
}

func (c *namer) selectedIn(n *dom.Node, role string) []*dom.Node {
	if n.Atom == atom.Select {
		if selected := form.SelectedOptions(n); len(selected) > 0 {
			return selected
		}
		options := n.Below(n.Tree.ByTag("option"))
		return options[:min(len(options), 1)]
	}
	if role == "combobox" {
		lists := c.ownedWithRole(n, "listbox")
		if len(lists) == 0 {
			return nil
		}
		n = lists[0]
	}
	return slices.DeleteFunc(c.ownedWithRole(n, "option"), func(option *dom.Node) bool {
		return !ascii.EqualFold(option.Attr("aria-selected"), "true")
	})
}

// ownedWithRole searches n's descendants, then what it claims by aria-owns.
func (c *namer) ownedWithRole(n *dom.Node, role string) []*dom.Node {
	all := c.roles().members(n.Tree, role)
	found := slices.Clone(n.Below(all))
	for _, owned := range selectedByID(n, "aria-owns") {
		if !c.budget.Spend(len(owned.Below(all))) {
			break
		}
		if c.Role(owned) == role {
			found = append(found, owned)
		}
		found = append(found, owned.Below(all)...)
	}
	return found
}
