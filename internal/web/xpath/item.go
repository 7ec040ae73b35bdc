package xpath

import (
	"cmp"
	"slices"
	"sort"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// item is a node of XPath's data model, in which attributes are nodes too.
type item struct {
	node *dom.Node
	// attr is 0 for the node itself, else one more than the index in node.Attrs.
	attr int32
}

func (it item) attribute() html.Attribute { return it.node.Attrs[it.attr-1] }

func (it item) isElement() bool { return it.attr == 0 && it.node.Kind == dom.Element }

// parent has a nil node for a root.
func (it item) parent() item {
	if it.attr != 0 {
		return item{node: it.node}
	}
	return item{node: it.node.Parent}
}

func (it item) localName() string {
	if it.attr != 0 {
		return it.attribute().Key
	}
	return it.node.Name
}

func (it item) name() string {
	if it.attr != 0 {
		return dom.QualifiedName(it.attribute())
	}
	return it.node.Name
}

func (it item) namespaceURI() string {
	if it.isElement() {
		return it.node.NamespaceURI()
	}
	if it.attr != 0 {
		switch it.attribute().Namespace {
		case "xlink":
			return "http://www.w3.org/1999/xlink"
		case "xml":
			return "http://www.w3.org/XML/1998/namespace"
		}
	}
	return ""
}

// nodeSet is in document order and has no repeats. Sets share memory, so none is changed once made.
type nodeSet []item

// Two trees meet only when an absolute path leaves the shadow root of the context node.
func documentOrder(a, b item) int {
	if a.node.Tree != b.node.Tree {
		if a.node.Tree.IsShadow() {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(a.node.Order, b.node.Order), cmp.Compare(a.attr, b.attr))
}

// ordered makes a set of items, in place.
func ordered(items []item) nodeSet {
	if !slices.IsSortedFunc(items, documentOrder) {
		slices.SortFunc(items, documentOrder)
	}
	return slices.Compact(items)
}

// between returns the nodes of a set from one tree whose Order is from start up to end.
func (s nodeSet) between(start, end int32) nodeSet {
	from := func(order int32) int {
		return sort.Search(len(s), func(i int) bool { return s[i].node.Order >= order })
	}
	return s[from(start):from(end)]
}

// matches applies the node test of a step on any axis but attribute.
func (s *Step) matches(it item) bool {
	switch s.Test {
	case AnyNode:
		return true
	case AnyName:
		return it.isElement()
	case NameTest:
		if it.node.Tree.Document.XML {
			return it.isElement() && it.node.Namespace == dom.NoNamespace && it.node.Name == s.Name
		}
		// A name without a prefix is in the HTML namespace, so //svg matches nothing.
		return it.isElement() && it.node.Namespace == dom.HTML && it.node.Name == s.lowerName
	case TextNode:
		return it.node.Kind == dom.Text
	case CommentNode:
		return it.node.Kind == dom.Comment
	default:
		return false
	}
}

func (s *Step) matchesAttribute(owner *dom.Node, a *html.Attribute) bool {
	switch {
	case s.Test == NameTest && owner.IgnoresCase():
		return a.Key == s.lowerName && a.Namespace == ""
	case a.Namespace == "xmlns" || a.Key == "xmlns" && !owner.IgnoresCase():
		return false // A namespace declaration is no attribute.
	case s.Test == NameTest:
		return a.Key == s.Name && a.Namespace == ""
	}
	return s.Test == AnyName || s.Test == AnyNode
}
