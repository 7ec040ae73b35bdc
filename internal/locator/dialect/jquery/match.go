package jquery

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// Query matches selectors from left to right, since :first and its kin count among all that has matched so far.
type Query struct {
	*dialect.Run
	matcher *css.Matcher
}

// On returns a Query for one run of a link.
func On(r *dialect.Run) Query { return Query{Run: r, matcher: css.NewMatcher(r.Budget)} }

// Find is jQuery's find(). Unlike in querySelectorAll, every part of a selector must match below the context.
func (q Query) Find(contexts []*dom.Node, list []*css.Complex) []*dom.Node {
	var found []*dom.Node
	for _, c := range list {
		found = append(found, q.Union(contexts, func(context *dom.Node) []*dom.Node { return q.complex(context, c) })...)
	}
	return q.Sorted(found)
}

// Filter is jQuery's filter(). A position counts among the nodes given, unless its selector has a combinator.
func (q Query) Filter(nodes []*dom.Node, list []*css.Complex) []*dom.Node {
	var matching []*dom.Node
	for _, c := range list {
		if len(c.Compounds) == 1 {
			matching = append(matching, q.compound(nodes, &c.Compounds[0])...)
			continue
		}
		roots := q.Union(nodes, func(n *dom.Node) []*dom.Node { return []*dom.Node{n.Tree.Root} })
		matching = append(matching, q.Find(roots, []*css.Complex{c})...)
	}
	return q.Keep(nodes, dialect.Among(matching))
}

// Not is jQuery's not().
func (q Query) Not(nodes []*dom.Node, list []*css.Complex) []*dom.Node {
	matches := dialect.Among(q.Filter(nodes, list))
	return q.Keep(nodes, func(n *dom.Node) bool { return !matches(n) })
}

func (q Query) complex(context *dom.Node, c *css.Complex) []*dom.Node {
	reached := []*dom.Node{context}
	for i := range c.Compounds {
		compound := &c.Compounds[i]
		if i == 0 && slices.ContainsFunc(compound.Simples, func(s css.Simple) bool { return s.Name == "scope" && s.Extra != nil }) {
			continue
		}
		reached = q.compound(q.related(reached, compound), compound)
	}
	if c.Tail != nil {
		return nil
	}
	return q.Keep(reached, (*dom.Node).IsElement)
}

// related returns the elements that a compound's combinator leads to.
func (q Query) related(from []*dom.Node, c *css.Compound) []*dom.Node {
	var outer *dom.Node
	parents := map[*dom.Node]bool{}
	return q.Union(from, func(n *dom.Node) (next []*dom.Node) {
		switch c.Combinator {
		case css.Child:
			return slices.Collect(n.Children())
		case css.Adjacent:
			return []*dom.Node{n.NextElement()}
		case css.Sibling:
			for sibling := n.NextElement(); sibling != nil && !parents[n.Parent]; sibling = sibling.NextElement() {
				next = append(next, sibling)
			}
			parents[n.Parent] = true
			return next
		}
		if outer != nil && outer.Contains(n) {
			return nil
		}
		outer = n
		return n.Below(c.Candidates(n.Tree))
	})
}

func (q Query) compound(nodes []*dom.Node, c *css.Compound) []*dom.Node {
	nodes = q.Keep(nodes, func(n *dom.Node) bool { return n.IsElement() && q.matcher.Native(c, n) })
	for i := range c.Simples {
		switch s := &c.Simples[i]; {
		case s.Extra == nil:
		case s.Name == "not":
			nodes = q.Not(nodes, s.Args)
		case s.Name == "contains" || !slices.Contains(positions, s.Name) && !slices.Contains(withText, s.Name):
			nodes = q.Keep(nodes, func(n *dom.Node) bool { return q.is(s, n) })
		default:
			nodes = q.atPositions(nodes, s)
		}
	}
	return nodes
}

func (q Query) atPositions(nodes []*dom.Node, s *css.Simple) []*dom.Node {
	wanted := 0
	if len(s.Extra.Strings) > 0 {
		wanted, _ = strconv.Atoi(strings.TrimSpace(s.Extra.Strings[0].Value))
	}
	if s.Name == "last" {
		wanted = -1
	}
	if wanted < 0 {
		wanted += len(nodes)
	}
	index := -1
	return q.Keep(nodes, func(*dom.Node) bool {
		index++
		switch s.Name {
		case "even", "odd":
			return (index%2 == 0) == (s.Name == "even")
		case "lt":
			return index < wanted
		case "gt":
			return index > wanted
		}
		return index == wanted
	})
}

func (q Query) is(s *css.Simple, n *dom.Node) bool {
	inputType := ""
	if n.Name == "input" {
		inputType = form.InputType(n)
	}
	switch s.Name {
	case "contains":
		return strings.Contains(q.Text(n), s.Extra.Strings[0].Value)
	case "has":
		return len(q.Find([]*dom.Node{n}, s.Args)) > 0
	case "visible", "hidden":
		return q.isVisible(n) == (s.Name == "visible")
	case "focused":
		return n.State&dom.Focus != 0
	case "selected":
		return n.Name == "option" && form.Checked(n)
	case "parent":
		return n.FirstElement() != nil || n.TextContent() != ""
	case "header":
		return slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, n.Name)
	case "input":
		return slices.Contains([]string{"input", "select", "textarea", "button"}, n.Name)
	case "button":
		return n.Name == "button" || inputType == "button"
	case "submit":
		return inputType == "submit" || n.Name == "button" && form.IsSubmitButton(n)
	case "reset":
		return inputType == "reset" || n.Name == "button" && strings.EqualFold(n.Attr("type"), "reset")
	case "text":
		return inputType == "text" && (!n.HasAttr("type") || strings.EqualFold(n.Attr("type"), "text"))
	}
	return inputType == s.Name
}

// isVisible is Cypress's test, which replaces jQuery's. An option shows with its select, and nothing shows at opacity 0.
func (q Query) isVisible(n *dom.Node) bool {
	if n.Name == "html" || n.Name == "body" {
		return true
	}
	isOption := n.Name == "option" || n.Name == "optgroup"
	for above := n; above != nil && above.IsElement() && q.Budget.Spend(1); above = above.ParentOrHost() {
		if isOption && above.Name == "select" {
			return q.Page.Styles().Of(n).Display != "none" && q.isVisible(above)
		}
		if q.Page.IsTransparent(above) {
			return false
		}
	}
	return q.Visible(n)
}
