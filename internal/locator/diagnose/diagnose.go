// Package diagnose says why a strategy matches nothing, and finds the element that it most likely meant.
package diagnose

import (
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Clue is a reason for a miss. The zero Clue is none.
type Clue struct {
	// Reason is a clause about Nearest, such as "it is outside the scope".
	Reason, Help string
	Nearest      *dom.Node
	// Cause is what hides or encloses Nearest, if that is another element.
	Cause *dom.Node
	// Strength ranks clues, from 0 to 1. An exact match somewhere else beats every near one.
	Strength float64

	hasOtherNumber bool
}

// The strengths of the kinds of clue. A near match has its likeness times near.
const (
	exactButHidden = 1
	exactElsewhere = 0.95
	exactButOther  = 0.85
	near           = 0.8
	partOfChain    = 0.2
	lastResort     = 0.1
	// leastLikeness keeps unrelated text from being offered.
	leastLikeness = 0.4
)

func stronger(a, b Clue) Clue {
	if b.Strength > a.Strength {
		return b
	}
	return a
}

type search struct {
	page *page.Page
	root *dom.Node
	*schema.Strategy
	link    *locator.Link
	dialect locator.Dialect
	budget  *budget.Budget
}

// Miss explains why a valid locator matches nothing from root: an element or the root of a tree.
// What it quotes of the page is masked.
func Miss(p *page.Page, root *dom.Node, l *locator.Locator) Clue {
	clue := miss(p, root, l)
	if clue.Reason != "" {
		clue.Reason, clue.Help = p.Mask(clue.Reason), p.Mask(clue.Help)
	}
	return clue
}

func miss(p *page.Page, root *dom.Node, l *locator.Locator) Clue {
	if l.InBrowser != nil {
		l = l.InBrowser
	}
	if l.Partial || len(l.Links) == 0 {
		return Clue{}
	}
	if len(l.Links) > 1 {
		return inChain(p, root, l)
	}
	return searchMiss(p, root, &l.Links[0], l.Dialect)
}

func searchMiss(p *page.Page, root *dom.Node, link *locator.Link, dialect locator.Dialect) Clue {
	if link.Search == nil {
		return Clue{}
	}
	s := search{page: p, root: root, Strategy: link.Search, link: link, dialect: dialect, budget: budget.ForNodes(p.DOM().NodeCount)}
	clue := s.near()
	if clue.Strength >= exactElsewhere {
		return clue
	}
	return stronger(clue, s.elsewhere())
}

// near looks below the root for what comes nearest.
func (s search) near() (clue Clue) {
	switch s.Type {
	case schema.Role:
		clue = s.otherState()
		if clue.Nearest == nil {
			clue = s.nearRole()
		}
	case schema.Text:
		clue = s.nearText(s.Query)
	case schema.Label:
		clue = s.nearLabel()
	case schema.CSS:
		clue = s.nearSelector()
	case schema.XPath:
		clue = s.nearExpression()
	default:
		clue = s.nearAttribute(locator.Attribute(s.Strategy))
	}
	return clue
}

// run runs the link alone from a root.
func (s search) run(root *dom.Node) find.Found {
	return find.Run(s.page, root, &locator.Locator{Dialect: s.dialect, Links: []locator.Link{*s.link}})
}

// part runs a piece of the link's selector or expression.
func (s search) part(query string) find.Found {
	if s.dialect == locator.Playwright {
		return find.Run(s.page, s.root, compile.PlaywrightSelector(call.Text{Value: s.Type + "=" + query}, compile.Options{}))
	}
	return find.Run(s.page, s.root, compile.Strategy(&schema.Strategy{Type: s.Type, Query: query}, nil))
}

// elsewhere runs the link in the trees that it cannot see into, and outside the scope. What is inside the scope comes first.
func (s search) elsewhere() Clue {
	if clue := s.inOtherTrees(true); clue.Nearest != nil {
		return clue
	}
	if s.root.Kind == dom.Element {
		if found := s.run(s.root.Tree.Root).Elements; len(found) > 0 {
			return s.outsideScope(found[0])
		}
	}
	return s.inOtherTrees(false)
}

func (s search) inOtherTrees(insideScope bool) Clue {
	isByMeaning := s.Type == schema.Role || s.Type == schema.Text || s.Type == schema.Label
	seesIntoShadows := isByMeaning && s.link.Kind == locator.Find || s.dialect == locator.Playwright && s.Type != schema.XPath
	for _, tree := range s.page.DOM().Trees {
		if tree == s.root.Tree || s.holds(tree) != insideScope || seesIntoShadows && tree.IsShadow() && !tree.Closed {
			continue
		}
		found := s.run(tree.Root)
		if found.Err != nil {
			break
		}
		if len(found.Elements) > 0 {
			return s.inTree(found.Elements[0], tree)
		}
	}
	return Clue{}
}

// holds reports whether a shadow root or a frame is inside the scope, at any depth.
func (s search) holds(tree *dom.Tree) bool {
	for host := tree.Host; host != nil; host = host.Tree.Host {
		if s.root.Contains(host) {
			return true
		}
	}
	return false
}

func (s search) outsideScope(n *dom.Node) Clue {
	clue := Clue{Reason: "the match is outside the scope", Nearest: n, Strength: exactElsewhere}
	if s.dialect == locator.Browser {
		clue.Help = "change or remove the scopeKey"
	}
	return clue
}

// waysIn says how each dialect gets into a shadow root, and into a frame.
var waysIn = map[locator.Dialect]struct{ shadow, frame string }{
	locator.Browser:        {`only "role", "text" and "label" strategies see into shadow roots`, "add a key for the frame, and make it this key's scopeKey"},
	locator.Playwright:     {"XPath does not enter shadow roots; CSS and the getBy methods do", "enter the frame first, with frameLocator(…)"},
	locator.Cypress:        {"go through its host with shadow(), or set includeShadowDom", "search from the frame's body: its('0.contentDocument.body')"},
	locator.Selenium:       {"search by CSS from the shadow root of its host", "switch the driver to that frame first"},
	locator.TestingLibrary: {"search within() an element of that shadow root", "search within() the body of the frame's contentDocument"},
}

func (s search) inTree(n *dom.Node, tree *dom.Tree) Clue {
	clue := Clue{Nearest: n, Cause: tree.Host, Strength: exactElsewhere}
	switch {
	case tree.Host == nil:
		return s.outsideScope(n)
	case tree.Closed:
		clue.Reason, clue.Help = "the match is in a closed shadow root", "no locator sees into a closed shadow root; find its host"
	case tree.IsShadow():
		clue.Reason, clue.Help = "the match is in a shadow root", waysIn[s.dialect].shadow
	default:
		clue.Reason, clue.Help = "the match is in a frame", waysIn[s.dialect].frame
	}
	return clue
}
