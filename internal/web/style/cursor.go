package style

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// cursor has an index of its own, which only drafting a map builds.
const cursor = "cursor"

// Pointing is a Styles that knows the cursor.
type Pointing interface {
	// SetsPointer reports whether an element gets a pointer cursor of its own, and not from its parent.
	SetsPointer(element *dom.Node) bool
}

// SetsPointer implements Pointing.
func (c *Cascade) SetsPointer(element *dom.Node) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := target{element, self}
	return strings.HasSuffix(ascii.Lower(ascii.Trim(c.cascaded(c.collect(nil, t, cursor), t, onDemand, cursor))), "pointer")
}
