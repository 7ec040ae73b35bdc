package xpath

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

func (e *evaluator) path(p *Path, f focus) nodeSet {
	var set nodeSet
	switch {
	case p.Absolute:
		// In a shadow tree, Chromium starts at the shadow root.
		set = e.one(item{node: e.tree.Root})
	case p.From != nil:
		set = e.nodes(p.From, f)
	default:
		set = e.one(f.item)
	}
	for _, s := range p.Steps {
		if len(set) == 0 || !e.budget.Spend(len(set)) {
			return nil
		}
		set = e.step(s, set)
	}
	return set
}

func (e *evaluator) step(s *Step, from nodeSet) nodeSet {
	positional := s.Predicates[s.plain:]
	switch {
	case s.Deep && s.Axis == Child:
		// //li[1] is the li descendants that come first under their parents.
		found := e.union(outermost(from), func(it item) nodeSet { return e.descendants(s, it) })
		return e.narrowSiblings(found, positional)
	case s.Deep:
		from = e.subtrees(from)
	}
	if len(positional) == 0 && len(from) > 1 {
		from = widest(s.Axis, from)
	}
	return e.union(from, func(it item) nodeSet {
		return e.narrow(e.axis(s, it), positional, s.Axis.reverse())
	})
}

// union gathers what each item leads to.
func (e *evaluator) union(from nodeSet, next func(item) nodeSet) nodeSet {
	if len(from) == 1 {
		return next(from[0])
	}
	var all []item
	tidyAt := 1 << 16
	for _, it := range from {
		found := next(it)
		if !e.budget.Spend(len(found)) {
			return nil
		}
		// Overlapping results must not take more memory than the page does.
		all = append(all, found...)
		if len(all) > tidyAt {
			e.budget.Spend(8 * len(all))
			all = ordered(all)
			tidyAt = max(tidyAt, 4*len(all))
		}
	}
	return ordered(all)
}

// subtrees is the step that // stands for: descendant-or-self::node().
func (e *evaluator) subtrees(from nodeSet) nodeSet {
	all := slices.Clone(from)
	for _, it := range outermost(from) {
		n := it.node
		e.budget.Spend(int(n.End - n.Order))
		for _, below := range n.Tree.Nodes[n.Order+1 : n.End] {
			all = append(all, item{node: below})
		}
	}
	return ordered(all)
}

// outermost leaves out attributes, and the nodes that are inside others.
func outermost(set nodeSet) nodeSet {
	if len(set) == 1 && set[0].attr == 0 {
		return set
	}
	var kept nodeSet
	for _, it := range set {
		if it.attr == 0 && (kept == nil || !kept[len(kept)-1].node.Contains(it.node)) {
			kept = append(kept, it)
		}
	}
	return kept
}

// widest keeps the items whose axis covers that of all the others, so that a
// step from every row of a list visits the list once.
func widest(axis Axis, set nodeSet) nodeSet {
	oneTree := set[0].node.Tree == set[len(set)-1].node.Tree
	switch {
	case axis == Descendant:
		return outermost(set)
	case axis == Preceding && oneTree:
		return set[len(set)-1:]
	case axis == Following && oneTree:
		return nodeSet{slices.MinFunc(set, func(a, b item) int { return int(followingStart(a) - followingStart(b)) })}
	case axis == FollowingSibling || axis == PrecedingSibling:
		return onePerParent(set, axis.reverse())
	}
	return set
}

// onePerParent keeps the first, or the last, of each run of siblings.
func onePerParent(set nodeSet, last bool) (kept nodeSet) {
	places := map[*dom.Node]int{}
	for _, it := range set {
		switch place, seen := places[it.node.Parent]; {
		case it.attr != 0:
		case !seen:
			places[it.node.Parent], kept = len(kept), append(kept, it)
		case last:
			kept[place] = it
		}
	}
	return kept
}
