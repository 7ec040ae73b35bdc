package evidence

import (
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Element describes an element of a page.
type Element struct {
	Path string
	// Number is its dom.Node.Number, or 0 if it is not on the page of the outcome.
	Number int
	// Markup is the start tag and the text, shortened.
	Markup string
	page.Location
	// Length is the code points of the start tag up to the end of its name.
	Length int
	// Rendered is set on a live page.
	Rendered *Rendered
}

// Rendered is what tells the elements of a live page apart, in place of a line in a file.
type Rendered struct {
	Role, Name string
	Box        page.Box
}

// Describe describes an element, and returns nil for nil.
func Describe(p *page.Page, n *dom.Node) *Element {
	if n == nil {
		return nil
	}
	e := &Element{
		Path:     n.Path(),
		Number:   n.Number(),
		Markup:   p.Excerpt(n),
		Location: p.Locate(n),
		Length:   len("<") + utf8.RuneCountInString(n.Name),
	}
	if box, isLive := p.Box(n); isLive {
		e.Rendered = &Rendered{Role: p.Aria().Role(n), Name: words.Shorten(p.Mask(p.Aria().Name(n)), 80), Box: box}
	}
	return e
}
