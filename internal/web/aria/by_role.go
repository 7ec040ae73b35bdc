package aria

import (
	"cmp"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// ByRole is Playwright's getByRole below root; name may be nil. Do not change the result.
func (p *Semantics) ByRole(root *dom.Node, role string, name *Phrase, b *budget.Budget) ([]*dom.Node, error) {
	index, role := p.roles(), strings.ToLower(role)
	var found []*dom.Node
	var err error
	eachScope(root, index.hosts, func(scope *dom.Node) {
		group := index.groups[groupKey{scope.Tree, role}]
		if group == nil || err != nil {
			return
		}
		var inScope []*dom.Node
		if name == nil {
			inScope = scope.Below(group.shown())
		} else {
			inScope, err = group.named().matching(scope, *name, b)
		}
		if found == nil {
			found = inScope
		} else {
			found = append(found, inScope...)
		}
	})
	if err = cmp.Or(err, style.Err(p.styles)); err != nil {
		return nil, err
	}
	return found, nil
}

type roleIndex struct {
	of     []string
	groups map[groupKey]*roleGroup
	hosts  map[*dom.Tree][]*dom.Node
}

type groupKey struct {
	tree *dom.Tree
	role string
}

// roleGroup is the elements of one role in one tree. Styles and names are
// computed only for the groups that a query asks about.
type roleGroup struct {
	all   []*dom.Node
	shown func() []*dom.Node
	named func() *nameIndex
}

func (x *roleIndex) members(tree *dom.Tree, role string) []*dom.Node {
	if group := x.groups[groupKey{tree, role}]; group != nil {
		return group.all
	}
	return nil
}

func (p *Semantics) indexRoles() *roleIndex {
	index := &roleIndex{of: make([]string, len(p.dom.Elements)), groups: map[groupKey]*roleGroup{}, hosts: openHosts(p.dom)}
	for _, n := range p.dom.Elements {
		role := roleOf(n)
		if role == "" {
			continue
		}
		index.of[n.ID] = role
		group := index.groups[groupKey{n.Tree, role}]
		if group == nil {
			group = p.newGroup()
			index.groups[groupKey{n.Tree, role}] = group
		}
		group.all = append(group.all, n)
	}
	return index
}

func (p *Semantics) newGroup() *roleGroup {
	group := &roleGroup{}
	group.shown = sync.OnceValue(func() (shown []*dom.Node) {
		for _, n := range group.all {
			if !p.Hidden(n) {
				shown = append(shown, n)
			}
		}
		return shown
	})
	group.named = sync.OnceValue(func() *nameIndex { return p.indexNames(group.shown()) })
	return group
}

type nameIndex struct {
	elements []*dom.Node
	names    map[*dom.Node]*spelling
	byFolded map[string][]*dom.Node
	// caseless is filled by the first substring query.
	caseless sync.Once
	err      error
}

// indexNames has a budget of its own, so that no query's fate depends on which came first.
func (p *Semantics) indexNames(elements []*dom.Node) *nameIndex {
	x := &nameIndex{elements: elements, names: make(map[*dom.Node]*spelling, len(elements)), byFolded: make(map[string][]*dom.Node, len(elements))}
	b, spellings := budget.ForNodes(p.dom.NodeCount), make([]spelling, len(elements))
	for i, n := range elements {
		name := p.name(n, walk{relation: self}, b)
		if x.err = b.Err(); x.err != nil {
			break
		}
		spellings[i] = spelling{normal: name, folded: jstext.Fold(name)}
		x.names[n] = &spellings[i]
		x.byFolded[spellings[i].folded] = append(x.byFolded[spellings[i].folded], n)
	}
	return x
}

func (x *nameIndex) matching(scope *dom.Node, name Phrase, b *budget.Budget) ([]*dom.Node, error) {
	if x.err != nil {
		return nil, x.err
	}
	candidates := x.elements
	switch {
	case !name.Substring && !name.MatchCase:
		return scope.Below(x.byFolded[name.wholeKey()]), nil
	case !name.Substring:
		candidates = x.byFolded[name.wholeKey()]
	case !name.MatchCase:
		x.caseless.Do(func() {
			for _, s := range x.names {
				s.caseless = jstext.Upper(s.normal)
			}
		})
	}
	var found []*dom.Node
	matches := name.comparer(jstext.Upper)
	for _, n := range scope.Below(candidates) {
		if b.Spend(1) && matches(x.names[n]) {
			found = append(found, n)
		}
	}
	return found, b.Err()
}
