package extent

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func (e *Estimator) value(n *dom.Node, name string) string {
	if sizer, ok := e.styles.(style.Sizer); ok {
		return sizer.Declared(n, name)
	}
	if name == "float" {
		return "none"
	}
	return ""
}

// length judges one length. It is not given if it is a keyword such as auto.
func length(text string) (v verdict, given bool) {
	if text == "" {
		return no, false
	}
	switch t := (&token.Scanner{Text: text}).NextSolid(); {
	case t.Kind == token.Function:
		return likely, true
	case t.Kind != token.Number && t.Kind != token.Dimension && t.Kind != token.Percentage:
		return no, false
	case t.Number <= 0:
		return no, true
	case t.Kind == token.Percentage:
		return likely, true
	}
	return yes, true
}

// legacy is what an element hands down to all that is in it.
type legacy struct{ fontSize, lineHeight, area verdict }

func (e *Estimator) handedDown(n *dom.Node) legacy {
	if n == nil {
		return legacy{fontSize: yes, lineHeight: yes, area: yes}
	}
	own, known := e.legacies[n]
	if known {
		return own
	}
	own = e.handedDown(n.FlatParent())
	own.area = min(own.area, e.leftBy(n))
	if v, given := length(e.value(n, "font-size")); given {
		own.fontSize = v
	}
	if v, given := length(e.value(n, "line-height")); given {
		own.lineHeight = v
	}
	e.legacies[n] = own
	return own
}

// declared applies the width or the height, with its least and greatest, to what the content gives.
func (e *Estimator) declared(n *dom.Node, axis string, content verdict) verdict {
	text := e.value(n, axis)
	if text == "" && (n.Atom == atom.Img || n.IsFrame() || n.Atom == atom.Canvas || n.Name == "svg") {
		text = n.Attr(axis)
	}
	own, given := length(text)
	switch isTable := strings.Contains(e.styles.Of(n).Display, "table"); {
	case !given:
		own = content
	case isTable:
		own = max(own, content) // A table grows to hold its content.
	case own == likely && axis == "height" && strings.HasSuffix(text, "%") && !e.isPositioned(n):
		own = max(content, unlikely)
	case own == likely:
		own = max(own, content)
	case own == no && e.isItem(n):
		own = min(content, likely) // It may grow.
	case n.Atom == atom.Img && n.Attr("alt") == "":
		own = min(own, likely)
	}
	if most, given := length(e.value(n, "max-"+axis)); given && most == no {
		own = no
	}
	least, _ := length(e.value(n, "min-"+axis))
	if axis == "height" && e.value(n, "aspect-ratio") != "" {
		least = max(least, likely)
	}
	return max(own, least)
}

// edges estimates what padding and borders add.
func (e *Estimator) edges(n *dom.Node) (own size) {
	sides := strings.Fields(e.value(n, "padding"))
	var vertical, horizontal string
	if len(sides) > 0 {
		vertical, horizontal = sides[0], sides[min(1, len(sides)-1)]
	}
	own.height = e.greatest(n, vertical, "padding-top", "padding-bottom", "padding-block")
	own.width = e.greatest(n, horizontal, "padding-left", "padding-right", "padding-inline")
	all := hasBorder(cmp.Or(e.value(n, "border-width"), e.value(n, "border")))
	if all || hasBorder(e.value(n, "border-top")) || hasBorder(e.value(n, "border-bottom")) {
		own.height = max(own.height, likely)
	}
	if all {
		own.width = max(own.width, likely)
	}
	switch n.Atom {
	case atom.Button, atom.Hr, atom.Td, atom.Th, atom.Fieldset, atom.Input, atom.Textarea, atom.Iframe:
		// The browser's own style sheet gives them edges.
		if len(sides) == 0 && e.value(n, "border") == "" || n.Atom == atom.Td || n.Atom == atom.Th || n.Atom == atom.Hr {
			return own.or(size{likely, likely})
		}
		return own.or(size{unlikely, unlikely})
	default:
		return own
	}
}

// greatest is never sure of a padding, since a shorthand may have overridden a longhand, or the other way round.
func (e *Estimator) greatest(n *dom.Node, shorthand string, longhands ...string) verdict {
	most, _ := length(shorthand)
	for _, name := range longhands {
		v, _ := length(e.value(n, name))
		most = max(most, v)
	}
	return min(most, likely)
}

func hasBorder(text string) bool {
	v, given := length(text)
	return given && v != no || !given && strings.Contains(text, "solid")
}

// stretch estimates what a box gets from its container.
func (e *Estimator) stretch(n *dom.Node) size {
	display := e.styles.Of(n).Display
	switch {
	case e.isPositioned(n):
		_, hasTop := length(e.value(n, "top"))
		_, hasBottom := length(e.value(n, "bottom"))
		if _, hasInset := length(e.value(n, "inset")); hasInset || hasTop && hasBottom {
			return size{likely, likely}
		}
		return size{width: unlikely}
	case e.isItem(n):
		parent := n.FlatParent()
		height, _ := length(e.value(parent, "height"))
		return size{width: unlikely, height: height.unsure()}
	case strings.HasPrefix(display, "table-"):
		return size{likely, unlikely}
	case isInlineBlock(display) || e.value(n, "float") != "none":
		return size{}
	}
	return size{width: likely}
}

// leftBy says whether an element leaves an area to all that is in it.
func (e *Estimator) leftBy(n *dom.Node) verdict {
	transform := strings.ReplaceAll(e.value(n, "transform"), " ", "")
	for _, flat := range []string{"scale(0)", "scalex(0)", "scaley(0)", "scale(0,", "scale3d(0,"} {
		if strings.Contains(transform, flat) {
			return unlikely
		}
	}
	for _, name := range []string{"width", "max-width"} {
		if v, given := length(e.value(n, name)); given && v == no {
			return likely
		}
	}
	return yes
}

func (e *Estimator) containsFloats(n *dom.Node) bool {
	if display := e.styles.Of(n).Display; display != "block" && display != "list-item" {
		return true
	}
	overflow := cmp.Or(e.value(n, "overflow-y"), e.value(n, "overflow-x"), e.value(n, "overflow"), "visible")
	clears := e.styles.OfPseudo(n, style.After).Content != "none"
	return clears || overflow != "visible" || n.Atom == atom.Html || n.Atom == atom.Fieldset ||
		e.isItem(n) || e.isPositioned(n) || e.value(n, "float") != "none"
}

func (e *Estimator) isPositioned(n *dom.Node) bool {
	position := e.value(n, "position")
	return position == "absolute" || position == "fixed"
}

func (e *Estimator) isItem(n *dom.Node) bool {
	parent := n.FlatParent()
	for parent != nil && e.styles.Of(parent).Display == "contents" {
		parent = parent.FlatParent()
	}
	return parent != nil && laysOutItems(e.styles.Of(parent).Display) && !e.isPositioned(n)
}

func laysOutItems(display string) bool {
	return strings.HasSuffix(display, "flex") || strings.HasSuffix(display, "grid") || strings.HasSuffix(display, "-box")
}

func isInlineBlock(display string) bool { return strings.HasPrefix(display, "inline-") }
