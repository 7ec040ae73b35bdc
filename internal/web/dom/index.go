package dom

import (
	"sort"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// Every index lists elements in document order. The lists are shared: do not change them.
type indexes struct {
	id, foldedID, class, tag, attribute index
	// byValue holds an *index for each attribute name that was asked for.
	byValue sync.Map

	positionsOnce sync.Once
	positions     []Position
}

type index struct {
	once sync.Once
	// byKey has the position of each key's list, so that an element is added with one look-up.
	byKey map[string]int
	lists [][]*Node
}

// lookup builds the index on first use, from the keys that list adds for each element.
func (x *index) lookup(elements []*Node, key string, list func(n *Node, add func(key string))) []*Node {
	x.once.Do(func() {
		x.byKey, x.lists = map[string]int{}, [][]*Node{nil}
		var current *Node
		add := func(key string) {
			at := x.byKey[key]
			if at == 0 {
				at, x.lists = len(x.lists), append(x.lists, nil)
				x.byKey[key] = at
			}
			if nodes := x.lists[at]; len(nodes) == 0 || nodes[len(nodes)-1] != current {
				x.lists[at] = append(nodes, current)
			}
		}
		for _, current = range elements {
			list(current, add)
		}
	})
	return x.lists[x.byKey[key]]
}

// ByID returns the elements with exactly that id.
func (t *Tree) ByID(id string) []*Node {
	return t.indexes.id.lookup(t.Elements, id, func(n *Node, add func(string)) {
		if id, ok := n.Lookup("id"); ok {
			add(id)
		}
	})
}

// ElementByID is the DOM's getElementById.
func (t *Tree) ElementByID(id string) *Node {
	if found := t.ByID(id); id != "" && len(found) > 0 {
		return found[0]
	}
	return nil
}

// ByIDSelector returns the elements that #id matches: in quirks mode, in any ASCII case.
func (t *Tree) ByIDSelector(id string) []*Node {
	if !t.Quirks {
		return t.ByID(id)
	}
	return t.indexes.foldedID.lookup(t.Elements, ascii.Lower(id), func(n *Node, add func(string)) {
		if id, ok := n.Lookup("id"); ok {
			add(ascii.Lower(id))
		}
	})
}

// ByClass returns the elements of that class, in any ASCII case in quirks mode.
func (t *Tree) ByClass(class string) []*Node {
	if t.Quirks {
		class = ascii.Lower(class)
	}
	return t.indexes.class.lookup(t.Elements, class, func(n *Node, add func(string)) {
		classes := n.Attr("class")
		if n.Tree.Quirks {
			classes = ascii.Lower(classes)
		}
		for class, rest := ascii.Cut(classes); class != ""; class, rest = ascii.Cut(rest) {
			add(class)
		}
	})
}

// ByTag returns the elements, of any namespace, whose local name in lower case is name.
func (t *Tree) ByTag(name string) []*Node {
	return t.indexes.tag.lookup(t.Elements, name, func(n *Node, add func(string)) { add(ascii.Lower(n.Name)) })
}

// ByAttribute returns the elements with an attribute, of any namespace, whose
// local or qualified name in lower case is name.
func (t *Tree) ByAttribute(name string) []*Node {
	return t.indexes.attribute.lookup(t.Elements, name, func(n *Node, add func(string)) {
		for _, a := range n.Attrs {
			if add(ascii.Lower(a.Key)); a.Namespace != "" {
				add(QualifiedName(a))
			}
		}
	})
}

// ByAttributeValue returns those of ByAttribute(name) where it has exactly that value.
func (t *Tree) ByAttributeValue(name, value string) []*Node {
	holders := t.ByAttribute(name)
	if len(holders) == 0 {
		return nil
	}
	stored, _ := t.indexes.byValue.LoadOrStore(name, &index{})
	values, _ := stored.(*index)
	return values.lookup(holders, value, func(n *Node, add func(string)) {
		for _, a := range n.Attrs {
			if ascii.EqualFold(a.Key, name) || a.Namespace != "" && QualifiedName(a) == name {
				add(a.Val)
			}
		}
	})
}

// Below returns the part of nodes, a list from n's tree in document order, that is below n.
func (n *Node) Below(nodes []*Node) []*Node {
	from := func(order int32) int {
		return sort.Search(len(nodes), func(i int) bool { return nodes[i].Order >= order })
	}
	start, end := from(n.Order+1), from(n.End)
	return nodes[start:end:end]
}

// Position is an element's place among its sibling elements, counted from 1.
type Position struct {
	Index, FromEnd int32
	// OfType and OfTypeFromEnd count only the siblings of the same local name.
	OfType, OfTypeFromEnd int32
}

// Position returns the place of an element in constant time.
func (n *Node) Position() Position {
	t := n.Tree
	t.indexes.positionsOnce.Do(t.countPositions)
	return t.indexes.positions[n.ID-t.Elements[0].ID]
}

func (t *Tree) countPositions() {
	positions, firstID := make([]Position, len(t.Elements)), t.Elements[0].ID
	ofType := map[string]int32{}
	for _, parent := range t.Nodes {
		first := parent.FirstElement()
		if first == nil {
			continue
		}
		if first.NextElement() == nil {
			positions[first.ID-firstID] = Position{1, 1, 1, 1}
			continue
		}
		var total int32
		for child := first; child != nil; child = child.NextElement() {
			total++
			ofType[child.Name]++
			positions[child.ID-firstID] = Position{Index: total, OfType: ofType[child.Name]}
		}
		for child := first; child != nil; child = child.NextElement() {
			p := &positions[child.ID-firstID]
			p.FromEnd, p.OfTypeFromEnd = total-p.Index+1, ofType[child.Name]-p.OfType+1
			if p.OfTypeFromEnd == 1 {
				delete(ofType, child.Name)
			}
		}
	}
	t.indexes.positions = positions
}
