package xpath

import (
	"slices"
	"sort"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// neededText returns a text that an element holds if the predicate is true of it, or "".
// It knows contains(., 'x') and text() = 'x', with starts-with and normalize-space too.
func neededText(predicate Node) string {
	var subject, other Node
	switch p := predicate.(type) {
	case *Call:
		if p.Name == "contains" || p.Name == "starts-with" {
			subject, other = p.Args[0], p.Args[1]
		}
	case *Binary:
		if p.Op == "=" {
			subject, other = p.Left, p.Right
		}
	default:
	}
	literal, isLiteral := other.(*Literal)
	if !isLiteral || !readsOwnText(subject) && !readsChildText(subject) {
		return ""
	}
	// White space may have been normalized, so the longest word stands for all.
	longest := ""
	for _, word := range ascii.Fields(literal.Value) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// readsChildText recognises text() and normalize-space(text()).
func readsChildText(n Node) bool {
	if call, ok := n.(*Call); ok && call.Name == "normalize-space" && len(call.Args) == 1 {
		n = call.Args[0]
	}
	s := nearStep(n)
	return s != nil && s.Axis == Child && s.Test == TextNode
}

// holders returns the elements below root in which the word starts, unless it stands there more than limit times.
func (e *evaluator) holders(root *dom.Node, word string, limit int) (found []*dom.Node, ok bool) {
	text := dom.Derived(root.Tree, joinText)
	at, end := int(text.starts[root.Order]), int(text.starts[root.End])
	e.budget.Spend((end - at) / bytesPerStep)
	previous := root
	for range limit {
		skipped := strings.Index(text.all[at:end], word)
		if skipped < 0 {
			return found, true
		}
		order := sort.Search(len(text.starts), func(i int) bool { return int(text.starts[i]) > at+skipped }) - 1
		node, known := root.Tree.Nodes[order], len(found)
		for n := node.Parent; !n.Contains(previous); n = n.Parent {
			found = append(found, n)
		}
		slices.Reverse(found[known:])
		previous, at = node, int(text.starts[order+1])
	}
	return nil, false
}
