package page

import "github.com/dgx-lint/dgx-lint/internal/web/dom"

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
