package css

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Matcher matches selectors on one page, from right to left, and remembers enough
// that no combinator is quadratic. It serves one goroutine. Once its budget is
// spent, its answers mean nothing.
type Matcher struct {
	budget *budget.Budget
	// host is the shadow host as seen from inside its tree, where only :host matches it.
	host  *dom.Node
	scope *dom.Node
	// focused is taken to have the focus, if it is not nil.
	focused *dom.Node

	// tests counts the compounds that have been tried.
	tests   int
	memos   map[memoKey]*memo
	ranks   map[factKey]int32
	anchors map[factKey]bool
}

// NewMatcher returns a matcher that spends b.
func NewMatcher(b *budget.Budget) *Matcher {
	return &Matcher{budget: b, memos: map[memoKey]*memo{}, ranks: map[factKey]int32{}, anchors: map[factKey]bool{}}
}

// AssumeFocus makes the matcher take it that n has the focus. Call it before the first match.
func (m *Matcher) AssumeFocus(n *dom.Node) { m.focused = n }

// Match reports whether n matches c up to its Tail. The selector belongs to tree,
// which is n's own or the one that n hosts. A nil scope is the root element.
func (m *Matcher) Match(c *Complex, n *dom.Node, tree *dom.Tree, scope *dom.Node) bool {
	m.enter(tree, scope)
	return m.complex(c, len(c.Compounds)-1, n)
}

// Any is Match for a list, of which only the entries without a Tail can match.
func (m *Matcher) Any(list []*Complex, n *dom.Node, tree *dom.Tree, scope *dom.Node) bool {
	m.enter(tree, scope)
	return m.list(list, n)
}

// HasStates reports whether n matches the pseudo-classes that follow a pseudo-element.
func (m *Matcher) HasStates(states []Simple, n *dom.Node) bool {
	m.enter(n.Tree, nil)
	return m.compound(&Compound{Simples: states}, n)
}

func (m *Matcher) enter(tree *dom.Tree, scope *dom.Node) {
	m.host, m.scope = nil, scope
	if tree.IsShadow() {
		m.host = tree.Host
	}
	if scope != nil && scope.Kind == dom.Document {
		m.scope = nil
	}
}

func (m *Matcher) list(list []*Complex, n *dom.Node) bool {
	for _, c := range list {
		if c.Tail == nil && m.complex(c, len(c.Compounds)-1, n) {
			return true
		}
	}
	return false
}

// complex reports whether n matches the compounds of c up to the i-th.
func (m *Matcher) complex(c *Complex, i int, n *dom.Node) bool {
	compound := &c.Compounds[i]
	if n == nil || !m.compound(compound, n) {
		return false
	}
	if i == 0 || n == m.host {
		return i == 0
	}
	before := func(n *dom.Node) bool { return m.complex(c, i-1, n) }
	switch compound.Combinator {
	case Child:
		if n.Parent.Kind == dom.ShadowRoot {
			return before(m.host)
		}
		return before(n.ParentElement())
	case Adjacent:
		return before(n.PrevElement())
	case Sibling:
		return m.along(compound, n, (*dom.Node).PrevElement, before)
	default:
		return m.along(compound, n, (*dom.Node).ParentElement, before) || before(m.host)
	}
}

func (m *Matcher) compound(c *Compound, n *dom.Node) bool {
	m.tests++
	if !m.budget.Spend(max(1, len(c.Simples)) * (1 + len(n.Attrs)/16)) {
		return false
	}
	if n == m.host {
		return m.hostCompound(c)
	}
	if c.plain != nil && n.IsOrdinary() && !n.Tree.Quirks {
		return c.plain.Match(n.Source)
	}
	for i := range c.Simples {
		s := &c.Simples[i]
		if s.Kind == PseudoElement {
			break
		}
		if !m.simple(s, n) {
			return false
		}
	}
	return c.namespace.holdsElement(n)
}

func (m *Matcher) simple(s *Simple, n *dom.Node) bool {
	switch s.Kind {
	case Type:
		if n.Tree.Document.XML {
			return n.Name == s.written
		}
		return n.Name == s.Name || n.Namespace != dom.HTML && ascii.EqualFold(n.Name, s.Name)
	case ID:
		return m.compare(n.Attr("id"), "=", s.Name, n.Tree.Quirks)
	case Class:
		return m.compare(n.Attr("class"), "~=", s.Name, n.Tree.Quirks)
	case Attribute:
		return m.attribute(s, n)
	case Nesting:
		if s.Args == nil {
			return m.isScope(n)
		}
		return m.list(s.Args, n)
	case PseudoClass:
		return m.pseudoClass(s, n)
	default:
		return true
	}
}

func (m *Matcher) isScope(n *dom.Node) bool {
	return n == m.scope || m.scope == nil && n.Parent.Kind == dom.Document
}

func (m *Matcher) pseudoClass(s *Simple, n *dom.Node) bool {
	if m.focused != nil && s.isPseudoClass("focus", "focus-visible", "focus-within") {
		return n == m.focused || s.Name == "focus-within" && n.Contains(m.focused)
	}
	if s.state != nil {
		return s.state(n)
	}
	switch s.Name {
	case "is", "where", "-webkit-any":
		return m.list(s.Args, n)
	case "not":
		return !m.list(s.Args, n)
	case "has":
		return m.has(s, n)
	case "scope":
		return m.isScope(n)
	case "lang":
		return hasLanguage(n, s.Value)
	case "dir":
		return ascii.EqualFold(directionOf(n), s.Value)
	case "host", "host-context":
		return false
	default:
		return m.nth(s, n)
	}
}

// hostCompound matches the host from inside its tree, where it has no name, class or state.
func (m *Matcher) hostCompound(c *Compound) bool {
	named := false
	for i := range c.Simples {
		switch s := &c.Simples[i]; {
		case s.Kind == PseudoElement:
			return named
		case s.isPseudoClass("has"):
			if !m.has(s, m.host.Shadow.Root) {
				return false
			}
		case m.hostSimple(s):
			named = true
		default:
			return false
		}
	}
	return named
}

func (m *Matcher) hostSimple(s *Simple) bool {
	host := m.host
	switch {
	case s.Kind == Nesting && s.Args == nil && s.End > 0:
		return false // In Chromium a written & is not the host of an @scope, though an implied one is.
	case s.Kind == Nesting || s.isPseudoClass("is", "where", "scope"):
		return m.simple(s, host)
	case s.isPseudoClass("not"):
		return slices.ContainsFunc(s.Args, namesHost) && m.simple(s, host)
	case !s.isPseudoClass("host", "host-context"):
		return false
	}
	m.host = nil
	defer func() { m.host = host }()
	for n := host; n != nil; n = n.ParentOrHost() {
		if s.Args == nil || m.list(s.Args, n) {
			return true
		}
		if s.Name == "host" {
			break
		}
	}
	return false
}

func namesHost(c *Complex) bool {
	return slices.ContainsFunc(c.Subject().Simples, func(s Simple) bool { return s.isPseudoClass("host", "host-context") })
}
