package evidence

import (
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Replacement asks for a strategy to put in the place of one of a key's.
type Replacement struct {
	Definition *schema.Definition
	Index      int
	// Given is the strategy to try. With nil, sturdy ones are made for the key's element.
	Given *schema.Strategy
	// Verified has the strategies, best first, with which the key keeps its element on every page.
	Verified []schema.Strategy
}

// maxProposals bounds the elements that strategies are made for, since each takes several queries.
const maxProposals = 2000

// Verify fills in the replacements.
func (e *Evidence) Verify(replacements []*Replacement) {
	if !e.Complete() {
		return
	}
	// The first of a key's pages proposes, and then every page may refuse.
	proposers := make([][]*Replacement, len(e.pages))
	proposalsLeft := maxProposals
	for _, r := range replacements {
		if judged := e.Judged[r.Definition]; r.Given != nil {
			r.Verified = []schema.Strategy{*r.Given}
		} else if len(judged) > 0 && judged[0].Index >= 0 && judged[0].Attempts[r.Index].Count <= 1 && proposalsLeft > 0 {
			proposalsLeft--
			proposers[judged[0].pageIndex] = append(proposers[judged[0].pageIndex], r)
		}
	}
	e.eachPage(func(i int) bool { return len(proposers[i]) > 0 }, func(i int, page *snapshots.Page) {
		resolver, p := resolve.New(e.selectors, page), bridge.Page(page)
		for _, r := range proposers[i] {
			if result := resolver.Key(r.Definition.Key, nil); result.Element != nil {
				r.Verified = repair.Strategies([]repair.Target{{Page: p, Root: searchRoot(p, result), Element: bridge.Node(result.Element)}})
			}
		}
	})
	open := slices.DeleteFunc(slices.Clone(replacements), func(r *Replacement) bool { return len(r.Verified) == 0 })
	var mutex sync.Mutex
	e.eachPage(func(int) bool { return len(open) > 0 }, func(i int, page *snapshots.Page) {
		resolver := resolve.New(e.selectors, page)
		mutex.Lock()
		defer mutex.Unlock()
		for _, r := range open {
			if e.counts(r.Definition, i) {
				result := resolver.Key(r.Definition.Key, nil)
				r.Verified = slices.DeleteFunc(r.Verified, func(s schema.Strategy) bool { return !r.keeps(bridge.Page(page), result, &s) })
			}
		}
	})
	if !e.Complete() {
		for _, r := range open {
			r.Verified = nil
		}
	}
}

// counts reports whether a key may be used on a page: any, unless it is bound.
func (e *Evidence) counts(d *schema.Definition, page int) bool {
	return slices.ContainsFunc(e.Judged[d], func(o *Outcome) bool { return !o.Bound || o.pageIndex == page })
}

// keeps reports whether a key that has an element on this page still has it with s in place.
func (r *Replacement) keeps(p *page.Page, result *resolve.Result, s *schema.Strategy) bool {
	if result.Element == nil {
		return true
	}
	found, err := find.All(p, searchRoot(p, result), s)
	element := bridge.Node(result.Element)
	switch {
	case err != nil:
		return false
	case r.Given != nil:
		return r.Index > result.Index || len(found) > 0 && found[0] == element || len(found) == 0 && r.Index < result.Index
	}
	// A strategy that matches several may be meant to, and one element cannot stand for them.
	return len(found) == 1 && found[0] == element && result.Attempts[r.Index].Count <= 1
}
