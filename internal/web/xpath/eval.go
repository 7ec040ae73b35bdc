package xpath

import (
	"math"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Select returns the elements of document.evaluate(x, context), in document order.
// Its error is budget.ErrExceeded, or a *source.SyntaxError where Chromium throws.
func (x *Expr) Select(context *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
	if err := x.Check(); err != nil {
		return nil, err
	}
	if x.childPath != nil && x.childPath.suits(context) {
		return x.childPath.selectFrom(context, b)
	}
	return x.evaluate(context, b)
}

func (x *Expr) evaluate(context *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
	e := evaluator{budget: b, tree: context.Tree}
	found := e.compute(x.Root, focus{item{node: context}, 1, 1}).nodes
	if err := b.Err(); err != nil {
		return nil, err
	}
	if e.err != nil {
		return nil, e.err
	}
	elements := make([]*dom.Node, 0, len(found))
	for _, it := range found {
		if it.isElement() {
			elements = append(elements, it.node)
		}
	}
	return elements, nil
}

// focus is XPath's evaluation context.
type focus struct {
	item
	position, size int
}

// evaluator is the state of one Select. Once the budget is spent, every
// expression gives the empty set at once.
type evaluator struct {
	budget *budget.Budget
	tree   *dom.Tree
	err    *source.SyntaxError

	constants map[Node]value
	texts     map[Node]map[string]bool
	lists     map[listKey]nodeSet
	tables    map[*Call]translation
	slab      []item
	textTree  *dom.Tree
	text      *treeText
}

// one returns a set of one item; predicates make too many to allocate each.
func (e *evaluator) one(it item) nodeSet {
	if len(e.slab) == cap(e.slab) {
		e.slab = make([]item, 0, min(2*cap(e.slab)+8, 512))
	}
	e.slab = append(e.slab, it)
	end := len(e.slab)
	return e.slab[end-1 : end : end]
}

// eval computes what is the same for every node, such as an absolute path, only once.
func (e *evaluator) eval(n Node, f focus) value {
	if !e.budget.Spend(1) {
		return value{}
	}
	switch n := n.(type) {
	case *Literal:
		e.budget.Spend(len(n.Value) / bytesPerStep)
		return stringValue(n.Value)
	case *Number:
		return numberValue(n.Value)
	}
	if n.facts().uses != 0 {
		return e.compute(n, f)
	}
	v := memo.Get(&e.constants, n, func() value { return e.compute(n, f) })
	e.budget.Spend(len(v.text) / bytesPerStep)
	return v
}

func (e *evaluator) compute(n Node, f focus) value {
	switch n := n.(type) {
	case *Path:
		return value{nodes: e.path(n, f)}
	case *Filter:
		return value{nodes: e.narrow(e.nodes(n.Of, f), n.Predicates, false)}
	case *Group:
		return e.eval(n.Inner, f)
	case *Union:
		var all []item
		for _, arm := range n.Arms {
			nodes := e.nodes(arm, f)
			e.budget.Spend(len(nodes))
			all = append(all, nodes...)
		}
		return value{nodes: ordered(all)}
	case *Binary:
		return e.binary(n, f)
	case *Negation:
		return numberValue(-e.number(n.Operand, f))
	case *Call:
		return e.call(n, f)
	}
	return stringValue("")
}

// nodes evaluates what must be a node set. Like Chromium, it objects only when it gets there.
func (e *evaluator) nodes(n Node, f focus) nodeSet {
	if k := n.facts().kind; k != nodesKind && e.err == nil {
		e.err = &source.SyntaxError{Offset: n.Span().Start, Message: "found a " + k.String() + " where a node set should be"}
	}
	return e.eval(n, f).nodes
}

func (e *evaluator) number(n Node, f focus) float64 { return e.toNumber(e.eval(n, f)) }

func (e *evaluator) binary(b *Binary, f focus) value {
	switch {
	case b.Op == "or":
		return booleanValue(e.boolean(b.Left, f) || e.boolean(b.Right, f))
	case b.Op == "and":
		return booleanValue(e.boolean(b.Left, f) && e.boolean(b.Right, f))
	case b.kind == booleanKind:
		return booleanValue(e.comparison(b, f))
	}
	left, right := e.number(b.Left, f), e.number(b.Right, f)
	switch b.Op {
	case "+":
		return numberValue(left + right)
	case "-":
		return numberValue(left - right)
	case "*":
		return numberValue(left * right)
	case "div":
		return numberValue(left / right)
	}
	return numberValue(math.Mod(left, right))
}
