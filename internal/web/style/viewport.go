package style

import (
	"math"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// viewport is what media queries are judged against, in CSS pixels.
type viewport struct{ width, height, screenWidth, screenHeight float64 }

func (c *Cascade) viewportOf(tree *dom.Tree) viewport {
	if tree.IsShadow() {
		return c.styleOf(tree.Document).viewport
	}
	if tree.Host == nil {
		width, height := float64(c.options.Width), float64(c.options.Height)
		return viewport{width, height, width, height}
	}
	v := c.styleOf(tree.Host.Tree).viewport
	v.width, v.height = c.frameSize(tree.Host, "width", v, v.width, 300), c.frameSize(tree.Host, "height", v, v.height, 150)
	return v
}

// frameSize reads a frame's width or height. Without layout, a percentage is taken of the outer viewport.
func (c *Cascade) frameSize(frame *dom.Node, name string, outer viewport, whole, fallback float64) float64 {
	t := target{frame, self}
	for _, text := range []string{c.cascaded(c.collect(nil, t, sizes), t, onDemand, name), frame.Attr(name)} {
		if digits, ok := strings.CutSuffix(ascii.Trim(text), "%"); ok {
			if percent, err := strconv.ParseFloat(digits, 64); err == nil {
				return whole * percent / 100
			}
		}
		if size, ok := outer.measure(text); ok {
			return size.value
		}
	}
	return fallback
}

type dimension uint8

const (
	number dimension = iota
	length
	resolution
)

// quantity is a number, or a length in pixels, or a resolution in dots for each pixel.
type quantity struct {
	value float64
	kind  dimension
}

// measure parses one quantity, which may use calc(), min(), max() and clamp().
func (v viewport) measure(text string) (quantity, bool) {
	s := &token.Scanner{Text: text}
	q, ok := v.term(s, 0)
	return q, ok && s.Done()
}

func (v viewport) term(s *token.Scanner, depth int) (quantity, bool) {
	t := s.NextSolid()
	switch {
	case t.Kind == token.Number:
		return quantity{t.Number, number}, true
	case t.Kind == token.Dimension:
		unit := v.unit(ascii.Lower(t.Value))
		return quantity{t.Number * unit.value, unit.kind}, unit.kind != number
	case t.Closer() != ')' || depth > css.MaxDepth:
		return quantity{}, false
	}
	var result quantity
	for i, argument := range token.Split(s.Block(')')) {
		q, ok := v.sum(&token.Scanner{Text: argument}, depth+1)
		switch {
		case !ok:
			return q, false
		case i == 0:
			result = q
		case t.IsFunction("max") || t.IsFunction("clamp") && i == 1:
			result.value = max(result.value, q.value)
		default:
			result.value = min(result.value, q.value)
		}
	}
	return result, true
}

func (v viewport) sum(s *token.Scanner, depth int) (quantity, bool) {
	total := 0.0
	product, ok := v.term(s, depth)
	for ok && !s.Done() {
		operator := s.NextSolid()
		var next quantity
		next, ok = v.term(s, depth)
		switch operator.Mark {
		case '*':
			product = quantity{product.value * next.value, max(product.kind, next.kind)}
		case '/':
			product.value /= next.value
		case '-':
			next.value = -next.value
			fallthrough
		case '+':
			total, product, ok = total+product.value, next, ok && next.kind == product.kind
		default:
			ok = false
		}
	}
	return quantity{total + product.value, product.kind}, ok
}

func (v viewport) unit(name string) quantity {
	pixels := func(value float64) quantity { return quantity{value, length} }
	if len(name) > 2 && name[1] == 'v' { // svw, lvh, dvmin
		name = name[1:]
	}
	switch name {
	case "px":
		return pixels(1)
	case "em", "rem", "pc":
		return pixels(16)
	case "ex", "ch":
		return pixels(8)
	case "pt":
		return pixels(96.0 / 72)
	case "in":
		return pixels(96)
	case "cm":
		return pixels(96 / 2.54)
	case "mm":
		return pixels(96 / 25.4)
	case "vw":
		return pixels(v.width / 100)
	case "vh":
		return pixels(v.height / 100)
	case "vmin":
		return pixels(math.Min(v.width, v.height) / 100)
	case "vmax":
		return pixels(math.Max(v.width, v.height) / 100)
	case "dppx", "x":
		return quantity{1, resolution}
	case "dpi":
		return quantity{1.0 / 96, resolution}
	case "dpcm":
		return quantity{2.54 / 96, resolution}
	}
	return quantity{}
}
