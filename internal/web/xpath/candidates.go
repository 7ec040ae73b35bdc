package xpath

import (
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// candidatesBelow takes from the tree's indexes a list that holds all that the step accepts.
func (e *evaluator) candidatesBelow(s *Step, n *dom.Node) []*dom.Node {
	if s.Test != NameTest && s.Test != AnyName {
		return n.Tree.Nodes[n.Order+1 : n.End]
	}
	shortest := n.Descendants()
	if s.Test == NameTest {
		shortest = n.Below(n.Tree.ByTag(s.lowerName))
	}
	for _, predicate := range s.Predicates[:s.plain] {
		if len(shortest) <= fewCandidates {
			break
		}
		if list, ok := satisfying(predicate, s, n.Tree); ok && len(list) < len(shortest) {
			shortest = n.Below(list)
		} else if word := neededText(predicate); word != "" && len(shortest) > manyNodes {
			if list, ok := e.holders(n, word, len(shortest)/fewCandidates); ok && len(list) < len(shortest) {
				shortest = list
			}
		}
	}
	return shortest
}

// fewCandidates is how many elements are cheaper to test than to look up.
const fewCandidates = 16

// satisfying returns a list with every element that a predicate of s holds for, if an index has one.
func satisfying(predicate Node, s *Step, tree *dom.Tree) (list []*dom.Node, ok bool) {
	switch p := predicate.(type) {
	case *Call:
		if p.Name == "contains" || p.Name == "starts-with" {
			if part, isLiteral := p.Args[1].(*Literal); isLiteral && part.Value != "" {
				return withAttribute(p.Args[0], tree)
			}
		}
	case *Binary:
		if p.Op == "and" {
			list, ok = satisfying(p.Left, s, tree)
			if !ok {
				return satisfying(p.Right, s, tree)
			}
		}
		if literal, isLiteral := p.Right.(*Literal); isLiteral && p.Op == "=" {
			return equalTo(p.Left, literal.Value, s, tree)
		}
	default:
		return withAttribute(predicate, tree)
	}
	return list, ok
}

func attributeName(n Node) (string, bool) {
	s := nearStep(n)
	if s == nil || s.Axis != Attribute || s.Test != NameTest {
		return "", false
	}
	return s.lowerName, true
}

func withAttribute(n Node, tree *dom.Tree) ([]*dom.Node, bool) {
	name, ok := attributeName(n)
	if !ok {
		return nil, false
	}
	return tree.ByAttribute(name), true
}

func equalTo(left Node, value string, s *Step, tree *dom.Tree) ([]*dom.Node, bool) {
	if name, ok := attributeName(left); ok {
		return tree.ByAttributeValue(name, value), true
	}
	if !readsOwnText(left) {
		return nil, false
	}
	key, short := appendTextKey(nil, value)
	if !short {
		return nil, false
	}
	return byText(tree, s.lowerName)[string(key)], true
}

// readsOwnText recognises ., normalize-space() and normalize-space(.).
func readsOwnText(n Node) bool {
	if call, ok := n.(*Call); ok && call.Name == "normalize-space" {
		return len(call.Args) == 0 || readsOwnText(call.Args[0])
	}
	s := nearStep(n)
	return s != nil && s.Axis == Self && s.Test == AnyNode
}

// A longer text is left out of the index, so that containers cost it little.
const maxKeyLength = 120

// appendTextKey adds text without its white space, and reports whether that is short enough for a key.
func appendTextKey(key []byte, text string) ([]byte, bool) {
	for i := 0; i < len(text) && len(key) <= maxKeyLength; i++ {
		if !ascii.IsSpace(text[i]) {
			key = append(key, text[i])
		}
	}
	return key, len(key) <= maxKeyLength
}

// textIndexes has an index for each tag that was asked about; "" stands for any.
type textIndexes struct{ byTag sync.Map }

func byText(tree *dom.Tree, tag string) map[string][]*dom.Node {
	indexes := dom.Derived(tree, func(*dom.Tree) *textIndexes { return &textIndexes{} })
	index, _ := indexes.byTag.LoadOrStore(tag, sync.OnceValue(func() map[string][]*dom.Node {
		elements, text := tree.Elements, dom.Derived(tree, joinText)
		if tag != "" {
			elements = tree.ByTag(tag)
		}
		index, buffer := make(map[string][]*dom.Node, len(elements)), make([]byte, 0, maxKeyLength+1)
		for _, n := range elements {
			if key, short := appendTextKey(buffer, text.of(n)); short {
				index[string(key)] = append(index[string(key)], n)
			}
		}
		return index
	}))
	return index.(func() map[string][]*dom.Node)()
}
