package page

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Element is an element that knows its page. Each has one address, so pointers compare.
type Element struct {
	page *Page
	node *dom.Node
}

// Element returns the handle of an element of the page, or nil for nil.
func (p *Page) Element(n *dom.Node) *Element {
	if n == nil {
		return nil
	}
	return &p.elements()[n.ID]
}

// Page returns the page that holds the element.
func (e *Element) Page() *Page { return e.page }

// Node returns the element's node.
func (e *Element) Node() *dom.Node { return e.node }

// The lengths, in characters, that keep an excerpt on one line of a report.
const (
	excerptValue      = 40
	excerptAttributes = 100
	excerptText       = 40
)

// Excerpt returns an element's start tag and text, shortened to one line.
func (p *Page) Excerpt(n *dom.Node) string {
	var out strings.Builder
	out.WriteString("<" + words.Shorten(n.Name, excerptValue))
	for _, a := range n.Attrs {
		if a.Key == "style" || secret.IsValue(n, a) {
			continue
		}
		if out.Len() > excerptAttributes {
			out.WriteString(" …")
			break
		}
		out.WriteString(" " + words.Shorten(dom.QualifiedName(a), excerptValue))
		if a.Val != "" {
			value := secret.InAttribute(a.Key, p.Mask(words.Shorten(a.Val, 40*excerptValue)))
			out.WriteString("=" + strconv.Quote(words.Shorten(jstext.Collapse(value), excerptValue)))
		}
	}
	out.WriteString(">")
	isSecretText := n.Atom == atom.Textarea && secret.IsField(n)
	if (n.FirstChild != nil || n.Shadow != nil) && !isSecretText {
		out.WriteString(words.Shorten(p.Mask(words.Shorten(p.text.Of(n), 40*excerptText)), excerptText) + "</" + words.Shorten(n.Name, excerptValue) + ">")
	}
	return out.String()
}

// Show returns an element's excerpt, after its place if a file holds it.
func (p *Page) Show(n *dom.Node) string {
	place := p.Locate(n)
	if place.Line == 0 {
		return p.Excerpt(n)
	}
	return fmt.Sprintf("%s:%d:%d: %s", place.File, place.Line, place.Column, p.Excerpt(n))
}
