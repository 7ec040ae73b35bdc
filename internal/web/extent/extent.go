// Package extent estimates from styles and content, with no layout, whether an element has a width and a height.
package extent

import (
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// verdict says whether a size is more than zero. The greater of two is that of either, and the lesser that of both.
type verdict uint8

const (
	no verdict = iota
	unlikely
	likely
	yes
)

// unsure takes the certainty out of a verdict.
func (v verdict) unsure() verdict { return min(max(v, unlikely), likely) }

// size is the verdicts on a border box.
type size struct{ width, height verdict }

func (s size) or(other size) size {
	return size{max(s.width, other.width), max(s.height, other.height)}
}

func (s size) unsure() size { return size{s.width.unsure(), s.height.unsure()} }

// Estimator remembers its estimates for one page. It is safe to use from many goroutines.
type Estimator struct {
	styles style.Styles
	facts  *aria.Semantics

	mu       sync.Mutex
	known    map[*dom.Node]estimate
	legacies map[*dom.Node]legacy
}

type estimate struct {
	size
	// floats is the size of the floats inside that the element does not contain.
	floats size
}

// New returns the estimator of a page.
func New(styles style.Styles, facts *aria.Semantics) *Estimator {
	return &Estimator{styles: styles, facts: facts, known: map[*dom.Node]estimate{}, legacies: map[*dom.Node]legacy{}}
}

// HasArea reports whether a rendered element has a width and a height, and whether that is beyond doubt.
func (e *Estimator) HasArea(n *dom.Node) (has, sure bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	own := e.of(n)
	area := min(own.width, own.height)
	if area != no {
		area = min(area, e.handedDown(n).area)
	}
	return area >= likely, area == no || area == yes
}

func (e *Estimator) of(n *dom.Node) estimate {
	known, ok := e.known[n]
	if !ok && e.facts.Rendered(n) {
		known = e.compute(n)
		e.known[n] = known
	}
	return known
}

func (e *Estimator) compute(n *dom.Node) estimate {
	display := e.styles.Of(n).Display
	if n.Namespace == dom.SVG && n.Parent.Namespace == dom.SVG && n.Name != "foreignObject" {
		return estimate{size: e.drawing(n)}
	}
	inside, replaced := e.intrinsic(n)
	if !replaced {
		inside = e.content(n)
	}
	// The root holds its body's margins, and in quirks mode the body fills the viewport.
	spansPage := n.Atom == atom.Html || n.Atom == atom.Body && n.Tree.Quirks
	// Layout has rules of its own for these.
	if n.Namespace == dom.MathML || n.Name == "foreignObject" || e.styles.Of(n).ContentVisibility != "visible" {
		inside.size = inside.unsure()
	} else if spansPage || n.Atom == atom.Details {
		inside.size = inside.or(size{likely, likely})
	}
	switch {
	case display == "contents":
		return inside
	case display == "inline" && !replaced:
		// An inline box is as high as its font, whatever is in it.
		inside.size = size{width: max(inside.width, e.edges(n).width), height: max(inside.height, likely)}
		return inside
	case e.containsFloats(n):
		inside = estimate{size: inside.or(inside.floats)}
	}
	if !replaced {
		inside.size = inside.or(e.stretch(n))
	}
	inside.size = size{e.declared(n, "width", inside.width), e.declared(n, "height", inside.height)}.or(e.edges(n))
	return inside
}

// intrinsic returns the size of an element that the browser fills.
func (e *Estimator) intrinsic(n *dom.Node) (own estimate, replaced bool) {
	switch n.Atom {
	case atom.Input, atom.Select, atom.Textarea, atom.Iframe, atom.Video, atom.Audio, atom.Meter, atom.Progress, atom.Option:
		return estimate{size: size{yes, yes}}, true
	case atom.Canvas, atom.Embed, atom.Object:
		return estimate{size: size{likely, likely}}, true
	case atom.Noscript:
		return estimate{}, true
	case atom.Br:
		return estimate{size: size{no, yes}}, true
	case atom.Img:
		// An image that fails to load leaves nothing if its alt is empty, and otherwise an icon.
		switch alt, hasAlt := n.Lookup("alt"); {
		case alt != "":
			return estimate{size: size{yes, yes}}, true
		case hasAlt || n.Attr("src") == "":
			return estimate{size: size{unlikely, unlikely}}, true
		}
		return estimate{size: size{likely, likely}}, true
	}
	return estimate{size: size{yes, yes}}, n.Namespace == dom.SVG && n.Name == "svg"
}

// drawing estimates a part of an SVG image.
func (e *Estimator) drawing(n *dom.Node) size {
	for above := n; above.Namespace == dom.SVG && above.IsElement(); above = above.Parent {
		switch above.Name {
		case "defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "linearGradient", "radialGradient":
			return size{}
		}
	}
	switch n.Name {
	case "g", "a", "svg", "switch", "text", "tspan":
		return e.content(n).size
	}
	// A box leaves out the stroke, so an upright line has no width.
	isFlat := n.Name == "line" && (n.Attr("x1") == n.Attr("x2") || n.Attr("y1") == n.Attr("y2"))
	if isFlat || n.Attr("width") == "0" || n.Attr("height") == "0" || n.Attr("r") == "0" {
		return size{unlikely, unlikely}
	}
	return size{likely, likely}
}

// content estimates what an element's children and pseudo-elements take up in its flow.
func (e *Estimator) content(n *dom.Node) (sum estimate) {
	for _, pseudo := range []style.Pseudo{style.Before, style.After} {
		switch generated := e.styles.OfPseudo(n, pseudo); {
		case generated.Content == "none" || generated.Content == "" || generated.Display == "none":
		case generated.Content == `""` || generated.Content == `" "`:
			sum.size = sum.or(size{unlikely, unlikely})
		default:
			sum.size = sum.or(size{likely, likely})
		}
	}
	if e.styles.Of(n).Display == "list-item" {
		sum.height = max(sum.height, unlikely)
	}
	for _, child := range flatChildren(n) {
		if sum.size == (size{yes, yes}) {
			break
		}
		if child.Kind == dom.Text && ascii.Trim(child.Data()) != "" {
			sum.size = sum.or(e.text(n, child.Data()))
		} else if child.Kind == dom.Element {
			e.addChild(&sum, n, child)
		}
	}
	return sum
}

func (e *Estimator) addChild(sum *estimate, parent, child *dom.Node) {
	if !e.facts.Rendered(child) || e.isPositioned(child) {
		return
	}
	own, display := e.of(child), e.styles.Of(child).Display
	if e.value(child, "float") != "none" && !laysOutItems(e.styles.Of(parent).Display) {
		sum.floats = sum.floats.or(own.size)
		return
	}
	switch {
	case display == "inline" && own.width < likely && child.Atom != atom.Br:
		own.height = own.width // A line of empty boxes has no height.
	case isInlineBlock(display):
		own.height = max(own.height, likely)
	}
	sum.size, sum.floats = sum.or(own.size), sum.floats.or(own.floats)
}

func flatChildren(n *dom.Node) (children []*dom.Node) {
	if n.Atom == atom.Slot && len(n.Assigned()) > 0 {
		return n.Assigned()
	}
	if n.Shadow != nil {
		n = n.Shadow.Root
	}
	for child := n.FirstChild; child != nil; child = child.Next {
		children = append(children, child)
	}
	return children
}

// text estimates the text directly in an element, which a font or a line of size zero takes away.
func (e *Estimator) text(n *dom.Node, characters string) size {
	own := size{yes, yes}
	if jstext.Normalize(characters) == "" {
		own.width = likely // It may be a space without width.
	}
	if e.handedDown(n).lineHeight == no {
		own.height = unlikely
	}
	if e.handedDown(n).fontSize == no {
		own = size{unlikely, unlikely}
	}
	return own
}
