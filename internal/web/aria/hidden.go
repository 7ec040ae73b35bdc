package aria

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Hidden reports whether a role query leaves the element out.
func (p *Semantics) Hidden(n *dom.Node) bool {
	return p.remember(n, factHidden, (*Semantics).computeHidden)
}

// Visible reports whether styles let the element be seen, whatever aria-hidden says. Its size is not known.
func (p *Semantics) Visible(n *dom.Node) bool {
	if host := n.Tree.Document.Host; host != nil && !p.Visible(host) {
		return false
	}
	if list := enclosingSelect(n); list != nil && p.styles.Of(n).Display != "none" {
		return p.Visible(list)
	}
	return p.Rendered(n) && p.styles.Of(n).Visibility == "visible"
}

func (p *Semantics) computeHidden(n *dom.Node) bool {
	if isNeverContent(n) {
		return true
	}
	computed := p.styles.Of(n)
	switch {
	case n.Atom == atom.Slot && n.IgnoresCase():
	case computed.Display == "contents":
		return !p.showsAChild(n)
	case n.Atom == atom.Option && n.IgnoresCase() && enclosingSelect(n) != nil:
	case computed.Visibility != "visible" || !p.Rendered(n):
		return true
	}
	return p.isExcluded(n)
}

func isNeverContent(n *dom.Node) bool {
	return n.Name == "style" || n.Name == "script" || n.Name == "noscript" || n.Name == "template"
}

func enclosingSelect(n *dom.Node) *dom.Node {
	if n.Atom != atom.Option && n.Atom != atom.Optgroup {
		return nil
	}
	return n.Ancestor(atom.Select)
}

func (p *Semantics) showsAChild(n *dom.Node) bool {
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Element && !p.Hidden(child) {
			return true
		}
		if child.Kind == dom.Text && n.State&dom.Sizeless == 0 && ascii.Trim(child.Data()) != "" && p.isLaidOut(child) {
			return true
		}
	}
	return false
}

// isExcluded reports whether n or an ancestor is aria-hidden, not displayed, or left out of every slot.
func (p *Semantics) isExcluded(n *dom.Node) bool {
	return p.remember(n, factExcluded, func(p *Semantics, n *dom.Node) bool {
		if isUnslotted(n) || p.styles.Of(n).Display == "none" || ascii.EqualFold(n.Attr("aria-hidden"), "true") {
			return true
		}
		parent := n.ParentOrHost()
		return parent != nil && p.isExcluded(parent)
	})
}

func isUnslotted(n *dom.Node) bool { return n.Parent.OpenShadow() != nil && n.Slot == nil }

// Rendered is the DOM's checkVisibility, except that it holds for display: contents too.
func (p *Semantics) Rendered(n *dom.Node) bool {
	return p.remember(n, factRendered, func(p *Semantics, n *dom.Node) bool {
		parent := n.FlatParent()
		return p.isLaidOut(n) && (parent == nil || p.Rendered(parent) && !p.skipsContent(parent, n))
	})
}

// isLaidOut reports whether an element or a text has a box when one is asked for, which skipped content has too.
func (p *Semantics) isLaidOut(n *dom.Node) bool {
	if n.Kind == dom.Text {
		parent := n.FlatParent()
		return parent != nil && p.isLaidOut(parent) && p.laysOut(parent, n)
	}
	return p.remember(n, factLaidOut, func(p *Semantics, n *dom.Node) bool {
		if display := p.styles.Of(n).Display; display == "none" || display == "" {
			return false
		}
		parent := n.FlatParent()
		if parent == nil {
			frame := n.Tree.Host
			return n.Parent.Kind == dom.Document && (frame == nil || p.isLaidOut(frame))
		}
		if inDetailsBody(parent, n) && p.styles.OfPseudo(parent, style.DetailsContent).Display == "none" {
			return false
		}
		return p.isLaidOut(parent) && p.laysOut(parent, n)
	})
}

func (p *Semantics) skipsContent(parent, child *dom.Node) bool {
	own := p.styles.Of(parent)
	return containsHidden(own) || parent.Namespace == dom.SVG && own.ContentVisibility == "hidden" ||
		inDetailsBody(parent, child) && containsHidden(p.styles.OfPseudo(parent, style.DetailsContent))
}

func inDetailsBody(parent, child *dom.Node) bool {
	return parent.Atom == atom.Details && (child.Atom != atom.Summary || child.Position().OfType > 1)
}

// containsHidden reports whether content-visibility: hidden is set on a box that it applies to.
func containsHidden(c style.Computed) bool {
	if c.ContentVisibility != "hidden" {
		return false
	}
	switch c.Display {
	case "inline", "contents", "table", "inline-table", "ruby", "ruby-text":
		return false
	}
	return c.Display == "table-cell" || !strings.HasPrefix(c.Display, "table-")
}
