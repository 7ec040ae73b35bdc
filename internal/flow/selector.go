package flow

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Selector is CSS as Playwright's locators match it. Unlike querySelectorAll, its
// combinators cross into open shadow roots, and every part must match below the root.
type Selector struct {
	Text   string
	chains [][]link
}

type link struct {
	combinator css.Combinator
	compound   *css.Selector
}

// parseSelector also returns how many bytes it put before text, for the offset of an error.
func parseSelector(text string) (s *Selector, shift int, err error) {
	full := text
	if strings.HasPrefix(ascii.Trim(text), ">") {
		full = ":scope " + text
	}
	parsed, err := css.Parse(full)
	if err != nil {
		return nil, len(full) - len(text), err
	}
	s = &Selector{Text: text}
	for _, complex := range parsed.List {
		var chain []link
		for _, compound := range complex.Compounds {
			alone, err := css.Parse(full[compound.Start:compound.End])
			if err != nil {
				return nil, 0, err
			}
			chain = append(chain, link{compound.Combinator, alone})
		}
		s.chains = append(s.chains, chain)
	}
	return s, 0, nil
}

// all returns the matches below root, in shadow-including tree order.
func (s *Selector) all(root *dom.Node) ([]*dom.Node, error) {
	b := budget.ForNodes(root.Tree.Forest.NodeCount)
	elements, matcher := slices.Collect(root.Composed()), css.NewMatcher(b)
	var scope *dom.Node
	if root.IsElement() {
		scope, elements = root, slices.Insert(elements, 0, root)
	}
	matched := map[*dom.Node]bool{}
	for _, chain := range s.chains {
		var reached map[*dom.Node]bool
		for _, l := range chain {
			next, related := map[*dom.Node]bool{}, map[*dom.Node]bool{}
			for _, n := range elements {
				if reached != nil && !l.joins(n, reached, related) || n == root && !l.namesScope() {
					continue
				}
				if matcher.Any(l.compound.List, n, n.Tree, scope) {
					next[n] = true
				}
			}
			if reached = next; !b.Spend(len(elements)) {
				return nil, b.Err()
			}
		}
		for n := range reached {
			matched[n] = true
		}
	}
	return slices.DeleteFunc(elements, func(n *dom.Node) bool { return !matched[n] }), b.Err()
}

// joins reports whether the combinator leads from a reached element to n. Elements come in
// order, so related has the answer for n's parent and for the sibling before it already.
func (l link) joins(n *dom.Node, reached, related map[*dom.Node]bool) bool {
	from := n.ParentOrHost()
	if l.combinator == css.Adjacent || l.combinator == css.Sibling {
		from = n.PrevElement()
	}
	joined := reached[from] || related[from]
	if joined && (l.combinator == css.Descendant || l.combinator == css.Sibling) {
		related[n] = true
	}
	return joined
}

func (l link) namesScope() bool {
	return slices.ContainsFunc(l.compound.List[0].Compounds[0].Simples, func(s css.Simple) bool { return s.Kind == css.PseudoClass && s.Name == "scope" })
}
