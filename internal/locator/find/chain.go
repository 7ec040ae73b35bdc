package find

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// run is one locator at work on one page. It keeps its first error, after which its answers mean nothing.
type run struct {
	page      *page.Page
	budget    *budget.Budget
	err       error
	uncertain string
	// readStyles is set once the answer may depend on styles.
	readStyles bool

	// guessed is the first element whose visibility was a guess, and assumed replaces every such guess.
	guessed *dom.Node
	assumed *bool

	matcher  *css.Matcher
	patterns map[*locator.Pattern]*textTest
}

func newRun(p *page.Page) *run { return &run{page: p, budget: budget.ForNodes(p.DOM().NodeCount)} }

func (r *run) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *run) failure() error { return cmp.Or(r.err, r.budget.Err()) }

func (r *run) doubt(reason string) { r.uncertain = cmp.Or(r.uncertain, reason) }

func (r *run) chain(l *locator.Locator, root *dom.Node) []*dom.Node {
	reached := []*dom.Node{root}
	for i := range l.Links {
		switch link := &l.Links[i]; link.Kind {
		case locator.AnyFrame:
			return r.inAnyFrame(&locator.Locator{Dialect: l.Dialect, Links: l.Links[i+1:]}, root)
		case locator.EnterFrame:
			root = r.enter(reached)
			if root == nil {
				return nil
			}
			reached = []*dom.Node{root}
		case locator.Find:
			reached = r.find(link, l.Dialect, reached)
		default:
			reached = r.narrow(link, reached, root)
		}
		if !r.budget.Spend(1+len(reached)) || r.err != nil {
			return nil
		}
	}
	if len(reached) == 1 && !reached[0].IsElement() {
		return nil
	}
	return reached
}

// narrow runs a link that is no search. The root is where its chain, or its frame, began.
func (r *run) narrow(link *locator.Link, reached []*dom.Node, root *dom.Node) []*dom.Node {
	filter := func(holds func(*dom.Node) bool) []*dom.Node {
		return keep(reached, func(n *dom.Node) bool { return n.IsElement() && r.failure() == nil && holds(n) != link.Negated })
	}
	switch link.Kind {
	case locator.And:
		return Among(r.chain(link.Other, root), reached)
	case locator.Or:
		return r.inTreeOrder(slices.Concat(reached, r.chain(link.Other, root)))
	case locator.Under:
		return r.union(reached, func(n *dom.Node) []*dom.Node { return r.chain(link.Other, n) })
	case locator.Has:
		return filter(func(n *dom.Node) bool { return len(r.chain(link.Other, n)) > 0 })
	case locator.HasText:
		return filter(r.textTest(link.Pattern).holds)
	case locator.Visible:
		return filter(r.visible)
	case locator.Nth:
		index := link.Index
		if index < 0 {
			index += len(reached)
		}
		if index < 0 || index >= len(reached) {
			return nil
		}
		return reached[index : index+1]
	case locator.Foreign:
		found, uncertain, err := link.Step.Run(r.page, reached, r.budget)
		r.readStyles = true
		r.doubt(uncertain)
		r.fail(err)
		return found
	default:
		return nil
	}
}

func (r *run) find(link *locator.Link, dialect locator.Dialect, reached []*dom.Node) []*dom.Node {
	r.readStyles = r.readStyles || link.Search != nil && link.Search.Type == schema.Role
	if len(reached) > 1 && findsLessFurtherDown(link) {
		reached = outermost(reached)
	}
	return r.union(reached, func(root *dom.Node) []*dom.Node {
		search := r.byPlaywright
		if dialect != locator.Playwright {
			search = func(root *dom.Node, link *locator.Link) ([]*dom.Node, error) {
				return byStrategy(r.page, root, link, r.budget)
			}
		}
		found, err := search(root, link)
		r.fail(err)
		return found
	})
}

// findsLessFurtherDown reports whether all that a search finds under an element, it finds under its ancestors too.
func findsLessFurtherDown(link *locator.Link) bool {
	if link.CSS == nil {
		return link.XPath == nil
	}
	for s := range link.CSS.Simples() {
		if s.Args != nil || s.Kind == css.Nesting || s.Kind == css.PseudoClass && s.Name == "scope" {
			return false
		}
	}
	return true
}

// outermost drops the elements that come right after an ancestor.
func outermost(elements []*dom.Node) []*dom.Node {
	var outer *dom.Node
	return keep(elements, func(n *dom.Node) bool {
		if outer != nil && outer.Contains(n) {
			return false
		}
		outer = n
		return true
	})
}

// union lists what is found from each root, in the order of the roots and without repeats.
func (r *run) union(roots []*dom.Node, from func(*dom.Node) []*dom.Node) (all []*dom.Node) {
	if len(roots) == 1 {
		return from(roots[0])
	}
	seen := map[*dom.Node]bool{}
	for _, root := range roots {
		found := from(root)
		if !r.budget.Spend(1+len(found)) || r.err != nil {
			return nil
		}
		for _, n := range found {
			if !seen[n] {
				seen[n] = true
				all = append(all, n)
			}
		}
	}
	return all
}

// inTreeOrder sorts elements of one document and drops repeats. As in Playwright, a host's children come before its shadow tree.
func (r *run) inTreeOrder(elements []*dom.Node) []*dom.Node {
	r.budget.Spend(len(elements))
	slices.SortFunc(elements, func(a, b *dom.Node) int {
		if a.Tree == b.Tree {
			return cmp.Compare(a.Order, b.Order)
		}
		return slices.Compare(orderPath(a), orderPath(b))
	})
	return slices.Compact(elements)
}

// orderPath puts a shadow tree just before what follows its host, after the trees of the hosts inside that one.
func orderPath(n *dom.Node) []int32 {
	path := []int32{n.Order, 0}
	for tree := n.Tree; tree.IsShadow(); tree = tree.Host.Tree {
		host := tree.Host
		path = append([]int32{host.End - 1, host.End - host.Order}, path...)
	}
	return path
}

// ErrNotAFrame is wrapped by the error of a locator that enters an element which has no document.
var ErrNotAFrame = errors.New("which is not a frame")

// enter returns the document of the first frame, or nil.
func (r *run) enter(frames []*dom.Node) *dom.Node {
	if i := slices.IndexFunc(frames, func(n *dom.Node) bool { return !n.IsFrame() }); i >= 0 {
		r.fail(fmt.Errorf("the locator enters <%.40s>, %w", frames[i].Name, ErrNotAFrame))
		return nil
	}
	if len(frames) == 0 {
		return nil
	}
	if frames[0].Frame == nil {
		r.doubt("the page does not hold the document of " + r.page.Excerpt(frames[0]))
		return nil
	}
	return frames[0].Frame.Root
}

// inAnyFrame runs a locator in root's document and in those of the frames below. Playwright wants matches in one only.
func (r *run) inAnyFrame(l *locator.Locator, root *dom.Node) []*dom.Node {
	found := slices.Clone(r.chain(l, root))
	for n := range root.Composed() {
		if n.IsFrame() {
			if document := r.enter([]*dom.Node{n}); document != nil {
				found = append(found, r.inAnyFrame(l, document)...)
			}
		}
	}
	return found
}
