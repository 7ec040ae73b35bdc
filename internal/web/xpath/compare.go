package xpath

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

func (e *evaluator) comparison(b *Binary, f focus) bool {
	if equal, ok := e.equalsLiteral(b, f); ok {
		return equal
	}
	left, right := e.eval(b.Left, f), e.eval(b.Right, f)
	if b.Op == "=" && left.kind == nodesKind && right.kind == nodesKind {
		if b.Left.facts().uses == 0 {
			return e.shareText(right.nodes, b.Left, left.nodes)
		}
		return e.shareText(left.nodes, b.Right, right.nodes)
	}
	return e.compare(b.Op, left, right)
}

// shareText joins two sets through a hash table, which is kept if the second is a constant.
func (e *evaluator) shareText(first nodeSet, source Node, second nodeSet) bool {
	if len(first) == 0 {
		return false
	}
	build := func() map[string]bool {
		texts := map[string]bool{}
		for _, it := range second {
			texts[e.textOf(it)] = true
		}
		return texts
	}
	var texts map[string]bool
	if source.facts().uses == 0 {
		texts = memo.Get(&e.texts, source, build)
	} else {
		texts = build()
	}
	return slices.ContainsFunc(first, func(it item) bool { return texts[e.textOf(it)] })
}

// compare follows section 3.4 of XPath 1.0: a node set compares as any of its nodes does.
func (e *evaluator) compare(op string, left, right value) bool {
	withBoolean := left.kind == booleanKind || right.kind == booleanKind
	equality := op == "=" || op == "!="
	switch {
	case withBoolean && (equality || left.kind == nodesKind || right.kind == nodesKind):
		return compareNumbers(op, booleanValue(left.boolean()).number, booleanValue(right.boolean()).number)
	case left.kind == nodesKind:
		return slices.ContainsFunc(left.nodes, func(it item) bool {
			return e.budget.Spend(0) && e.compare(op, stringValue(e.textOf(it)), right)
		})
	case right.kind == nodesKind:
		return slices.ContainsFunc(right.nodes, func(it item) bool {
			return e.budget.Spend(0) && e.compare(op, left, stringValue(e.textOf(it)))
		})
	case equality && left.kind == stringKind && right.kind == stringKind:
		return (left.text == right.text) == (op == "=")
	}
	return compareNumbers(op, e.toNumber(left), e.toNumber(right))
}

func compareNumbers(op string, left, right float64) bool {
	switch op {
	case "=":
		return left == right
	case "!=":
		return left != right
	case "<":
		return left < right
	case "<=":
		return left <= right
	case ">":
		return left > right
	}
	return left >= right
}
