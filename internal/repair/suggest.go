package repair

import (
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Omission is an element that got no key.
type Omission struct {
	Element *dom.Node
	Reason  string
}

// Suggest writes a map with a key for each element, and for each scope that they
// need. The elements are on pages[0]; the strategies hold on every page.
func Suggest(pages []*page.Page, elements []*dom.Node, runtime predict.Runtime) (*schema.Map, []Omission) {
	w, omissions := draft(pages, elements, runtime)
	return schema.NewMap(w.definitions...), omissions
}

func draft(pages []*page.Page, elements []*dom.Node, runtime predict.Runtime) (w *mapWriter, omissions []Omission) {
	v := newVersions(pages)
	w = &mapWriter{versions: v, keys: map[*dom.Node]string{}, names: keyNames{}}
	for i, p := range planAll(v, elements, runtime) {
		if n := elements[i]; p != nil {
			w.add(p)
		} else if lacking := v.lacking(n); lacking != nil {
			omissions = append(omissions, Omission{n, "it is not on " + lacking.Name()})
		} else {
			omissions = append(omissions, Omission{n, "no strategy finds it alone"})
		}
	}
	return w, omissions
}

// planAll uses all cores, except for several versions, whose matchers serve one goroutine.
func planAll(v *versions, elements []*dom.Node, runtime predict.Runtime) []*plan {
	count := parallel.Cores()
	if len(v.pages) > 1 {
		count = 1
	}
	plans := make([]*plan, len(elements))
	planners := make([]*planner, count)
	parallel.Each(count, len(elements), func(worker, i int) {
		if planners[worker] == nil {
			planners[worker] = newPlanner(v, runtime)
		}
		plans[i] = planners[worker].plan(elements[i])
	})
	return plans
}

type mapWriter struct {
	versions    *versions
	definitions []*schema.Definition
	// plans has the plan of each definition.
	plans []*plan
	// keys gives an element one key, also when it is a scope and asked for itself.
	keys  map[*dom.Node]string
	names keyNames
}

func (w *mapWriter) add(p *plan) string {
	if key, ok := w.keys[p.element]; ok {
		return key
	}
	d := &schema.Definition{Tries: p.tries, StabilityScore: new(p.score())}
	scopeKey := ""
	if p.scope != nil {
		scopeKey = w.add(p.scope)
		d.ScopeKey = &scopeKey
	}
	d.Key = w.names.claim(w.versions.pages[0], p.element, scopeKey)
	if w.isHiddenEverywhere(p.element) {
		d.Tags = []string{"lint-ignore:hidden-element"}
	}
	w.keys[p.element] = d.Key
	w.definitions, w.plans = append(w.definitions, d), append(w.plans, p)
	return d.Key
}

func (w *mapWriter) isHiddenEverywhere(n *dom.Node) bool {
	for i, p := range w.versions.pages {
		if p.Shows(w.versions.counterpart(n, i)) {
			return false
		}
	}
	return true
}
