package repair

import (
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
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
		best = max(best, Sturdiness(&tries[i]))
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
	if scoped := pl.inClosedMenu(n); scoped != nil {
		return scoped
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
