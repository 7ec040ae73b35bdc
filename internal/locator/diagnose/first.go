package diagnose

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
)

// ExactFurtherOn returns the control whose whole text is the one that a locator asks for, if
// the locator takes its first match, and that is another control, which only contains the text.
func ExactFurtherOn(p *page.Page, root *dom.Node, l *locator.Locator, taken *dom.Node) *dom.Node {
	if l.Partial || len(l.Links) == 0 {
		return nil
	}
	if last := l.Links[len(l.Links)-1]; last.Kind == locator.Nth && last.Index == 0 && len(l.Links) > 1 {
		l = l.Prefix(len(l.Links) - 1)
	}
	terms := l.Links[len(l.Links)-1].Terms()
	i := slices.IndexFunc(terms, func(t locator.Term) bool {
		return t.IsWords() && t.IsNeeded() && t.IsLiteral() && t.Comparison == locator.Contains
	})
	if i < 0 {
		return nil
	}
	wanted, first := jstext.Collapse(terms[i].Text.Value), controlAround(p, taken)
	says := func(n *dom.Node) bool {
		return strings.EqualFold(p.Text().Of(n), wanted) || strings.EqualFold(p.Aria().Name(n), wanted)
	}
	if first == nil || says(taken) || says(first) {
		return nil
	}
	for _, n := range allMatches(p, root, l) {
		control := controlAround(p, n)
		if control != nil && !first.Contains(control) && says(control) && p.Shows(control) {
			return control
		}
	}
	return nil
}

// allMatches goes on where Cypress's contains() stops at its first.
func allMatches(p *page.Page, root *dom.Node, l *locator.Locator) (all []*dom.Node) {
	last := l.Links[len(l.Links)-1]
	if l.Dialect != locator.Cypress || last.Kind != locator.Foreign {
		return find.Run(p, root, l).Elements
	}
	reached := []*dom.Node{root}
	if len(l.Links) > 1 {
		reached = find.Run(p, root, l.Prefix(len(l.Links)-1)).Elements
	}
	b := budget.ForNodes(p.DOM().NodeCount)
	for _, scope := range reached[:min(len(reached), maxRoots)] {
		for _, n := range scope.Descendants() {
			if traits.IsControl(p, n) {
				found, _, _ := last.Step.Run(p, []*dom.Node{n}, b)
				all = append(all, found...)
			}
		}
	}
	return all
}

func controlAround(p *page.Page, n *dom.Node) *dom.Node {
	for n != nil && !traits.IsControl(p, n) {
		n = n.ParentOrHost()
	}
	return n
}
