package style

import (
	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Sizer is a Styles that also knows what the page declares about sizes.
type Sizer interface {
	// Declared returns the winning value of float, position, opacity or a size property, as it is written, or "".
	// Shorthands and longhands are not merged.
	Declared(element *dom.Node, name string) string
}

// sizes is the name under which the rules for all size properties are filed, since an element needs most of them or none.
const sizes = "sizes"

// isSizeProperty reports whether a property can give an empty element a size, or take a full one's away.
func isSizeProperty(name string) bool {
	switch name {
	case "width", "height", "min-width", "min-height", "max-width", "max-height", "aspect-ratio", "inset", "top", "bottom",
		"padding", "padding-top", "padding-bottom", "padding-left", "padding-right", "padding-block", "padding-inline",
		"border", "border-top", "border-bottom", "border-width", "overflow", "overflow-x", "overflow-y", "transform", "font-size", "line-height":
		return true
	}
	return false
}

// Declared implements Sizer.
func (c *Cascade) Declared(element *dom.Node, name string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := target{element, self}
	if p := propertyNamed(name); p != onDemand {
		return c.boxOf(t).value(p)
	}
	candidates, known := c.sized[element]
	if !known {
		candidates = c.collect(nil, t, sizes)
		c.sized[element] = candidates
	}
	return ascii.Lower(ascii.Trim(c.cascaded(candidates, t, onDemand, name)))
}
