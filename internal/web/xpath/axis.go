package xpath

import (
	"math"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// axis returns the nodes on the step's axis that pass its node test and its plain predicates.
func (e *evaluator) axis(s *Step, from item) nodeSet {
	n := from.node
	switch s.Axis {
	case Attribute:
		return e.plain(s, e.attributes(s, from))
	case Self:
		return e.upwards(s, from, 1)
	case Parent:
		return e.upwards(s, from.parent(), 1)
	case Ancestor:
		return e.upwards(s, from.parent(), math.MaxInt)
	case AncestorOrSelf:
		return e.upwards(s, from, math.MaxInt)
	case Descendant:
		return e.descendants(s, from)
	case DescendantOrSelf:
		return slices.Concat(e.upwards(s, from, 1), e.descendants(s, from))
	case Following:
		return e.inTree(s, n.Tree).between(followingStart(from), math.MaxInt32)
	case Preceding:
		return e.preceding(s, n)
	default:
	}
	switch {
	case from.attr != 0 || s.Axis == Namespace:
		return nil
	case s.Axis == Child:
		return e.children(s, n)
	case n.Parent == nil:
		return nil
	}
	siblings := memo.Get(&e.lists, listKey{s, n.Parent}, func() nodeSet { return e.children(s, n.Parent) })
	if s.Axis == FollowingSibling {
		return siblings.between(n.End, math.MaxInt32)
	}
	return siblings.between(0, n.Order)
}

// listKey names the nodes that a step accepts under one root. Plain predicates
// do not depend on where a step started, so the long axes are slices of such lists.
type listKey struct {
	step *Step
	root *dom.Node
}

func (e *evaluator) inTree(s *Step, tree *dom.Tree) nodeSet {
	return memo.Get(&e.lists, listKey{s, tree.Root}, func() nodeSet { return e.descendants(s, item{node: tree.Root}) })
}

func (e *evaluator) plain(s *Step, set nodeSet) nodeSet {
	return e.narrow(set, s.Predicates[:s.plain], false)
}

func followingStart(from item) int32 {
	if from.attr != 0 {
		return from.node.Order + 1
	}
	return from.node.End
}

func (e *evaluator) attributes(s *Step, from item) (found nodeSet) {
	if from.attr != 0 {
		return nil
	}
	n := from.node
	e.budget.Spend(len(n.Attrs) / 4)
	for i := range n.Attrs {
		if s.matchesAttribute(n, &n.Attrs[i]) {
			found = e.add(found, item{n, int32(i + 1)})
		}
	}
	return found
}

func (e *evaluator) upwards(s *Step, from item, levels int) (found nodeSet) {
	for at := from; at.node != nil && levels > 0; at, levels = at.parent(), levels-1 {
		e.budget.Spend(1)
		if s.matches(at) {
			found = e.add(found, at)
		}
	}
	slices.Reverse(found)
	return e.plain(s, found)
}

// manyNodes is the size of a subtree from which its root's children are worth
// keeping, for predicates such as [../li] that come back to it.
const manyNodes = 256

func (e *evaluator) children(s *Step, parent *dom.Node) nodeSet {
	list := func() (found nodeSet) {
		for child := parent.FirstChild; child != nil && e.budget.Spend(1); child = child.Next {
			if it := (item{node: child}); s.matches(it) {
				found = e.add(found, it)
			}
		}
		return e.plain(s, found)
	}
	switch {
	case s.Axis != Child || parent.End-parent.Order <= manyNodes:
		return list()
	case s.Test == NameTest && s.plain == 0:
		return namedChildren(s, parent)
	}
	return memo.Get(&e.lists, listKey{s, parent}, list)
}

// childLists keeps, for all the expressions on a page, the children by name of the roots of large subtrees.
// So tr[4000] costs no more than tr[1].
type childLists struct{ lists sync.Map }

type childKey struct {
	parent *dom.Node
	name   string
}

func namedChildren(s *Step, parent *dom.Node) nodeSet {
	kept := dom.Derived(parent.Tree, func(*dom.Tree) *childLists { return &childLists{} })
	key := childKey{parent, s.Name}
	if found, ok := kept.lists.Load(key); ok {
		return found.(nodeSet)
	}
	var found nodeSet
	for child := parent.FirstChild; child != nil; child = child.Next {
		if it := (item{node: child}); s.matches(it) {
			found = append(found, it)
		}
	}
	kept.lists.Store(key, slices.Clip(found))
	return slices.Clip(found)
}

func (e *evaluator) descendants(s *Step, from item) (found nodeSet) {
	if from.attr != 0 {
		return nil
	}
	candidates := e.candidatesBelow(s, from.node)
	if !e.budget.Spend(len(candidates)) {
		return nil
	}
	if s.plain == 0 && len(candidates) > fewCandidates {
		found = make(nodeSet, 0, len(candidates))
	}
	for _, n := range candidates {
		if it := (item{node: n}); e.accepts(s, it) {
			found = e.add(found, it)
		}
	}
	return found
}

// accepts applies the node test and the plain predicates, which need no position.
func (e *evaluator) accepts(s *Step, it item) bool {
	if !s.matches(it) {
		return false
	}
	for _, predicate := range s.Predicates[:s.plain] {
		if !e.budget.Spend(0) || !e.boolean(predicate, focus{it, 1, 1}) {
			return false
		}
	}
	return true
}

// preceding returns what ends before n starts, or as many of the nearest as the step can use.
func (e *evaluator) preceding(s *Step, n *dom.Node) (found nodeSet) {
	before := e.inTree(s, n.Tree).between(0, n.Order)
	holdsAncestor := false
	for at := n.Parent; at != nil && !holdsAncestor && e.budget.Spend(1); at = at.Parent {
		holdsAncestor = len(before.between(at.Order, at.Order+1)) > 0
	}
	if !holdsAncestor {
		return before
	}
	wanted := len(before)
	if s.plain < len(s.Predicates) && s.Predicates[s.plain].facts().uses&usesSize == 0 {
		if _, last, ok := e.window(s.Predicates[s.plain], wanted); ok {
			wanted = last
		}
	}
	for i := len(before) - 1; i >= 0 && len(found) < wanted && e.budget.Spend(1); i-- {
		if !before[i].node.Contains(n) {
			found = e.add(found, before[i])
		}
	}
	slices.Reverse(found)
	return found
}
