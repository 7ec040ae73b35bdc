package flow

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

func refuse(n *dom.Node, reason string) *Error { return Fail(NotActionable, "the element "+reason, n) }

// checkUsable refuses an element that a person could not act on.
func checkUsable(p *page.Page, n *dom.Node) error {
	control := controlOf(n)
	switch {
	case !isVisible(p, n):
		return refuseHidden(p, n)
	case p.Aria().Disabled(control):
		return refuse(n, "is disabled")
	case isInert(control):
		return refuse(n, "is inert")
	}
	return nil
}

func refuseHidden(p *page.Page, n *dom.Node) *Error {
	return refuse(n, "is hidden by "+diagnose.WhyHidden(p, n).By)
}

func isVisible(p *page.Page, n *dom.Node) bool {
	if p.Styles().Of(n).Display == "contents" && n.FirstChild == nil {
		return false
	}
	box, laidOut := p.Box(n)
	return p.Shows(n) && (!laidOut || box.Width > 0 && box.Height > 0 || p.Styles().Of(n).Display == "contents")
}

// isInert also holds for all that lies behind a modal dialog.
func isInert(n *dom.Node) bool {
	isModal := func(n *dom.Node) bool { return n.State&dom.Modal != 0 }
	inModal := false
	for above := n; above != nil; above = above.FlatParent() {
		if above.HasAttr("inert") {
			return true
		}
		inModal = inModal || isModal(above)
	}
	return !inModal && slices.ContainsFunc(n.Tree.Document.ByTag("dialog"), isModal)
}

// controlOf returns the control that n stands for: the button that it is in, or the one that its label is for.
func controlOf(n *dom.Node) *dom.Node {
	isField := n.Atom == atom.Input || n.Atom == atom.Textarea || n.Atom == atom.Select
	if isField || form.Editable(n) {
		return n
	}
	for above := n; above != nil; above = above.ParentElement() {
		if role := above.Attr("role"); above.Atom == atom.Button || role == "button" || role == "checkbox" || role == "radio" {
			return above
		}
	}
	if n.Atom == atom.A || n.Atom == atom.Option || n.Atom == atom.Optgroup || n.Attr("role") == "link" {
		return n
	}
	for above := n; above != nil; above = above.ParentElement() {
		if above.Atom == atom.Label {
			if control := aria.LabelledControl(above); control != nil {
				return control
			}
			break
		}
	}
	return n
}

// checkedness returns whether a checkbox, a radio button or their likes in ARIA is checked.
func checkedness(p *page.Page, n *dom.Node) (checked bool, err error) {
	if kind := form.InputType(n); kind == "checkbox" || kind == "radio" {
		return form.Checked(n), nil
	}
	switch p.Aria().Role(n) {
	case "checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio", "option", "treeitem":
		return ascii.EqualFold(n.Attr("aria-checked"), "true"), nil
	}
	return false, refuse(n, "is not a checkbox or radio button")
}
