package style

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// scope is an @scope rule.
type scope struct {
	outer *scope
	// start and limit may be nil. With no start, the root is the parent of the sheet's element.
	start, limit *css.Selector
	// owner is the index of that sheet in treeStyle.sheets.
	owner int
}

type scopeKey struct {
	scope *scope
	tree  *dom.Tree
	node  *dom.Node
}

// matchInScope matches a scoped rule, and returns the distance to the nearest root that it matches under.
func (c *Cascade) matchInScope(e *entry, style *treeStyle, n *dom.Node) (distance int32, matches bool) {
	for _, root := range slices.Backward(c.scopeRoots(e.rule.scope, style, n)) {
		if c.matcher.Match(e.selector, n, style.tree, root) {
			for ; n != root; n = n.ParentOrHost() {
				distance++
			}
			return distance, true
		}
	}
	return 0, false
}

// scopeRoots returns the roots of s that have n in scope, outermost first.
func (c *Cascade) scopeRoots(s *scope, style *treeStyle, n *dom.Node) []*dom.Node {
	key := scopeKey{s, style.tree, n}
	roots, known := c.scopes[key]
	if known || !c.budget.Spend(variableSteps) {
		return roots
	}
	outer := []*dom.Node{nil}
	if s.outer != nil {
		outer = c.scopeRoots(s.outer, style, n)
	}
	if parent := n.ParentOrHost(); parent != nil && n.Tree == style.tree && len(outer) > 0 {
		roots = c.scopeRoots(s, style, parent)
	}
	if slices.ContainsFunc(outer, func(outerRoot *dom.Node) bool {
		if s.start == nil {
			return n == style.implicitRoot(s.owner)
		}
		return c.matcher.Any(s.start.List, n, style.tree, outerRoot)
	}) {
		roots = append(slices.Clip(roots), n)
	}
	if s.limit != nil {
		roots = slices.DeleteFunc(slices.Clone(roots), func(root *dom.Node) bool { return c.matcher.Any(s.limit.List, n, style.tree, root) })
	}
	c.budget.Spend(len(roots))
	c.scopes[key] = roots
	return roots
}

func (s *treeStyle) implicitRoot(sheet int) *dom.Node {
	switch owner := s.sheets[sheet].Owner; {
	case owner != nil:
		return owner.ParentOrHost()
	case s.tree.IsShadow():
		return s.tree.Host
	}
	return s.tree.Root.FirstElement()
}
