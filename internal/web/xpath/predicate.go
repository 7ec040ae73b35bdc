package xpath

import (
	"math"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// narrow applies predicates in turn. With reverse, positions count from the end.
func (e *evaluator) narrow(set nodeSet, predicates []Node, reverse bool) nodeSet {
	for _, predicate := range predicates {
		if len(set) == 0 {
			break
		}
		first, last, isWindow := e.window(predicate, len(set))
		switch {
		case !isWindow:
			set = e.keep(set, predicate, reverse)
		case first > last:
			return nil
		case reverse:
			set = set[len(set)-last : len(set)-first+1]
		default:
			set = set[first-1 : last]
		}
	}
	return set
}

func (e *evaluator) keep(set nodeSet, predicate Node, reverse bool) (kept nodeSet) {
	for i, it := range set {
		f := focus{it, i + 1, len(set)}
		if reverse {
			f.position = len(set) - i
		}
		if e.holds(predicate, f) {
			kept = e.add(kept, it)
		} else if !e.budget.Spend(0) {
			break
		}
	}
	return kept
}

// add appends to a set under construction, and allocates nothing for the first item.
func (e *evaluator) add(set nodeSet, it item) nodeSet {
	if set == nil {
		return e.one(it)
	}
	return append(set, it)
}

func (e *evaluator) holds(predicate Node, f focus) bool {
	if predicate.facts().kind == numberKind {
		return e.number(predicate, f) == float64(f.position)
	}
	return e.boolean(predicate, f)
}

// window returns the positions that a predicate such as [2], [last() - 1] or
// [position() < 4] keeps of size nodes, without a look at any of them.
func (e *evaluator) window(predicate Node, size int) (first, last int, ok bool) {
	op, bound := "=", predicate
	if b, isBinary := predicate.(*Binary); isBinary && b.kind == booleanKind {
		if call, isCall := b.Left.(*Call); isCall && call.Name == "position" {
			op, bound = b.Op, b.Right
		}
	}
	if f := bound.facts(); f.kind != numberKind || f.uses&^usesSize != 0 {
		return 0, 0, false
	}
	at, low, high := e.number(bound, focus{size: size}), 1.0, float64(size)
	switch op {
	case "=":
		low, high = max(low, math.Ceil(at)), min(high, math.Floor(at))
	case "<":
		high = min(high, math.Ceil(at)-1)
	case "<=":
		high = min(high, math.Floor(at))
	case ">":
		low = max(low, math.Floor(at)+1)
	case ">=":
		low = max(low, math.Ceil(at))
	default:
		return 0, 0, false
	}
	if low <= high {
		return int(low), int(high), true
	}
	return 1, 0, true
}

// narrowSiblings applies predicates to a set in which positions count among the nodes of one parent.
func (e *evaluator) narrowSiblings(set nodeSet, predicates []Node) nodeSet {
	type tally struct{ seen, size int }
	for _, predicate := range predicates {
		families, tallies := map[item]*tally{}, make([]*tally, len(set))
		for i, it := range set {
			tallies[i] = memo.Get(&families, it.parent(), func() *tally { return &tally{} })
			tallies[i].size++
		}
		var kept nodeSet
		for i, it := range set {
			tallies[i].seen++
			if e.holds(predicate, focus{it, tallies[i].seen, tallies[i].size}) {
				kept = append(kept, it)
			}
		}
		set = kept
	}
	return set
}
