package diagnose

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Hiding is why an element is not shown.
type Hiding struct {
	// Element is the outermost one that does the hiding, which may be the hidden one.
	Element *dom.Node
	// By completes "it is hidden by".
	By string
}

// WhyHidden explains an element that the page does not show.
func WhyHidden(p *page.Page, n *dom.Node) Hiding {
	var outermost Hiding
	for at, inner := n, (*dom.Node)(nil); at != nil; at, inner = around(at), at {
		if by := removal(p, at, inner); by != "" {
			outermost = Hiding{Element: at, By: by}
		}
	}
	if outermost.Element != nil {
		return outermost
	}
	isInvisible := func(n *dom.Node) bool { return p.Styles().Of(n).Visibility != "visible" }
	for at := n; at != nil; at = at.Tree.Document.Host {
		if !isInvisible(at) {
			continue
		}
		for at.FlatParent() != nil && isInvisible(at.FlatParent()) {
			at = at.FlatParent()
		}
		return Hiding{Element: at, By: declaration(p, at, "visibility", p.Styles().Of(at).Visibility)}
	}
	for at := n; at.FlatParent() != nil; at = at.FlatParent() {
		if parent := at.FlatParent(); !p.Aria().Rendered(at) && p.Aria().Rendered(parent) {
			return Hiding{Element: parent, By: "being inside <" + parent.Name + ">, which does not show it"}
		}
	}
	return Hiding{Element: n, By: "having no size"}
}

// around leads out of slots, shadow roots and frames.
func around(n *dom.Node) *dom.Node {
	if parent := n.FlatParent(); parent != nil {
		return parent
	}
	if parent := n.ParentOrHost(); parent != nil {
		return parent
	}
	return n.Tree.Host
}

// removal says how n takes itself, or its child inner if that is not nil, out of the rendering. It returns "" if it does not.
func removal(p *page.Page, n, inner *dom.Node) string {
	computed := p.Styles().Of(n)
	switch {
	case n.Parent.Shadow != nil && n.Slot == nil:
		return "being in no slot of its parent's shadow root"
	case computed.Display == "none":
		return declaration(p, n, "display", "none")
	case inner == nil || p.Aria().Rendered(inner):
		return ""
	case n.Atom == atom.Details && !n.HasAttr("open") && inner.Atom != atom.Summary:
		return "a closed <details>"
	case computed.ContentVisibility == "hidden":
		return declaration(p, n, "content-visibility", "hidden")
	}
	return ""
}

// declaration names the rule or the attribute that gives an element a value.
func declaration(p *page.Page, n *dom.Node, property, value string) string {
	var origin style.Origin
	if explainer, ok := p.Styles().(style.Explainer); ok {
		origin = explainer.OriginOf(n, property)
	}
	written := property + ": " + value
	switch {
	case origin.Selector != "":
		return written + " in the rule " + words.Quote(p.Mask(origin.Selector))
	case origin.Inline || strings.Contains(n.Attr("style"), property+":"):
		return written + " in a style attribute"
	case property == "visibility":
		return written
	case n.HasAttr("hidden"):
		return "the hidden attribute"
	case n.Atom == atom.Dialog && !n.HasAttr("open"):
		return "a closed <dialog>"
	case n.HasAttr("popover") && n.State&dom.PopoverOpen == 0:
		return "a closed popover"
	case n.Atom == atom.Input && ascii.EqualFold(n.Attr("type"), "hidden"):
		return `type="hidden"`
	}
	return written
}

// whyLeftOut explains an element that role queries leave out.
func whyLeftOut(p *page.Page, n *dom.Node) Hiding {
	if p.Aria().Visible(n) {
		for at := n; at != nil; at = at.ParentOrHost() {
			if ascii.EqualFold(at.Attr("aria-hidden"), "true") {
				return Hiding{Element: at, By: "aria-hidden"}
			}
		}
	}
	return WhyHidden(p, n)
}

// clue completes a clue about a hidden element.
func (h Hiding) clue(about Clue) Clue {
	about.Strength = exactButHidden
	if h.Element != about.Nearest {
		about.Cause = h.Element
	}
	if page.IsStreamedSegment(h.Element) {
		about.Help = "it is in a streamed segment that a script had yet to move into place; save the page with dgx-lint snapshot"
	}
	return about
}
