package predict

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// scrapedTree is a document as x/net/html gives it to a scraper: the content of
// a template is its children, and a shadow root is the template that declares it.
type scrapedTree struct {
	copies map[*dom.Node]*html.Node
	// elements has the element that each node is, or is in. For all in a template's content, that is the template.
	elements map[*html.Node]*dom.Node
}

func scrapedTreeOf(document *dom.Tree) *scrapedTree {
	return dom.Derived(document, func(document *dom.Tree) *scrapedTree {
		t := &scrapedTree{copies: map[*dom.Node]*html.Node{}, elements: map[*html.Node]*dom.Node{}}
		t.copy(document.Root, &html.Node{Type: html.DocumentNode}, nil)
		return t
	})
}

// copy fills in the copy of a node. The element is the nearest one above it.
func (t *scrapedTree) copy(n *dom.Node, copied *html.Node, element *dom.Node) {
	if n.IsElement() {
		element = n
		copied.Attr = n.Attrs
	}
	t.copies[n], t.elements[copied] = copied, element
	if shadow := n.Shadow; shadow != nil {
		mode := html.Attribute{Key: "shadowrootmode", Val: "open"}
		if shadow.Closed {
			mode.Val = "closed"
		}
		template := &html.Node{Type: html.ElementNode, DataAtom: atom.Template, Data: "template", Attr: []html.Attribute{mode}}
		copied.AppendChild(template)
		t.copy(shadow.Root, template, element)
	}
	if content := n.TemplateContent(); content != nil {
		t.copyInert(content, copied, element)
	}
	for child := n.FirstChild; child != nil; child = child.Next {
		t.copy(child, appendCopy(copied, child.Source), element)
	}
}

func (t *scrapedTree) copyInert(parent, copied *html.Node, template *dom.Node) {
	for child := range parent.ChildNodes() {
		childCopy := appendCopy(copied, child)
		t.elements[childCopy] = template
		t.copyInert(child, childCopy, template)
	}
}

func appendCopy(parent, n *html.Node) *html.Node {
	copied := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Namespace: n.Namespace, Attr: n.Attr}
	parent.AppendChild(copied)
	return copied
}

func (t *scrapedTree) elementsOf(nodes []*html.Node) (elements []*dom.Node) {
	for _, n := range nodes {
		if element := t.elements[n]; element != nil {
			elements = append(elements, element)
		}
	}
	return elements
}
