package css

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// QueryAll is root.querySelectorAll. The only error is budget.ErrExceeded.
func (s *Selector) QueryAll(root *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
	m := NewMatcher(b)
	m.enter(root.Tree, root)
	var found []*dom.Node
	seen := map[*dom.Node]bool{}
	for _, c := range s.List {
		if c.Tail != nil {
			continue
		}
		for _, n := range m.subjects(c, root) {
			if !seen[n] && m.complex(c, len(c.Compounds)-1, n) {
				found = append(found, n)
				if len(s.List) > 1 {
					seen[n] = true
				}
			}
			if !b.Spend(1) {
				return nil, b.Err()
			}
		}
	}
	if len(s.List) > 1 {
		slices.SortFunc(found, func(x, y *dom.Node) int { return cmp.Compare(x.Order, y.Order) })
	}
	return found, nil
}

// subjects is c.candidates, but follows a path such as "body > div:nth-child(3) > a" down from its start.
func (m *Matcher) subjects(c *Complex, root *dom.Node) []*dom.Node {
	isPath := len(c.Compounds) > 1 && m.host == nil &&
		!slices.ContainsFunc(c.Compounds[1:], func(next Compound) bool { return next.Combinator != Child })
	level := c.Compounds[0].Candidates(root.Tree)
	if !isPath || len(level) != 1 || len(c.Subject().candidates(root)) <= fewCandidates {
		return c.candidates(root)
	}
	for i := range c.Compounds[1:] {
		var next []*dom.Node
		for _, parent := range level {
			for child := range parent.Children() {
				if m.compound(&c.Compounds[i+1], child) {
					next = append(next, child)
				}
			}
		}
		level = next
	}
	return root.Below(level)
}

// Matches reports whether the element n matches, with scope as :scope. A nil scope
// is the root element. The only error is budget.ErrExceeded.
func (s *Selector) Matches(n, scope *dom.Node, b *budget.Budget) (bool, error) {
	matches := NewMatcher(b).Any(s.List, n, n.Tree, scope)
	return matches && b.Err() == nil, b.Err()
}

// Key returns the simple selector that narrows c down best through an index, or nil.
func (c *Compound) Key() *Simple {
	var key *Simple
	best := 0
	for i := range c.Simples {
		s := &c.Simples[i]
		if s.Kind == PseudoElement {
			break
		}
		if rank := slices.Index([]Kind{Type, Attribute, Class, ID}, s.Kind) + 1; rank > best {
			key, best = s, rank
		}
	}
	return key
}

// Candidates returns, in document order, the elements of a tree among which all that match c are.
func (c *Compound) Candidates(tree *dom.Tree) []*dom.Node {
	switch key := c.Key(); {
	case key == nil:
		return tree.Elements
	case key.Kind == Type:
		return tree.ByTag(key.Name)
	case key.Kind == Attribute && key.Operator == "=" && !key.IgnoreCase && !ignoresCase(key.Name):
		return tree.ByAttributeValue(key.Name, key.Value)
	case key.Kind == Attribute && slices.Contains([]string{"^=", "$=", "*="}, key.Operator) && !key.IgnoreCase && !ignoresCase(key.Name):
		return holdersOfPart(tree, key)
	case key.Kind == Attribute:
		return tree.ByAttribute(key.Name)
	case key.Kind == Class:
		return tree.ByClass(key.Name)
	default:
		return tree.ByIDSelector(key.Name)
	}
}

func (c *Compound) candidates(root *dom.Node) []*dom.Node { return root.Below(c.Candidates(root.Tree)) }

// candidates narrows the search further where the subject has to be inside one of a few elements.
func (c *Complex) candidates(root *dom.Node) []*dom.Node {
	candidates := c.Subject().candidates(root)
	for i, compound := range c.Compounds[:len(c.Compounds)-1] {
		if next := c.Compounds[i+1].Combinator; compound.Key() != nil && (next == Child || next == Descendant) {
			if holders := compound.Candidates(root.Tree); len(holders)*fewCandidates < len(candidates) {
				candidates = belowAny(holders, candidates)
			}
		}
	}
	return candidates
}

func belowAny(holders, nodes []*dom.Node) (below []*dom.Node) {
	var outer *dom.Node
	for _, holder := range holders {
		if outer != nil && outer.Contains(holder) {
			continue
		}
		outer = holder
		if inside := holder.Below(nodes); len(below) == 0 {
			below = slices.Clip(inside) // Most have one holder, and need no copy.
		} else {
			below = append(below, inside...)
		}
	}
	return below
}
