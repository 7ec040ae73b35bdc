package css

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

func never(*dom.Node) bool { return false }

func hasState(state dom.State) func(*dom.Node) bool {
	return func(n *dom.Node) bool { return n.State&state != 0 }
}

// stateOf returns the test of a pseudo-class without arguments, or nil if Chromium has no such name.
func stateOf(name string) func(*dom.Node) bool {
	switch name {
	case "root":
		return func(n *dom.Node) bool { return n.Parent.Kind == dom.Document }
	case "empty":
		return isEmpty
	case "first-child":
		return func(n *dom.Node) bool { return n.PrevElement() == nil }
	case "last-child":
		return func(n *dom.Node) bool { return n.NextElement() == nil }
	case "only-child":
		return func(n *dom.Node) bool { return n.PrevElement() == nil && n.NextElement() == nil }
	case "first-of-type":
		return func(n *dom.Node) bool { return n.Position().OfType == 1 }
	case "last-of-type":
		return func(n *dom.Node) bool { return n.Position().OfTypeFromEnd == 1 }
	case "only-of-type":
		return func(n *dom.Node) bool { return n.Position().OfType == 1 && n.Position().OfTypeFromEnd == 1 }
	case "link", "any-link", "-webkit-any-link":
		return isLink
	case "open":
		return func(n *dom.Node) bool { return (n.Atom == atom.Details || n.Atom == atom.Dialog) && n.HasAttr("open") }
	case "defined":
		return isDefined
	case "focus", "focus-visible":
		return hasState(dom.Focus)
	case "focus-within":
		return hasState(dom.FocusWithin)
	case "modal":
		return hasState(dom.Modal)
	case "popover-open":
		return hasState(dom.PopoverOpen)
	case "target":
		return hasState(dom.Target)
	case "hover":
		return hasState(dom.Hover)
	case "user-invalid":
		return hasState(dom.UserInvalid)
	case "user-valid":
		return hasState(dom.UserValid)
	case "autofill", "-webkit-autofill":
		return hasState(dom.Autofill)
	case "fullscreen", "-webkit-full-screen":
		return hasState(dom.Fullscreen)
	// These states pass at once, belong to scroll bars and the like, or are kept from scripts.
	case "active", "active-view-transition", "corner-present", "current", "decrement", "double-button", "end",
		"future", "horizontal", "increment", "interest-source", "interest-target", "navigation-source", "no-button",
		"past", "picture-in-picture", "single-button", "start", "target-after", "target-before", "target-current",
		"unbounded", "vertical", "visited", "window-inactive", "xr-overlay",
		"-webkit-drag", "-webkit-full-page-media", "-webkit-full-screen-ancestor":
		return never
	}
	return formStateOf(name)
}

func formStateOf(name string) func(*dom.Node) bool {
	switch name {
	case "checked":
		return form.Checked
	case "default":
		return form.Default
	case "indeterminate":
		return form.Indeterminate
	case "disabled":
		return form.Disabled
	case "enabled":
		return func(n *dom.Node) bool { return form.CanBeDisabled(n) && !form.Disabled(n) }
	case "required":
		return form.Required
	case "optional":
		return form.Optional
	case "read-write":
		return form.Editable
	case "read-only":
		return func(n *dom.Node) bool { return n.Namespace == dom.HTML && !form.Editable(n) }
	case "placeholder-shown":
		return form.PlaceholderShown
	case "valid":
		return form.Valid
	case "invalid":
		return form.Invalid
	case "in-range":
		return func(n *dom.Node) bool { in, _ := form.Range(n); return in }
	case "out-of-range":
		return func(n *dom.Node) bool { _, out := form.Range(n); return out }
	}
	return nil
}

func isEmpty(n *dom.Node) bool {
	return n.FirstElement() == nil &&
		!slices.ContainsFunc(n.Tree.Nodes[n.Order:n.End], func(child *dom.Node) bool { return child.Kind == dom.Text && child.Data() != "" })
}

func isLink(n *dom.Node) bool {
	if n.Namespace == dom.SVG && n.Name == "a" {
		_, linked := n.GetAttribute("xlink:href")
		return linked || n.HasAttr("href")
	}
	return (n.Atom == atom.A || n.Atom == atom.Area) && n.HasAttr("href") || n.Atom == atom.Img && n.HasAttr("usemap")
}

// isDefined is false for a custom element, unless a script had defined it when the page was read.
func isDefined(n *dom.Node) bool {
	return n.Namespace != dom.HTML || n.State&dom.Defined != 0 || !dom.IsCustomName(n.Name) && !n.HasAttr("is")
}
