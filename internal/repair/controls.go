package repair

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// Controls returns the elements that a person can act on, in every frame and open shadow root. Those that can be seen come first.
func Controls(p *page.Page) []*dom.Node {
	var seen, unseen []*dom.Node
	listed := map[*dom.Node]bool{}
	var collect func(root *dom.Node)
	collect = func(root *dom.Node) {
		for n := range root.Composed() {
			if n.Frame != nil {
				collect(n.Frame.Root)
			}
			if !traits.IsControl(p, n) && (isPartOf(n, listed) || !isMarkedForAction(p, n)) {
				continue
			}
			listed[n] = true
			if IsSeen(p, n) {
				seen = append(seen, n)
			} else {
				// Only roles and labels reach into a shadow root, and no role finds what is hidden.
				unseen = append(unseen, outermostHost(p, n))
			}
		}
	}
	collect(p.DOM().Top().Root)
	return append(seen, slices.Compact(unseen)...)
}

// IsSeen reports whether an element is shown, and so are the frames around it.
func IsSeen(p *page.Page, n *dom.Node) bool {
	for ; n != nil; n = n.Tree.Document.Host {
		if !p.Shows(n) {
			return false
		}
	}
	return true
}

// isPartOf reports whether n only shows the text or icon of a control around it.
func isPartOf(n *dom.Node, controls map[*dom.Node]bool) bool {
	if hasHandler(n) {
		return false
	}
	for above := n.FlatParent(); above != nil; above = above.FlatParent() {
		if controls[above] {
			// An icon with a label of its own, such as the cross that closes a tab, does something else.
			return above.Atom == atom.A || above.Atom == atom.Button || hasOwnText(n) || n.Attr("title") == "" && n.Attr("aria-label") == ""
		}
	}
	return false
}

// largestControl is the most elements in a row or a card. What has more is a region that catches events for them.
const largestControl = 60

// isMarkedForAction reports whether a handler, a pointer cursor or a tabindex makes a control of a plain element.
func isMarkedForAction(p *page.Page, n *dom.Node) bool {
	if len(n.Descendants()) > largestControl || isRegion(p, n) {
		return false
	}
	isClicked := hasHandler(n) || setsPointer(p, n)
	if !isClicked && !takesFocus(n) {
		return false
	}
	inner := controlsIn(p, n)
	if n.Atom == atom.Label {
		// A label stands in for a check box that its styles hide.
		if named := n.Tree.ElementByID(n.Attr("for")); named != nil {
			inner = append(inner, named)
		}
		return !slices.ContainsFunc(inner, p.Shows)
	}
	if len(inner) == 0 {
		return isClicked || !slices.ContainsFunc(n.Descendants(), takesFocus)
	}
	hasTextOfItsOwn := len(p.Text().Of(n)) > len(p.Text().Of(inner[0]))
	return isClicked && hasTextOfItsOwn && (len(inner) == 1 || hasHandler(n) || p.Aria().Role(n) == "row")
}

// takesFocus also holds for the items of a list that takes the focus for them, and then not for the list.
func takesFocus(n *dom.Node) bool {
	if n.Atom == atom.Li && !n.HasAttr("tabindex") {
		list := n.ParentElement()
		return list != nil && (list.HasAttr("tabindex") || list.ParentElement() != nil && list.ParentElement().Attr("tabindex") == "0")
	}
	return n.HasAttr("tabindex") && !slices.ContainsFunc(n.Descendants(), func(inner *dom.Node) bool { return inner.Atom == atom.Li })
}

// isRegion holds for what takes the focus only so that it is read or scrolled.
func isRegion(p *page.Page, n *dom.Node) bool {
	switch role := p.Aria().Role(n); role {
	case "region", "tabpanel", "document", "alert", "status", "log", "menu", "menubar", "toolbar", "tablist", "list", "option", "separator":
		return true
	case "heading":
		return n.Attr("tabindex") == "-1"
	default:
		return isLandmark(role) || n.Atom == atom.Html || n.Atom == atom.Body || n.Atom == atom.Pre || n.IsFrame()
	}
}

func setsPointer(p *page.Page, n *dom.Node) bool {
	pointing, ok := p.Styles().(style.Pointing)
	return ok && pointing.SetsPointer(n)
}

// hasHandler knows the attributes of HTML, and those of the frameworks that leave theirs in the page.
func hasHandler(n *dom.Node) bool {
	for _, a := range n.Attrs {
		event, _, _ := strings.Cut(a.Key, ".")
		switch event {
		case "onclick", "ondblclick", "onmousedown", "onpointerdown", "@click", "x-on:click", "v-on:click", "ng-click", "data-ng-click", "wire:click", "phx-click":
			return true
		case "hx-get", "hx-post", "hx-put", "hx-patch", "hx-delete":
			if n.Atom != atom.Form && (!n.HasAttr("hx-trigger") || strings.Contains(n.Attr("hx-trigger"), "click")) {
				return true
			}
		case "data-action", "data-bind", "jsaction":
			if strings.Contains(a.Val, "click->") || strings.Contains(a.Val, "click:") {
				return true
			}
		}
	}
	return false
}

func controlsIn(p *page.Page, n *dom.Node) (controls []*dom.Node) {
	for inner := range n.Composed() {
		if inner != n && traits.IsControl(p, inner) {
			controls = append(controls, inner)
		}
	}
	return controls
}

// outermostHost returns the component that is nothing but a wrapper of this control, or else the control.
func outermostHost(p *page.Page, n *dom.Node) *dom.Node {
	for n.Tree.IsShadow() && len(n.Tree.Elements) <= largestControl {
		isOther := func(other *dom.Node) bool { return other != n && traits.IsControl(p, other) && !n.Contains(other) }
		if slices.ContainsFunc(n.Tree.Elements, isOther) {
			break
		}
		n = n.Tree.Host
	}
	return n
}

// IsSameControl reports whether acting on either element does the same: they are a
// component and the one control in its shadow root, or a control and the caption inside it.
func IsSameControl(p *page.Page, a, b *dom.Node) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	controlA, controlB := ControlOf(p, a), ControlOf(p, b)
	return (traits.IsControl(p, controlA) || traits.IsControl(p, controlB)) && outermostHost(p, controlA) == outermostHost(p, controlB)
}

// ControlOf returns the control whose whole text n holds, or n.
func ControlOf(p *page.Page, n *dom.Node) *dom.Node {
	text := p.Text().Of(n)
	for above := n; above != nil && text != "" && p.Text().Of(above) == text; above = above.ParentElement() {
		if traits.IsControl(p, above) {
			return above
		}
	}
	return n
}
