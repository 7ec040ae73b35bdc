package page

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Box is an element's border box in CSS pixels, in the viewport of its own frame.
// It is all zeros for an element that is not rendered.
type Box struct{ X, Y, Width, Height float64 }

// IsLive reports whether the page was read from a browser.
func (p *Page) IsLive() bool { return p.parts.Boxes != nil }

// Box returns where the browser laid an element out. A saved page has no layout.
func (p *Page) Box(n *dom.Node) (box Box, ok bool) {
	if !p.IsLive() {
		return Box{}, false
	}
	return p.parts.Boxes[n.ID], true
}

// HasBox reports whether an element is rendered with a width and a height, or with display: contents
// shows something that is. If it is rendered on a page that no browser measured, the answer is an unsure yes.
func (p *Page) HasBox(n *dom.Node) (has, sure bool) {
	if !p.aria.Rendered(n) || n.Atom == atom.Br {
		return false, true
	}
	if !p.parts.Measured || n.State&dom.Sizeless == 0 {
		return true, p.parts.Measured
	}
	if p.Styles().Of(n).Display == "contents" {
		for child := range n.Children() {
			if p.Shows(child) {
				return true, true
			}
		}
	}
	return false, true
}

// Shows reports whether styles let an element be seen, and it is not known to be of zero size.
func (p *Page) Shows(n *dom.Node) bool {
	if !p.aria.Visible(n) {
		return false
	}
	// The options of a closed select have no box of their own.
	has, _ := p.HasBox(n)
	return has || !p.aria.Rendered(n)
}
