package dom

import (
	"sync"

	"golang.org/x/net/html"
)

// Forest is a top document with every shadow root and frame inside it.
type Forest struct {
	// Trees has the top document first; a tree comes after the one that holds its host.
	Trees []*Tree
	// Elements has every element, indexed by Node.ID.
	Elements []*Node
	// NodeCount is the number of nodes of every kind.
	NodeCount int
}

// Top returns the top document.
func (f *Forest) Top() *Tree { return f.Trees[0] }

// Tree is one document or one shadow root.
type Tree struct {
	Forest *Forest
	// Root is a Document or ShadowRoot node.
	Root *Node
	// Nodes and Elements are in document order; Nodes starts with Root.
	Nodes, Elements []*Node
	// Host is the shadow host or the frame element; nil for the top document.
	Host *Node
	// Document is the document that a shadow root belongs to; a document is its own.
	Document *Tree
	// Closed marks a closed shadow root.
	Closed bool
	// ReferenceTarget is that of a ShadowSource.
	ReferenceTarget *string
	// Quirks is the document's quirks mode.
	Quirks bool
	// XML marks a document that is not HTML, such as XHTML. It is not set on shadow roots.
	XML bool
	// URL is the address that the document's relative links start from.
	URL string
	// Properties and FormOwners are those of a document's Source.
	Properties map[*html.Node]Properties
	templates  map[*html.Node]*html.Node
	FormOwners func() map[*html.Node]*html.Node

	assigned map[*Node][]*Node
	manual   map[*html.Node][]int
	indexes  indexes
	derived  sync.Map
}

// IsShadow reports whether t is a shadow root.
func (t *Tree) IsShadow() bool { return t.Root.Kind == ShadowRoot }

// Derived returns the tree's one value of type T, which build makes on first use.
// Other packages keep their lazy indexes in it.
func Derived[T any](t *Tree, build func(*Tree) *T) *T {
	key := (*T)(nil)
	slot, ok := t.derived.Load(key)
	if !ok {
		slot, _ = t.derived.LoadOrStore(key, sync.OnceValue(func() *T { return build(t) }))
	}
	return slot.(func() *T)()
}
