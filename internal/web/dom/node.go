// Package dom is the tree that every engine reads: documents, shadow roots and
// frames, numbered in document order. A built Forest never changes, and its lazy
// indexes are safe to use from many goroutines.
package dom

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// Kind is the type of a node.
type Kind uint8

// The kinds of node.
const (
	Element Kind = iota
	Text
	Comment
	Document
	ShadowRoot
	Doctype
)

// Node is a node of a Tree. Links stay inside that tree; Shadow, Frame and
// Tree.Host cross into others.
type Node struct {
	Kind      Kind
	Namespace Namespace
	ordinary  bool
	// State is set on the elements of a live page, and of its snapshot.
	State State
	// Atom is set on HTML elements alone, so n.Atom == atom.A never holds for an SVG link.
	Atom atom.Atom
	// Name is an element's local name: lower case in HTML, camelCase in SVG.
	Name string
	// Attrs has an element's attributes; xlink:href is {Namespace: "xlink", Key: "href"}.
	Attrs []html.Attribute

	Parent, FirstChild, LastChild, Prev, Next *Node

	Tree *Tree
	// Order is the node's index in Tree.Nodes, and End that of the first node after its descendants.
	Order, End int32
	// ID numbers the elements of the whole Forest from 0, for side tables.
	ID int32
	// The descendant elements are Tree.Elements[firstInside:endInside].
	firstInside, endInside int32

	// Shadow is the shadow root that this element hosts, open or closed.
	Shadow *Tree
	// Frame is the document in this iframe or frame, if the page holds it.
	Frame *Tree
	// Slot is the slot that this child of a shadow host is assigned to.
	Slot *Node
	// Control is set where a form control's state is not the one in its markup.
	Control *Control
	// Source is the parser's node, for the libraries that work on those.
	Source *html.Node
}

// IsElement reports whether n is an element; n may be nil.
func (n *Node) IsElement() bool { return n != nil && n.Kind == Element }

// Number tells an element from the others of its page, also in another reading of it. It is 0 for nil.
func (n *Node) Number() int {
	if n == nil {
		return 0
	}
	return int(n.ID) + 1
}

// IsOrdinary reports whether a library that reads n.Source sees what a browser does: n is an
// HTML element whose attributes are unedited, short, in lower case and in no namespace.
func (n *Node) IsOrdinary() bool { return n.ordinary }

// SetAttrs replaces the attributes of an element of a forest that is not shared yet.
func (n *Node) SetAttrs(attrs []html.Attribute) {
	n.Attrs = attrs
	n.ordinary = n.ordinary && slices.Equal(attrs, n.Source.Attr)
}

// IsFrame reports whether n is an iframe or a frame, whether or not the page holds its document.
func (n *Node) IsFrame() bool { return n.Atom == atom.Iframe || n.Atom == atom.Frame }

// Data returns the characters of a text or comment node.
func (n *Node) Data() string { return n.Source.Data }

// Lookup returns the attribute of that exact name in no namespace.
func (n *Node) Lookup(name string) (value string, ok bool) {
	for i := range n.Attrs {
		if a := &n.Attrs[i]; a.Key == name && a.Namespace == "" {
			return a.Val, true
		}
	}
	return "", false
}

// Attr is Lookup with "" for a missing attribute.
func (n *Node) Attr(name string) string {
	value, _ := n.Lookup(name)
	return value
}

// HasAttr reports whether Lookup finds the attribute.
func (n *Node) HasAttr(name string) bool {
	_, ok := n.Lookup(name)
	return ok
}

// GetAttribute is the DOM's method: it takes a qualified name, in any case on HTML elements.
func (n *Node) GetAttribute(name string) (value string, ok bool) {
	if n.IgnoresCase() {
		name = ascii.Lower(name)
	}
	for _, a := range n.Attrs {
		if QualifiedName(a) == name {
			return a.Val, true
		}
	}
	return "", false
}

// QualifiedName returns an attribute's name with its prefix.
func QualifiedName(a html.Attribute) string {
	if a.Namespace == "" {
		return a.Key
	}
	return a.Namespace + ":" + a.Key
}

// Classes returns the names in the class attribute.
func (n *Node) Classes() []string { return ascii.Fields(n.Attr("class")) }

// ParentElement returns the parent if it is an element.
func (n *Node) ParentElement() *Node {
	if n.Parent.IsElement() {
		return n.Parent
	}
	return nil
}

// ParentOrHost returns the parent element, or the host for a child of a shadow root.
func (n *Node) ParentOrHost() *Node {
	if n.Parent != nil && n.Parent.Kind == ShadowRoot {
		return n.Tree.Host
	}
	return n.ParentElement()
}

// Ancestor returns the nearest HTML element of that name above n in its tree, or nil.
func (n *Node) Ancestor(name atom.Atom) *Node {
	for n = n.Parent; n != nil && n.Atom != name; {
		n = n.Parent
	}
	return n
}

// FirstElement returns the first child that is an element.
func (n *Node) FirstElement() *Node {
	if n.firstInside == n.endInside {
		return nil
	}
	return n.Tree.Elements[n.firstInside]
}

// NextElement returns the next sibling that is an element.
func (n *Node) NextElement() *Node {
	next := n.Next
	for next != nil && next.Kind != Element {
		next = next.Next
	}
	return next
}

// PrevElement returns the previous sibling that is an element.
func (n *Node) PrevElement() *Node {
	prev := n.Prev
	for prev != nil && prev.Kind != Element {
		prev = prev.Prev
	}
	return prev
}

// Children yields the children that are elements.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := n.FirstElement(); child != nil && yield(child); {
			child = child.NextElement()
		}
	}
}

// Descendants returns the elements below n in its tree, in document order.
// The slice is shared: do not change it.
func (n *Node) Descendants() []*Node {
	return n.Tree.Elements[n.firstInside:n.endInside:n.endInside]
}

// Contains reports whether other is n or below n in the same tree.
func (n *Node) Contains(other *Node) bool {
	return n.Tree == other.Tree && n.Order <= other.Order && other.Order < n.End
}

// TextContent is the DOM's textContent.
func (n *Node) TextContent() string {
	if n.Kind == Text || n.Kind == Comment {
		return n.Data()
	}
	if only := n.FirstChild; only != nil && only == n.LastChild && only.Kind == Text {
		return only.Data()
	}
	var text strings.Builder
	for _, below := range n.Tree.Nodes[n.Order:n.End] {
		if below.Kind == Text {
			text.WriteString(below.Data())
		}
	}
	return text.String()
}

// IsCustomName reports whether a tag's name, as the parser gives it, is that of a custom element.
func IsCustomName(name string) bool {
	switch name {
	case "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
		"font-face-format", "font-face-name", "missing-glyph":
		return false
	}
	return strings.Contains(name, "-")
}
