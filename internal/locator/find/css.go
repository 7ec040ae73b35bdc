package find

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// cssQuery matches CSS as Playwright does. Unlike in querySelectorAll, combinators
// cross into open shadow roots, and every part of a selector must match below the root.
type cssQuery struct {
	*run
	texts map[*css.Simple]*locator.Pattern
	// distances has what the layout pseudo-classes measured for the selector at work. The nearest comes first.
	distances map[*dom.Node]float64

	lists   map[listKey][]*dom.Node
	answers map[answerKey]bool
}

// cssScope is where a selector is matched.
type cssScope struct {
	root *dom.Node
	// named is what :scope stands for, once root has moved up to its parent.
	named *dom.Node
	light bool
}

type listKey struct {
	simple *css.Simple
	cssScope
}

// answerKey names a costly question about a node: a :has(), or the search that a combinator makes.
type answerKey struct {
	simple   *css.Simple
	compound *css.Compound
	node     *dom.Node
	cssScope
}

// answerSteps is what remembering an answer costs, so that the budget bounds memory too.
const answerSteps = 8

func (q *cssQuery) remember(key answerKey, compute func() bool) bool {
	answer, known := q.answers[key]
	if !known && q.budget.Spend(answerSteps) {
		if q.answers == nil {
			q.answers = map[answerKey]bool{}
		}
		answer = compute()
		q.answers[key] = answer
	}
	return answer
}

func (q *cssQuery) list(list []*css.Complex, in cssScope) (found []*dom.Node) {
	if len(list) == 1 {
		return q.complex(list[0], in)
	}
	for _, c := range list {
		found = append(found, q.complex(c, in)...)
	}
	return q.inTreeOrder(found)
}

func (q *cssQuery) complex(c *css.Complex, in cssScope) []*dom.Node {
	outer := q.distances
	q.distances = nil
	defer func() { q.distances = outer }()

	candidates, in := q.candidates(c, in)
	found := keep(candidates, func(n *dom.Node) bool { return c.Tail == nil && q.upTo(c, len(c.Compounds)-1, n, in) })
	if q.distances != nil {
		slices.SortStableFunc(found, func(a, b *dom.Node) int { return cmp.Compare(q.distances[a], q.distances[b]) })
	}
	return found
}

func isScope(s css.Simple) bool { return s.Extra != nil && s.Name == "scope" }

func namesScope(c css.Compound) bool { return slices.ContainsFunc(c.Simples, isScope) }

// around moves the root up for a selector with :scope, which may go on to the root's siblings.
func (in cssScope) around(c *css.Complex) cssScope {
	if !in.root.IsElement() || in.root.ParentOrHost() == nil || !slices.ContainsFunc(c.Compounds, namesScope) {
		return in
	}
	return cssScope{root: in.root.ParentOrHost(), named: cmp.Or(in.named, in.root), light: in.light}
}

func (in cssScope) element() *dom.Node {
	if n := cmp.Or(in.named, in.root); n.Kind != dom.Document {
		return n
	}
	return in.root.FirstElement()
}

// candidates returns, in Playwright's order, the elements among which the matches are, and the scope to match them in.
func (q *cssQuery) candidates(c *css.Complex, given cssScope) (found []*dom.Node, in cssScope) {
	in, subject := given.around(c), c.Subject()
	isNative := func(s css.Simple) bool { return s.Extra == nil && s.Kind != css.Universal }
	if !slices.ContainsFunc(subject.Simples, isNative) {
		for i := range subject.Simples {
			if listed, lists := q.listedBy(&subject.Simples[i], in); lists {
				return listed, in
			}
		}
	}
	root := in.root
	if len(c.Compounds) > 1 && namesScope(c.Compounds[0]) && given.named == nil && given.root.IsElement() {
		// Searching all of the parent for each of its children would be quadratic.
		switch next := c.Compounds[1].Combinator; {
		case next == css.Child || next == css.Descendant:
			root = given.root
		case next == css.Adjacent && len(c.Compounds) == 2:
			return keep([]*dom.Node{given.root.NextElement()}, (*dom.Node).IsElement), in
		}
	}
	q.eachScope(root, in.light, func(scope *dom.Node) {
		if here := scope.Below(subject.Candidates(scope.Tree)); found == nil {
			found = slices.Clip(here)
		} else {
			found = append(found, here...)
		}
	})
	return found, in
}

// listedBy returns the matches of a pseudo-class that finds its own, and reports whether it is such a one.
func (q *cssQuery) listedBy(s *css.Simple, in cssScope) (found []*dom.Node, lists bool) {
	switch s.Name {
	case "scope":
		return keep([]*dom.Node{in.element()}, (*dom.Node).IsElement), true
	case "is", "where":
		return q.arguments(s, in), true
	case "light":
		in.light = true
		return q.arguments(s, in), true
	case "nth-match":
		all := q.arguments(s, in)
		if position := *s.Extra.Number; position <= float64(len(all)) {
			return all[int(position)-1 : int(position)], true
		}
		return nil, true
	}
	return nil, false
}

// arguments returns the matches of the selectors in a pseudo-class.
func (q *cssQuery) arguments(s *css.Simple, in cssScope) []*dom.Node {
	found, known := q.lists[listKey{s, in}]
	if !known {
		if q.lists == nil {
			q.lists = map[listKey][]*dom.Node{}
		}
		found = q.list(s.Args, in)
		q.lists[listKey{s, in}] = found
	}
	return found
}

// upTo reports whether n matches the compounds of c up to the i-th.
func (q *cssQuery) upTo(c *css.Complex, i int, n *dom.Node, in cssScope) bool {
	if n == nil || !q.native(&c.Compounds[i], n, in) {
		return false
	}
	// Playwright's own pseudo-classes come last, since they cost most and may have to guess.
	return (i == 0 || q.joined(c, i, n, in)) && q.extended(&c.Compounds[i], n, in)
}

func (q *cssQuery) native(c *css.Compound, n *dom.Node, in cssScope) bool {
	if q.matcher == nil {
		q.matcher = css.NewMatcher(q.budget)
	}
	// The root matches only as a lone :scope, which happens where it has no parent to move up to.
	return (n != in.root || len(c.Simples) == 1 && isScope(c.Simples[0])) && q.matcher.Native(c, n)
}

// joined reports whether the i-th combinator leads from n to a match of the compounds before it.
func (q *cssQuery) joined(c *css.Complex, i int, n *dom.Node, in cssScope) bool {
	combinator := c.Compounds[i].Combinator
	before := in.step(n, combinator)
	switch {
	case before == nil:
		return false
	case combinator == css.Child || combinator == css.Adjacent:
		return q.upTo(c, i-1, before, in)
	case combinator == css.Descendant && i == 1:
		return q.upTo(c, 0, before, in) || q.joined(c, i, before, in)
	}
	return q.remember(answerKey{compound: &c.Compounds[i], node: before, cssScope: in}, func() bool {
		return q.upTo(c, i-1, before, in) || q.joined(c, i, before, in)
	})
}

// step returns the parent or the sibling before n, or nil if that is not below the root.
func (in cssScope) step(n *dom.Node, combinator css.Combinator) *dom.Node {
	next := n.ParentOrHost()
	if combinator == css.Adjacent || combinator == css.Sibling {
		next = n.PrevElement()
	} else if in.light {
		next = n.ParentElement()
	}
	if n == in.root || next == in.root {
		return nil
	}
	return next
}

func (q *cssQuery) extended(c *css.Compound, n *dom.Node, in cssScope) bool {
	for i := range c.Simples {
		if s := &c.Simples[i]; s.Extra != nil && !q.pseudoClass(s, n, in) {
			return false
		}
	}
	return true
}

func (q *cssQuery) pseudoClass(s *css.Simple, n *dom.Node, in cssScope) bool {
	switch s.Name {
	case "scope", "nth-match":
		listed, _ := q.listedBy(s, in)
		return slices.Contains(listed, n)
	case "is", "where", "not", "light":
		in.light = in.light || s.Name == "light"
		matches := func(c *css.Complex) bool { return c.Tail == nil && q.upTo(c, len(c.Compounds)-1, n, in.around(c)) }
		return slices.ContainsFunc(s.Args, matches) != (s.Name == "not")
	case "has":
		in.root = n
		return q.remember(answerKey{simple: s, cssScope: in}, func() bool {
			return slices.ContainsFunc(s.Args, func(c *css.Complex) bool { return q.matchesSome(c, in) })
		})
	case "visible":
		return q.visible(n)
	case "has-text":
		return q.textTest(q.texts[s]).holdsInContent(n)
	case "text", "text-is", "text-matches":
		return q.textTest(q.texts[s]).matches(n)
	}
	return q.isBeside(s, n, q.arguments(s, in))
}

func (q *cssQuery) matchesSome(c *css.Complex, given cssScope) bool {
	outer := q.distances
	q.distances = nil
	defer func() { q.distances = outer }()

	candidates, in := q.candidates(c, given)
	return c.Tail == nil && slices.ContainsFunc(candidates, func(n *dom.Node) bool { return q.upTo(c, len(c.Compounds)-1, n, in) })
}
