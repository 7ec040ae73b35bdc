package dom

import (
	"iter"

	"golang.org/x/net/html/atom"
)

// assignSlots gives each child of the host to the first slot of its name.
func (t *Tree) assignSlots() {
	t.assigned = map[*Node][]*Node{}
	if t.manual != nil {
		t.assignManually()
		return
	}
	slots := map[string]*Node{}
	for _, n := range t.Elements {
		if n.Atom == atom.Slot && slots[n.Attr("name")] == nil {
			slots[n.Attr("name")] = n
		}
	}
	for child := t.Host.FirstChild; child != nil; child = child.Next {
		if slot := slots[child.Attr("slot")]; slot != nil && child.Kind != Comment {
			child.Slot = slot
			t.assigned[slot] = append(t.assigned[slot], child)
		}
	}
}

func (t *Tree) assignManually() {
	var children []*Node
	for child := t.Host.FirstChild; child != nil; child = child.Next {
		children = append(children, child)
	}
	for _, slot := range t.Elements {
		for _, i := range t.manual[slot.Source] {
			// The positions come from a file, so they may be wrong.
			if slot.Atom == atom.Slot && 0 <= i && i < len(children) && children[i].Slot == nil {
				children[i].Slot = slot
				t.assigned[slot] = append(t.assigned[slot], children[i])
			}
		}
	}
}

// Assigned returns the nodes that are assigned to a slot.
func (n *Node) Assigned() []*Node { return n.Tree.assigned[n] }

// FlatParent returns the element that n is rendered in and inherits style from.
// It is nil for a document's root element, and for a node that is not rendered:
// a host's child that no slot takes, or the fallback of a filled slot.
func (n *Node) FlatParent() *Node {
	parent := n.Parent
	switch {
	case parent == nil:
		return nil
	case parent.Shadow != nil:
		return n.Slot
	case parent.Atom == atom.Slot && len(parent.Assigned()) > 0:
		return nil
	}
	return n.ParentOrHost()
}

// OpenShadow is the DOM's shadowRoot: the tree that n hosts, unless that is closed.
func (n *Node) OpenShadow() *Tree {
	if n.Shadow == nil || n.Shadow.Closed {
		return nil
	}
	return n.Shadow
}

// Composed yields the elements below n in shadow-including tree order: a host,
// its open shadow tree, then its children. It does not enter frames.
func (n *Node) Composed() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.composed(yield) }
}

func (n *Node) composed(yield func(*Node) bool) bool {
	if shadow := n.OpenShadow(); shadow != nil && !shadow.Root.composed(yield) {
		return false
	}
	for _, below := range n.Descendants() {
		if !yield(below) {
			return false
		}
		if shadow := below.OpenShadow(); shadow != nil && !shadow.Root.composed(yield) {
			return false
		}
	}
	return true
}
