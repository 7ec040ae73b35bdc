package form

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// SelectOf returns the select that lists an option or an optgroup, or nil.
func SelectOf(n *dom.Node) *dom.Node {
	inGroup := n.Atom == atom.Optgroup
	for n = n.Parent; n != nil; n = n.Parent {
		switch n.Atom {
		case atom.Select:
			return n
		case atom.Datalist, atom.Hr, atom.Option:
			return nil
		case atom.Optgroup:
			if inGroup {
				return nil
			}
			inGroup = true
		}
	}
	return nil
}

// Options returns the options of a select.
func Options(list *dom.Node) []*dom.Node {
	var options []*dom.Node
	for _, n := range list.Descendants() {
		if n.Atom == atom.Option && SelectOf(n) == list {
			options = append(options, n)
		}
	}
	return options
}

// SelectedOptions is the selectedOptions of a select. The slice is shared: do not change it.
func SelectedOptions(list *dom.Node) []*dom.Node {
	return dom.Derived(list.Tree, findSelections).bySelect[list]
}

type selections struct{ bySelect map[*dom.Node][]*dom.Node }

func findSelections(tree *dom.Tree) *selections {
	bySelect := map[*dom.Node][]*dom.Node{}
	for _, list := range tree.ByTag("select") {
		if list.Atom == atom.Select {
			bySelect[list] = selection(list)
		}
	}
	return &selections{bySelect}
}

func selection(list *dom.Node) []*dom.Node {
	options := Options(list)
	chosen := slices.DeleteFunc(slices.Clone(options), func(n *dom.Node) bool { return !marked(n, "selected") })
	switch {
	case list.HasAttr("multiple"):
		return chosen
	case len(chosen) > 0:
		return chosen[len(chosen)-1:]
	case IsDropDown(list):
		// An option that has a state of its own is known not to be selected.
		if i := slices.IndexFunc(options, func(n *dom.Node) bool { return !optionDisabled(n) }); i >= 0 && options[i].Control == nil {
			return options[i : i+1 : i+1]
		}
	}
	return nil
}

func selected(option *dom.Node) bool {
	list := SelectOf(option)
	if list == nil || list.HasAttr("multiple") {
		return marked(option, "selected")
	}
	return slices.Contains(SelectedOptions(list), option)
}

// IsDropDown reports whether a select keeps its options in a pop-up.
func IsDropDown(list *dom.Node) bool {
	size, _ := nonNegativeInteger(list.Attr("size"))
	return size == 1 || size == 0 && !list.HasAttr("multiple")
}

// IsListBox reports whether a select has the role listbox. With multiple and size=1 it does, and is a drop-down too.
func IsListBox(list *dom.Node) bool {
	size, ok := nonNegativeInteger(list.Attr("size"))
	return list.HasAttr("multiple") || ok && size > 1 && size <= math.MaxInt32
}

func optionDisabled(n *dom.Node) bool {
	if n.HasAttr("disabled") {
		return true
	}
	group := n.Ancestor(atom.Optgroup)
	return n.Atom == atom.Option && group != nil && group.HasAttr("disabled")
}

// OptionText is the text property of an option.
func OptionText(option *dom.Node) string {
	var text strings.Builder
	for i := option.Order; i < option.End; i++ {
		switch n := option.Tree.Nodes[i]; {
		case n.Kind == dom.Text:
			text.WriteString(n.Data())
		case n.Name == "script":
			i = n.End - 1
		}
	}
	return strings.Join(ascii.Fields(text.String()), " ")
}
