package repair

import (
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/record"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// plan is how one element is found: by its strategies, inside the element of a scope if it has one.
type plan struct {
	element *dom.Node
	scope   *plan
	tries   []schema.Strategy
}

// score is what the plan earns: no more than its best strategy, and no more than its scope.
func (p *plan) score() float64 {
	score := 1.0
	for ; p != nil; p = p.scope {
		score = min(score, bestSturdiness(p.tries))
	}
	return score
}

func bestSturdiness(tries []schema.Strategy) (best float64) {
	for i := range tries {
		best = max(best, sturdiness(&tries[i]))
	}
	return best
}

// planner plans for the elements of the first of several versions of a page. It serves one goroutine.
type planner struct {
	versions *versions
	runtime  predict.Runtime
	// plans has the full plans; named those by which an ancestor can be a scope with no help from its content.
	plans, named map[*dom.Node]*plan
}

func newPlanner(v *versions, runtime predict.Runtime) *planner {
	return &planner{versions: v, runtime: runtime, plans: map[*dom.Node]*plan{}, named: map[*dom.Node]*plan{}}
}

func (pl *planner) page() *page.Page { return pl.versions.pages[0] }

// start begins a choice for n inside a scope, which may be nil. It fails if some version lacks either.
func (pl *planner) start(n *dom.Node, scope *plan) (*choice, bool) {
	c := &choice{}
	for i, p := range pl.versions.pages {
		t := Target{Page: p, Element: pl.versions.counterpart(n, i), Runtime: pl.runtime}
		if t.Element == nil {
			return nil, false
		}
		if scope != nil {
			var err error
			if t.Root, err = find.Inside(pl.versions.counterpart(scope.element, i)); err != nil {
				return nil, false
			}
		}
		c.targets = append(c.targets, t)
	}
	return c, true
}

func finish(c *choice, scope *plan) *plan {
	if len(c.taken) == 0 {
		return nil
	}
	return &plan{element: c.targets[0].Element, scope: scope, tries: c.strategies()}
}

// frameOf returns the plan of the frame that n is in; ok is false if that frame has none.
func (pl *planner) frameOf(n *dom.Node) (frame *plan, ok bool) {
	host := n.Tree.Document.Host
	if host == nil {
		return nil, true
	}
	frame = pl.plan(host)
	return frame, frame != nil
}

// plan returns the best way to find n, or nil if no strategy reaches it.
func (pl *planner) plan(n *dom.Node) *plan {
	p, known := pl.plans[n]
	if !known {
		p = pl.work(n)
		pl.plans[n] = p
	}
	return p
}

func (pl *planner) work(n *dom.Node) *plan {
	frame, ok := pl.frameOf(n)
	if !ok {
		return nil
	}
	c, ok := pl.start(n, frame)
	if !ok {
		return nil
	}
	if record.IsIncidental(pl.page(), n) {
		c.takeIdentifiers()
		if scoped := pl.inRecord(n, frame); scoped != nil && len(c.taken) == 0 {
			return scoped
		}
	}
	c.takeOwn()
	if !c.isFirm() {
		if scoped := pl.inNamedAncestor(n); scoped != nil {
			return scoped
		}
		if scoped := pl.inRow(n, frame); scoped != nil {
			return scoped
		}
	}
	c.fill()
	if len(c.taken) == 0 && n.Tree.IsShadow() {
		return pl.inHost(n)
	}
	c.fillByPosition()
	return finish(c, frame)
}

// isFirm reports whether some strategy holds on to more than a class or a tag.
func (c *choice) isFirm() bool {
	for _, taken := range c.taken {
		if !taken.spare || taken.fact == "text" {
			return true
		}
	}
	return false
}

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
