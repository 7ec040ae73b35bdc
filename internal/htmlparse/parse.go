// Package htmlparse turns HTML text into the tree that Chromium builds from it:
// x/net/html's tree, with the repairs that it needs.
package htmlparse

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/dom"
)

// Parse parses one document, without its frames.
func Parse(text string) (*dom.Source, error) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	src := &dom.Source{Root: root, Shadows: map[*html.Node]dom.ShadowSource{}}
	src.Quirks = root.FirstChild == nil || root.FirstChild.Type != html.DoctypeNode
	var detach func(parent *html.Node)
	detach = func(parent *html.Node) {
		for n, next := parent.FirstChild, (*html.Node)(nil); n != nil; n = next {
			next = n.NextSibling
			detach(n)
			if n.DataAtom != atom.Template || n.Namespace != "" {
				continue
			}
			mode := ""
			for _, a := range n.Attr {
				if a.Key == "shadowrootmode" {
					mode = a.Val
				}
			}
			if _, taken := src.Shadows[parent]; mode != "" && !taken {
				parent.RemoveChild(n)
				src.Shadows[parent] = dom.ShadowSource{Root: n, Closed: mode == "closed"}
			} else {
				n.FirstChild, n.LastChild = nil, nil
			}
		}
	}
	detach(root)
	return src, nil
}
