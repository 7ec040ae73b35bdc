package css

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

type memoKey struct {
	compound *Compound
	scope    *dom.Node
}

// memo holds, by element, the answers of the search that one combinator makes.
// The table is made only once the search has cost about as much as the table does.
type memo struct {
	steps   int
	answers []answer
}

type answer uint8

const (
	unknown answer = iota
	no
	yes
)

func (m *Matcher) memoOf(c *Compound) *memo {
	key := memoKey{c, m.scope}
	found := m.memos[key]
	if found == nil {
		found = &memo{}
		m.memos[key] = found
	}
	return found
}

func (mo *memo) get(n *dom.Node) answer {
	if mo.answers == nil {
		elements := len(n.Tree.Forest.Elements)
		if mo.steps++; mo.steps < elements/2 {
			return unknown
		}
		mo.answers = make([]answer, elements)
	}
	return mo.answers[n.ID]
}

func (mo *memo) set(n *dom.Node, found bool) {
	if mo.answers != nil {
		mo.answers[n.ID] = no
		if found {
			mo.answers[n.ID] = yes
		}
	}
}

// along reports whether test holds for an element that steps from n lead to.
func (m *Matcher) along(c *Compound, n *dom.Node, step func(*dom.Node) *dom.Node, test func(*dom.Node) bool) bool {
	memo, found := m.memoOf(c), false
	last := step(n)
	for ; last != nil && m.budget.Err() == nil; last = step(last) {
		if known := memo.get(last); known != unknown {
			found = known == yes
			break
		}
		found = test(last)
		if found {
			memo.set(last, true)
			break
		}
	}
	for at := step(n); at != last && memo.answers != nil; at = step(at) {
		memo.set(at, found)
	}
	return found
}

// has matches relative selectors from left to right. The anchor may be a shadow root.
// Costly answers are kept, since all that is below one anchor asks again.
func (m *Matcher) has(s *Simple, anchor *dom.Node) bool {
	key := factKey{s, m.scope, anchor}
	if known, ok := m.anchors[key]; ok {
		return known
	}
	before := m.tests
	found := slices.ContainsFunc(s.Args, func(c *Complex) bool { return m.reaches(c, 0, anchor) })
	if m.tests-before > factSteps {
		m.anchors[key] = found
	}
	return found
}

// fewCandidates is how many elements from an index are cheaper to try than a walk is.
const fewCandidates = 16

// reaches reports whether the compounds of c from the i-th on can be matched, starting at n.
func (m *Matcher) reaches(c *Complex, i int, n *dom.Node) bool {
	if i == len(c.Compounds) {
		return true
	}
	compound := &c.Compounds[i]
	test := func(n *dom.Node) bool { return n != nil && m.compound(compound, n) && m.reaches(c, i+1, n) }
	switch compound.Combinator {
	case Adjacent:
		return test(n.NextElement())
	case Sibling:
		return m.along(compound, n, (*dom.Node).NextElement, test)
	case Child:
		for child := n.FirstElement(); child != nil; child = child.NextElement() {
			if test(child) {
				return true
			}
		}
		return false
	default:
		return m.below(compound, n, i == len(c.Compounds)-1, test)
	}
}

// below reports whether test holds for a descendant of n.
func (m *Matcher) below(c *Compound, n *dom.Node, last bool, test func(*dom.Node) bool) bool {
	// Trying candidates remembers nothing, so it is left to the last compound, where nothing multiplies it.
	if candidates := c.candidates(n); len(candidates) == 0 || last && len(candidates) <= fewCandidates {
		for _, candidate := range candidates {
			if test(candidate) {
				return true
			}
		}
		return false
	}
	return m.inSubtrees(m.memoOf(c), n, test)
}

func (m *Matcher) inSubtrees(memo *memo, parent *dom.Node, test func(*dom.Node) bool) bool {
	for child := parent.FirstElement(); child != nil && m.budget.Spend(1); child = child.NextElement() {
		known := memo.get(child)
		found := known == yes || known == unknown && (test(child) || m.inSubtrees(memo, child, test))
		if memo.set(child, found); found {
			return true
		}
	}
	return false
}

func (m *Matcher) nth(s *Simple, n *dom.Node) bool {
	var position int32
	switch {
	case s.Args != nil:
		position = m.rank(s, n)
	case s.Name == "nth-child":
		position = n.Position().Index
	case s.Name == "nth-last-child":
		position = n.Position().FromEnd
	case s.Name == "nth-of-type":
		position = n.Position().OfType
	default:
		position = n.Position().OfTypeFromEnd
	}
	distance := int(position) - s.B
	return position > 0 && (distance == 0 || s.A != 0 && distance%s.A == 0 && distance/s.A > 0)
}

type factKey struct {
	simple      *Simple
	scope, node *dom.Node
}

// factSteps is what storing a fact costs, so that the budget bounds memory too.
const factSteps = 16

// rank is the position of n among its siblings that match the "of" of s, or 0 if it does not match.
func (m *Matcher) rank(s *Simple, n *dom.Node) int32 {
	if rank, ok := m.ranks[factKey{s, m.scope, n}]; ok {
		return rank
	}
	sibling, step := n.Parent.FirstElement(), (*dom.Node).NextElement
	if s.Name == "nth-last-child" {
		sibling, step = n.Parent.LastChild, (*dom.Node).PrevElement
		if !sibling.IsElement() {
			sibling = step(sibling)
		}
	}
	for count := int32(0); sibling != nil && m.budget.Spend(factSteps); sibling = step(sibling) {
		var rank int32
		if m.list(s.Args, sibling) {
			count++
			rank = count
		}
		m.ranks[factKey{s, m.scope, sibling}] = rank
	}
	return m.ranks[factKey{s, m.scope, n}]
}
