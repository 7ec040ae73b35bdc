package live

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// coveringShare is how much of the viewport's width and height a splash screen takes at least.
const coveringShare = 0.9

// splashScreen returns an element that says that it is loading, fills the viewport and holds no control, or nil.
// The application under one often has its menus already, so counting controls would not tell.
func splashScreen(p *page.Page, width, height int) *dom.Node {
	for _, n := range p.DOM().Top().Elements {
		box, _ := p.Box(n)
		covers := box.Width >= coveringShare*float64(width) && box.Height >= coveringShare*float64(height)
		holdsControl := func(inner *dom.Node) bool { return isShownControl(p, inner) }
		if covers && saysLoading(n) && p.Shows(n) && !slices.ContainsFunc(n.Descendants(), holdsControl) {
			return n
		}
	}
	return nil
}

func saysLoading(n *dom.Node) bool {
	words := strings.FieldsFunc(strings.ToLower(n.Attr("id")+" "+n.Attr("class")), func(r rune) bool { return !unicode.IsLetter(r) })
	return n.Attr("aria-busy") == "true" || slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"splash", "splashscreen", "loading", "loader", "preloader", "spinner"}, word)
	})
}

func isShownControl(p *page.Page, n *dom.Node) bool {
	return traits.IsControl(p, n) && !p.Aria().Hidden(n)
}
