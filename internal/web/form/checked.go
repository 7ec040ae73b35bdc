package form

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Checked is the checkedness of a checkbox or radio button, or the selectedness of an option.
func Checked(n *dom.Node) bool {
	if n.Atom == atom.Option {
		return selected(n)
	}
	switch InputType(n) {
	case "checkbox":
		return marked(n, "checked")
	case "radio":
		return marked(n, "checked") && groupOf(n).checked == n
	}
	return false
}

// marked is a control's own state, before its group or its select has a say.
func marked(n *dom.Node, attribute string) bool {
	if n.Control != nil {
		return n.Control.Checked
	}
	return n.HasAttr(attribute)
}

// Indeterminate reports whether n matches :indeterminate.
func Indeterminate(n *dom.Node) bool {
	switch InputType(n) {
	case "checkbox":
		return n.Control != nil && n.Control.Indeterminate
	case "radio":
		return groupOf(n).checked == nil
	}
	return n.Atom == atom.Progress && !n.HasAttr("value")
}

// Default reports whether n matches :default.
func Default(n *dom.Node) bool {
	switch kind := InputType(n); {
	case n.Atom == atom.Option:
		return n.HasAttr("selected")
	case kind == "checkbox" || kind == "radio":
		return n.HasAttr("checked")
	}
	return IsSubmitButton(n) && defaultButton(Owner(n)) == n
}

// defaultButton returns the first submit button of a form, which may be nil.
func defaultButton(form *dom.Node) *dom.Node {
	if form == nil {
		return nil
	}
	return dom.Derived(form.Tree, findDefaultButtons).byForm[form]
}

type defaultButtons struct{ byForm map[*dom.Node]*dom.Node }

func findDefaultButtons(tree *dom.Tree) *defaultButtons {
	byForm := map[*dom.Node]*dom.Node{}
	for _, n := range tree.Elements {
		if IsSubmitButton(n) {
			if form := Owner(n); byForm[form] == nil {
				byForm[form] = n
			}
		}
	}
	return &defaultButtons{byForm}
}

// RadioGroup returns the radio buttons that exclude each other with n, n included.
func RadioGroup(n *dom.Node) []*dom.Node { return groupOf(n).members }

type radioGroup struct {
	members []*dom.Node
	// checked is the last marked member, since each one that is parsed clears the others.
	checked  *dom.Node
	required bool
}

type radioGroups struct{ byMember map[*dom.Node]*radioGroup }

func groupOf(n *dom.Node) *radioGroup {
	if group := dom.Derived(n.Tree, findRadioGroups).byMember[n]; group != nil {
		return group
	}
	return &radioGroup{}
}

func findRadioGroups(tree *dom.Tree) *radioGroups {
	type key struct {
		form *dom.Node
		name string
	}
	byKey, byMember := map[key]*radioGroup{}, map[*dom.Node]*radioGroup{}
	for _, n := range tree.ByTag("input") {
		if InputType(n) != "radio" {
			continue
		}
		k := key{Owner(n), n.Attr("name")}
		group := byKey[k]
		if group == nil || k.name == "" {
			group = &radioGroup{}
			byKey[k] = group
		}
		group.members = append(group.members, n)
		group.required = group.required || n.HasAttr("required")
		if marked(n, "checked") {
			group.checked = n
		}
		byMember[n] = group
	}
	return &radioGroups{byMember}
}
