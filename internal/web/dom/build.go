package dom

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// Source is a document as a parser or a browser gave it, with template content
// already taken out. Building reads it and never changes it, so one Source can
// give many pages.
type Source struct {
	Root        *html.Node
	Quirks, XML bool
	URL         string
	// Shadows, Frames, Controls, States and Properties are keyed by element, in the document or in its shadow roots.
	Shadows    map[*html.Node]ShadowSource
	Frames     map[*html.Node]*Source
	Controls   map[*html.Node]*Control
	States     map[*html.Node]State
	Properties map[*html.Node]Properties
	// Templates has for each template a node whose children are its content.
	Templates map[*html.Node]*html.Node
	// FormOwners gives the forms that the parser tied controls to; it is nil where that is not known.
	FormOwners func() map[*html.Node]*html.Node
}

// ShadowSource is a shadow root; its content is the children of Root.
type ShadowSource struct {
	Root   *html.Node
	Closed bool
	// ReferenceTarget is the id of the element that stands for the host, or nil.
	ReferenceTarget *string
	// Manual is set where a script assigns the slots. It has, for each slot, the
	// positions of its nodes among the host's children, from 0.
	Manual map[*html.Node][]int
}

// Build makes the page whose top document is src.
func Build(src *Source) *Forest {
	forest := &Forest{}
	// A queue, since frames and shadow roots nest to any depth.
	queue := []pendingTree{{tree: newDocument(forest, src, nil), root: src.Root, src: src}}
	for i := 0; i < len(queue); i++ {
		b := builder{pendingTree: queue[i]}
		b.build()
		queue = append(queue, b.inner...)
	}
	for _, tree := range forest.Trees {
		if tree.IsShadow() {
			tree.assignSlots()
		}
	}
	return forest
}

func newDocument(forest *Forest, src *Source, frame *Node) *Tree {
	tree := &Tree{Forest: forest, Host: frame, Quirks: src.Quirks, XML: src.XML, Properties: src.Properties, templates: src.Templates, URL: src.URL, FormOwners: src.FormOwners}
	tree.Document = tree
	return tree
}

type pendingTree struct {
	tree *Tree
	root *html.Node
	src  *Source
}

type builder struct {
	pendingTree
	slab  []Node
	inner []pendingTree
}

func (b *builder) build() {
	nodes, elements := count(b.root)
	tree, forest := b.tree, b.tree.Forest
	b.slab = make([]Node, nodes)
	tree.Nodes = make([]*Node, 0, nodes)
	tree.Elements = make([]*Node, 0, elements)
	kind := ShadowRoot
	if tree.Document == tree {
		kind = Document
	}
	tree.Root = b.add(kind, b.root, nil)
	forest.Trees = append(forest.Trees, tree)
	forest.Elements = append(forest.Elements, tree.Elements...)
	forest.NodeCount += len(tree.Nodes)
}

func count(n *html.Node) (nodes, elements int) {
	nodes = 1
	if n.Type == html.ElementNode {
		elements = 1
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		childNodes, childElements := count(child)
		nodes, elements = nodes+childNodes, elements+childElements
	}
	return nodes, elements
}

func (b *builder) add(kind Kind, source *html.Node, parent *Node) *Node {
	tree := b.tree
	n := &b.slab[len(tree.Nodes)]
	n.Kind, n.Source, n.Tree, n.Order, n.ID = kind, source, tree, int32(len(tree.Nodes)), -1
	tree.Nodes = append(tree.Nodes, n)
	if parent != nil {
		parent.appendChild(n)
	}
	if kind == Element {
		b.describeElement(n)
	}
	n.firstInside = int32(len(tree.Elements))
	for child := source.FirstChild; child != nil; child = child.NextSibling {
		switch child.Type {
		case html.ElementNode:
			b.add(Element, child, n)
		case html.TextNode:
			b.add(Text, child, n)
		case html.CommentNode:
			b.add(Comment, child, n)
		case html.DoctypeNode:
			b.add(Doctype, child, n)
		default:
		}
	}
	n.End, n.endInside = int32(len(tree.Nodes)), int32(len(tree.Elements))
	return n
}

func (n *Node) appendChild(child *Node) {
	child.Parent, child.Prev = n, n.LastChild
	if n.LastChild == nil {
		n.FirstChild = child
	} else {
		n.LastChild.Next = child
	}
	n.LastChild = child
}

func (b *builder) describeElement(n *Node) {
	tree, source := b.tree, n.Source
	n.ID = int32(len(tree.Forest.Elements) + len(tree.Elements))
	tree.Elements = append(tree.Elements, n)
	n.Name, n.Attrs, n.Control = source.Data, source.Attr, b.src.Controls[source]
	n.State = b.src.States[source]
	n.Namespace = namespaceOf(source.Namespace)
	if n.Namespace == HTML {
		n.ordinary = !tree.Document.XML && !slices.ContainsFunc(n.Attrs, isUnusual)
		n.Atom = source.DataAtom
		if n.Atom == 0 {
			n.Atom = atom.Lookup([]byte(n.Name))
		}
	}
	if shadow, ok := b.src.Shadows[source]; ok {
		n.Shadow = &Tree{
			Forest: tree.Forest, Host: n, Document: tree.Document, Quirks: tree.Quirks, URL: tree.URL,
			Closed: shadow.Closed, ReferenceTarget: shadow.ReferenceTarget, manual: shadow.Manual,
		}
		b.inner = append(b.inner, pendingTree{n.Shadow, shadow.Root, b.src})
	}
	if frame := b.src.Frames[source]; frame != nil {
		n.Frame = newDocument(tree.Forest, frame, n)
		b.inner = append(b.inner, pendingTree{n.Frame, frame.Root, frame})
	}
}

// The libraries cannot be charged for the text that they read, so a longer value is kept from them.
const longestOrdinaryValue = 1 << 10

func isUnusual(a html.Attribute) bool {
	return a.Namespace != "" || len(a.Val) > longestOrdinaryValue || ascii.Lower(a.Key) != a.Key
}
