package page

import (
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// IsTransparent reports whether an element's own opacity is 0.
func (p *Page) IsTransparent(n *dom.Node) bool {
	declarer, ok := p.Styles().(style.Sizer)
	if p.parts.Measured || !ok {
		return n.State&dom.Transparent != 0
	}
	opacity, err := strconv.ParseFloat(strings.TrimSuffix(declarer.Declared(n, "opacity"), "%"), 64)
	return err == nil && opacity <= 0
}
