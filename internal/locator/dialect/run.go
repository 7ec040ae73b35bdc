package dialect

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Keep returns the nodes that pass a test, in a new slice.
func (r *Run) Keep(nodes []*dom.Node, passes func(*dom.Node) bool) []*dom.Node {
	var kept []*dom.Node
	for _, n := range nodes {
		if !r.Budget.Spend(1) {
			return nil
		}
		if passes(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// Union returns what is found from any of some nodes, in the order of the document and without repeats.
func (r *Run) Union(nodes []*dom.Node, from func(*dom.Node) []*dom.Node) []*dom.Node {
	var all []*dom.Node
	seen := map[*dom.Node]bool{}
	for _, n := range nodes {
		all = append(all, r.Keep(from(n), func(found *dom.Node) bool {
			isNew := found != nil && !seen[found]
			seen[found] = true
			return isNew
		})...)
		if r.Budget.Err() != nil {
			return nil
		}
	}
	slices.SortStableFunc(all, func(a, b *dom.Node) int {
		if a.Tree == b.Tree {
			return cmp.Compare(a.Order, b.Order)
		}
		return cmp.Compare(a.ID, b.ID)
	})
	return all
}

// Sorted returns nodes in the order of the document, without repeats.
func (r *Run) Sorted(nodes []*dom.Node) []*dom.Node {
	return r.Union(nodes, func(n *dom.Node) []*dom.Node { return []*dom.Node{n} })
}

// Text returns a node's textContent, and charges for its length.
func (r *Run) Text(n *dom.Node) string {
	const bytesPerStep = 16
	text := n.TextContent()
	r.Budget.Spend(len(text)/bytesPerStep + int(n.End-n.Order)/bytesPerStep)
	return text
}

// Fits reports whether a text fits a pattern.
func (r *Run) Fits(pattern *locator.Pattern, text string) bool {
	switch {
	case pattern.Regexp != nil:
		return pattern.Regexp.Test(text, r.Budget)
	case pattern.IgnoreCase:
		return pattern.Comparison.Holds(jstext.Lower(text), jstext.Lower(pattern.Text.Value))
	}
	return pattern.Comparison.Holds(text, pattern.Text.Value)
}

// Visible reports whether an element shows, and doubts the answer where only layout could tell.
func (r *Run) Visible(n *dom.Node) bool {
	visible, sure := r.Page.Visible(n)
	if !sure && r.Uncertain == "" {
		r.Uncertain = "only layout can tell whether " + r.Page.Excerpt(n) + " is visible"
	}
	return visible
}

// Among returns the test of whether a node is one of some.
func Among(nodes []*dom.Node) func(*dom.Node) bool {
	set := make(map[*dom.Node]bool, len(nodes))
	for _, n := range nodes {
		set[n] = true
	}
	return func(n *dom.Node) bool { return set[n] }
}

// Squeeze makes each run of white space one space, and keeps those at the ends.
func Squeeze(text string) string {
	const mark = "."
	marked := jstext.Collapse(mark + text + mark)
	return marked[len(mark) : len(marked)-len(mark)]
}
