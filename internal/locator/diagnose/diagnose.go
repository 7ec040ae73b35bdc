// Package diagnose says why a strategy matches nothing, and finds the element that it most likely meant.
package diagnose

import (
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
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
	link *locator.Link
}

// Miss explains why a valid locator matches nothing from root: an element or the root of a tree.
func Miss(p *page.Page, root *dom.Node, l *locator.Locator) Clue {
	link := &l.Links[0]
	s := search{page: p, root: root, Strategy: link.Search, link: link}
	var clue Clue
	switch s.Type {
	case schema.Role:
		clue = s.nearRole()
	case schema.Text:
		clue = s.nearText(s.Query)
	case schema.Label:
		clue = s.nearLabel()
	case schema.CSS:
		clue = s.nearSelector()
	case schema.XPath:
		clue = s.nearExpression()
	default:
		clue = s.nearAttribute(brittle.Attribute(s.Strategy))
	}
	if clue.Strength >= exactElsewhere {
		return clue
	}
	return stronger(clue, s.elsewhere())
}

// first returns the first match of a strategy, or nil.
func (s search) first(root *dom.Node, strategy *schema.Strategy) *dom.Node {
	if found, _ := find.All(s.page, root, strategy); len(found) > 0 {
		return found[0]
	}
	return nil
}

// elsewhere runs the strategy outside the scope, and in the trees that it cannot see into.
func (s search) elsewhere() Clue {
	if s.root.Kind == dom.Element {
		if n := s.first(s.root.Tree.Root, s.Strategy); n != nil {
			return outsideScope(n)
		}
	}
	seesIntoShadows := s.Type == schema.Role || s.Type == schema.Text || s.Type == schema.Label
	for _, tree := range s.page.DOM().Trees {
		if tree == s.root.Tree || seesIntoShadows && tree.IsShadow() && !tree.Closed {
			continue
		}
		found, err := find.All(s.page, tree.Root, s.Strategy)
		if err != nil {
			break
		}
		if len(found) > 0 {
			return inTree(found[0], tree)
		}
	}
	return Clue{}
}

func outsideScope(n *dom.Node) Clue {
	return Clue{Reason: "the match is outside the scope", Help: "change or remove the scopeKey", Nearest: n, Strength: exactElsewhere}
}

func inTree(n *dom.Node, tree *dom.Tree) Clue {
	clue := Clue{Nearest: n, Cause: tree.Host, Strength: exactElsewhere}
	switch {
	case tree.Host == nil:
		return outsideScope(n)
	case tree.Closed:
		clue.Reason, clue.Help = "the match is in a closed shadow root", "no strategy sees into a closed shadow root; find its host"
	case tree.IsShadow():
		clue.Reason, clue.Help = "the match is in a shadow root", `only "role", "text" and "label" strategies see into shadow roots`
	default:
		clue.Reason, clue.Help = "the match is in a frame", "add a key for the frame, and make it this key's scopeKey"
	}
	return clue
}

// Hider returns the outermost element that hides n along with itself, which may be n.
func Hider(n *dom.Node, hidden func(*dom.Node) bool) *dom.Node {
	for parent := n.FlatParent(); parent.IsElement() && hidden(parent); parent = parent.FlatParent() {
		n = parent
	}
	return n
}
