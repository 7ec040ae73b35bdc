package cypress

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/jquery"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

func (c compiler) traversal(method *call.Call) locator.Link {
	name, stops := strings.CutSuffix(method.Name, "Until")
	var until []*css.Complex
	filterAt := 0
	if stops {
		_, until = c.optionalSelector(method, 0)
		filterAt = 1
	}
	link, filter := c.optionalSelector(method, filterAt)
	if last := len(method.Args) - 1; last >= 0 && method.Args[last].Kind == call.Object {
		c.Options(method, last, knownOptions...)
	}
	if link.Kind == locator.Unknown {
		return link
	}
	link.Negated = name == "not"
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		q := jquery.On(r)
		matches := func(list []*css.Complex) func(*dom.Node) bool {
			return func(n *dom.Node) bool { return len(q.Filter([]*dom.Node{n}, list)) > 0 }
		}
		switch name {
		case "filter":
			return q.Filter(reached, filter)
		case "not":
			return q.Not(reached, filter)
		case "closest":
			return r.Union(reached, func(n *dom.Node) []*dom.Node {
				way := append([]*dom.Node{n}, along(n, parent)...)
				if i := slices.IndexFunc(way, matches(filter)); i >= 0 {
					return way[i : i+1]
				}
				return nil
			})
		}
		var found []*dom.Node
		for _, n := range reached {
			if r.Budget.Err() != nil {
				return nil
			}
			way := r.Keep(relatives(method.Name, n), func(n *dom.Node) bool { return n != nil })
			if i := slices.IndexFunc(way, matches(until)); stops && i >= 0 {
				way = way[:i]
			}
			found = append(found, way...)
		}
		if filter != nil {
			found = q.Filter(found, filter)
		}
		return inOrder(r, method.Name, found)
	})
}

// inOrder drops repeats and sorts as jQuery does. It leaves alone what can have none, and lists ancestors and earlier
// siblings backwards.
func inOrder(r *dialect.Run, traversal string, found []*dom.Node) []*dom.Node {
	if traversal == "children" || traversal == "next" || traversal == "prev" {
		return found
	}
	found = r.Sorted(found)
	if strings.HasPrefix(traversal, "parents") || strings.HasPrefix(traversal, "prev") {
		slices.Reverse(found)
	}
	return found
}

// relatives returns the elements that a traversal leads to from one.
func relatives(name string, n *dom.Node) []*dom.Node {
	switch name {
	case "children":
		return slices.Collect(n.Children())
	case "parent":
		return []*dom.Node{parent(n)}
	case "parents", "parentsUntil":
		return along(n, parent)
	case "next":
		return []*dom.Node{n.NextElement()}
	case "nextAll", "nextUntil":
		return along(n, (*dom.Node).NextElement)
	case "prev":
		return []*dom.Node{n.PrevElement()}
	case "prevAll", "prevUntil":
		return along(n, (*dom.Node).PrevElement)
	case "siblings":
		if n.Parent == nil {
			return nil
		}
		return slices.DeleteFunc(slices.Collect(n.Parent.Children()), func(sibling *dom.Node) bool { return sibling == n })
	}
	if shadow := n.OpenShadow(); shadow != nil {
		return []*dom.Node{shadow.Root}
	}
	return nil
}

// parent leads out of a shadow root, as Cypress's does and jQuery's does not.
func parent(n *dom.Node) *dom.Node {
	if above := n.ParentOrHost(); above != nil && above.IsElement() {
		return above
	}
	return nil
}

func along(n *dom.Node, next func(*dom.Node) *dom.Node) (way []*dom.Node) {
	for n = next(n); n != nil; n = next(n) {
		way = append(way, n)
	}
	return way
}
