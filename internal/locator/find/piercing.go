package find

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// piercing matches CSS as Playwright does, in shadow-including tree order. Unlike querySelectorAll,
// its combinators cross into open shadow roots, and every part must match below the root.
func piercing(selector *css.Selector, root *dom.Node, b *budget.Budget) ([]*dom.Node, error) {
	elements, matcher := slices.Collect(root.Composed()), css.NewMatcher(b)
	var scope *dom.Node
	if root.IsElement() {
		scope, elements = root, slices.Insert(elements, 0, root)
	}
	matched := map[*dom.Node]bool{}
	for _, entry := range selector.List {
		var reached map[*dom.Node]bool
		for i, compound := range entry.Compounds {
			alone := []*css.Complex{{Compounds: entry.Compounds[i : i+1]}}
			next, related := map[*dom.Node]bool{}, map[*dom.Node]bool{}
			for _, n := range elements {
				if reached != nil && !joins(compound.Combinator, n, reached, related) || n == root && !namesScope(&compound) {
					continue
				}
				if matcher.Any(alone, n, n.Tree, scope) {
					next[n] = true
				}
			}
			reached = next
			if !b.Spend(len(elements)) {
				return nil, b.Err()
			}
		}
		for n := range reached {
			matched[n] = matched[n] || entry.Tail == nil
		}
	}
	return slices.DeleteFunc(elements, func(n *dom.Node) bool { return !matched[n] }), b.Err()
}

// joins reports whether the combinator leads from a reached element to n. Elements come in
// order, so related has the answer for n's parent and for the sibling before it already.
func joins(combinator css.Combinator, n *dom.Node, reached, related map[*dom.Node]bool) bool {
	from := n.ParentOrHost()
	if combinator == css.Adjacent || combinator == css.Sibling {
		from = n.PrevElement()
	}
	joined := reached[from] || related[from]
	if joined && (combinator == css.Descendant || combinator == css.Sibling) {
		related[n] = true
	}
	return joined
}

func namesScope(compound *css.Compound) bool {
	return slices.ContainsFunc(compound.Simples, func(s css.Simple) bool { return s.Kind == css.PseudoClass && s.Name == "scope" })
}
