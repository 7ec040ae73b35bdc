package repair

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
)

// inNamedAncestor scopes n to the sturdiest ancestor inside which it has a name of its own.
func (pl *planner) inNamedAncestor(n *dom.Node) *plan {
	var best *plan
	for above := n.ParentOrHost(); above != nil && above.Name != "body"; above = above.ParentOrHost() {
		scope := pl.namedPlan(above)
		if scope == nil || best != nil && scope.score() <= best.scope.score() {
			continue
		}
		scoped := pl.inside(n, scope)
		if scoped == nil && above.Tree == n.Tree {
			break // a wider scope holds the same look-alikes
		}
		if scoped != nil {
			best = scoped
		}
	}
	return best
}

// inClosedMenu scopes a hidden link. It has no role to go by, and its words and address are those of its copies in other menus.
func (pl *planner) inClosedMenu(n *dom.Node) *plan {
	if n.Atom != atom.A || !pl.page().Aria().Hidden(n) || isSteady(n, "id") || len(testCandidates(n)) > 0 {
		return nil
	}
	return pl.inNamedAncestor(n)
}

func (pl *planner) namedPlan(n *dom.Node) *plan {
	p, known := pl.named[n]
	if known {
		return p
	}
	if frame, ok := pl.frameOf(n); ok && mayBeNamed(pl.page(), n) && !record.IsIncidental(pl.page(), n) {
		if c, ok := pl.start(n, frame); ok {
			c.take(withoutText(ownCandidates(pl.page(), n)))
			if len(c.taken) > 0 {
				c.fill()
			}
			p = finish(c, frame)
		}
	}
	pl.named[n] = p
	return p
}

func mayBeNamed(p *page.Page, n *dom.Node) bool {
	_, isAnchor := anchorAt(n)
	role := p.Aria().Role(n)
	return isAnchor || isLandmark(role) || len(tellingAttributes(n)) > 0 || role == "group" || role == "table" || n.HasAttr("aria-labelledby")
}

// withoutText drops what would name a container by all the text in it.
func withoutText(candidates []candidate) (kept []candidate) {
	for _, c := range candidates {
		if c.fact != "text" {
			kept = append(kept, c)
		}
	}
	return kept
}

func (pl *planner) inside(n *dom.Node, scope *plan) *plan {
	c, ok := pl.start(n, scope)
	if !ok {
		return nil
	}
	c.takeOwn()
	if !c.isFirm() {
		return nil
	}
	c.fill()
	return finish(c, scope)
}

// inRecord scopes n to its row or card in a list of data.
func (pl *planner) inRecord(n *dom.Node, frame *plan) *plan {
	scope := pl.recordPlan(record.Of(pl.page(), n), frame)
	if scope == nil {
		return nil
	}
	c, ok := pl.start(n, scope)
	if !ok {
		return nil
	}
	c.takeOwn()
	c.fill()
	return finish(c, scope)
}

// recordPlan finds a record by its identifiers and its title. Its other attributes may be those of the next record too.
func (pl *planner) recordPlan(row *dom.Node, frame *plan) *plan {
	c, ok := pl.start(row, frame)
	if !ok {
		return nil
	}
	c.takeIdentifiers()
	c.takeContent()
	return finish(c, frame)
}

// inRow scopes n to the nearest ancestor that its content tells from the others.
func (pl *planner) inRow(n *dom.Node, frame *plan) *plan {
	const mostLevels = 6
	above := n.ParentOrHost()
	for level := 0; level < mostLevels && above != nil && above.Name != "body"; level, above = level+1, above.ParentOrHost() {
		if len(landmarks(pl.page(), above, n)) == 0 && looseText(above) == "" {
			continue
		}
		c, ok := pl.start(above, frame)
		if !ok {
			return nil
		}
		c.takeContent()
		if len(c.taken) == 0 {
			continue
		}
		return pl.inside(n, finish(c, frame))
	}
	return nil
}

// inHost finds a nameless element of a shadow tree by its role, under its host or an ancestor in that tree.
func (pl *planner) inHost(n *dom.Node) *plan {
	for _, above := range append(Target{Element: n}.ancestors(), n.Tree.Host) {
		scope := pl.plan(above)
		if scope == nil {
			continue
		}
		if c, ok := pl.start(n, scope); ok {
			c.takeOwn()
			c.fill()
			c.fillByPosition()
			if len(c.taken) > 0 {
				return finish(c, scope)
			}
		}
	}
	return nil
}
