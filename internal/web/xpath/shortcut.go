package xpath

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Most predicates read ., @name or text() of every candidate. These shortcuts do that without making node sets.

// nearStep returns the step of a path that only looks at the context node, its attributes or its children.
func nearStep(n Node) *Step {
	p, ok := n.(*Path)
	if !ok || p.Absolute || p.From != nil || len(p.Steps) != 1 {
		return nil
	}
	if s := p.Steps[0]; !s.Deep && len(s.Predicates) == 0 && (s.Axis == Self || s.Axis == Attribute || s.Axis == Child) {
		return s
	}
	return nil
}

// first returns the first node of a near step; its node is nil if there is none.
func (e *evaluator) first(s *Step, from item) item {
	switch n := from.node; {
	case s.Axis == Self:
		if s.matches(from) {
			return from
		}
	case from.attr != 0:
	case s.Axis == Attribute:
		e.budget.Spend(len(n.Attrs) / 4)
		for i := range n.Attrs {
			if s.matchesAttribute(n, &n.Attrs[i]) {
				return item{n, int32(i + 1)}
			}
		}
	default:
		for child := n.FirstChild; child != nil && e.budget.Spend(1); child = child.Next {
			if s.matches(item{node: child}) {
				return item{node: child}
			}
		}
	}
	return item{}
}

func (e *evaluator) string(n Node, f focus) string {
	if literal, ok := n.(*Literal); ok {
		e.budget.Spend(1 + len(literal.Value)/bytesPerStep)
		return literal.Value
	}
	s := nearStep(n)
	if s == nil {
		return e.toString(e.eval(n, f))
	}
	if it := e.first(s, f.item); it.node != nil {
		return e.textOf(it)
	}
	return ""
}

// boolean stops at the first node of a near step, or of a search such as .//a[@href].
func (e *evaluator) boolean(n Node, f focus) bool {
	if s := nearStep(n); s != nil {
		return e.budget.Spend(1) && e.first(s, f.item).node != nil
	}
	s := searchStep(n)
	if s == nil || f.attr != 0 {
		return e.eval(n, f).boolean()
	}
	// What each row of a table has is in the first, which is cheaper to test than all are to narrow down.
	if s.Test == NameTest {
		tagged := f.node.Below(f.node.Tree.ByTag(s.lowerName))
		if len(tagged) > manyNodes && slices.ContainsFunc(tagged[:fewCandidates], func(n *dom.Node) bool { return e.accepts(s, item{node: n}) }) {
			return true
		}
	}
	for _, candidate := range e.candidatesBelow(s, f.node) {
		if !e.budget.Spend(1) {
			break
		}
		if e.accepts(s, item{node: candidate}) {
			return true
		}
	}
	return false
}

// searchStep returns the last step of .//x, unless it counts positions.
func searchStep(n Node) *Step {
	p, ok := n.(*Path)
	if !ok || p.Absolute || p.From != nil || len(p.Steps) != 2 {
		return nil
	}
	dot, s := p.Steps[0], p.Steps[1]
	if dot.Axis == Self && dot.Test == AnyNode && len(dot.Predicates) == 0 && s.Deep && s.Axis == Child && s.plain == len(s.Predicates) {
		return s
	}
	return nil
}

// subjectText is the string of the first argument, for which the context node stands in.
func (e *evaluator) subjectText(c *Call, f focus) string {
	if len(c.Args) == 0 {
		return e.textOf(f.item)
	}
	return e.string(c.Args[0], f)
}

// equalsLiteral decides @name = 'x' and normalize-space(y) = 'x'; ok is false for any other comparison.
func (e *evaluator) equalsLiteral(b *Binary, f focus) (equal, ok bool) {
	literal, isLiteral := b.Right.(*Literal)
	if !isLiteral || b.Op != "=" {
		return false, false
	}
	if call, isCall := b.Left.(*Call); isCall && call.Name == "normalize-space" {
		return normalizesTo(e.subjectText(call, f), literal.Value), true
	}
	if _, isAttribute := attributeName(b.Left); isAttribute {
		it := e.first(nearStep(b.Left), f.item)
		return it.node != nil && it.attribute().Val == literal.Value, true
	}
	return false, false
}

// normalizesTo stops at the first difference, so the long text of a container costs little.
func normalizesTo(text, want string) bool {
	at, gap := 0, false
	for i := range len(text) {
		c := text[i]
		if c <= ' ' && strings.IndexByte(space, c) >= 0 {
			gap = at > 0
			continue
		}
		if gap {
			if at == len(want) || want[at] != ' ' {
				return false
			}
			at, gap = at+1, false
		}
		if at == len(want) || want[at] != c {
			return false
		}
		at++
	}
	return at == len(want)
}

// treeText is all the text of a tree, of which the string-value of each node is a slice.
type treeText struct {
	all string
	// starts is indexed by Order, and has one more entry for the end.
	starts []int32
}

func joinText(tree *dom.Tree) *treeText {
	starts, length := make([]int32, len(tree.Nodes)+1), 0
	for i, n := range tree.Nodes {
		if n.Kind == dom.Text {
			length += len(n.Data())
		}
		starts[i+1] = int32(length)
	}
	var all strings.Builder
	all.Grow(length)
	for _, n := range tree.Nodes {
		if n.Kind == dom.Text {
			all.WriteString(n.Data())
		}
	}
	return &treeText{all.String(), starts}
}

func (e *evaluator) textBelow(n *dom.Node) string {
	if e.textTree != n.Tree {
		e.textTree, e.text = n.Tree, dom.Derived(n.Tree, joinText)
	}
	return e.text.of(n)
}

func (t *treeText) of(n *dom.Node) string { return t.all[t.starts[n.Order]:t.starts[n.End]] }
