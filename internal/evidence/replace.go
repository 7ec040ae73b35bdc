package evidence

import (
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Replacement asks for a locator to put in the place of one of a key's.
type Replacement struct {
	Key   *keyset.Key
	Index int
	// Given is the locator to try. With nil, sturdy ones are made for the key's element. Suits, if it is set, chooses among those.
	Given *locator.Locator
	Suits func(locator.Change) bool
	// Verified has the changes, best first, with which the key keeps its element on every page.
	Verified []locator.Change
}

// maxProposals bounds the elements that locators are made for, since each takes several queries.
const maxProposals = 10_000

// Verify fills in the replacements. The first of a key's pages proposes, and then every page may refuse.
func (e *Evidence) Verify(replacements []*Replacement) {
	if !e.Complete() {
		return
	}
	e.propose(replacements)
	open := slices.DeleteFunc(slices.Clone(replacements), func(r *Replacement) bool { return len(r.Verified) == 0 })
	var mutex sync.Mutex
	isNeeded := func(i int) bool {
		return slices.ContainsFunc(open, func(r *Replacement) bool { return e.mayBeUsedOn(r.Key, i) })
	}
	e.eachPage(isNeeded, func(pageIndex int, p *page.Page) {
		here := slices.DeleteFunc(slices.Clone(open), func(r *Replacement) bool { return !e.mayBeUsedOn(r.Key, pageIndex) })
		results := e.resolve(p, keysOf(here))
		mutex.Lock()
		defer mutex.Unlock()
		for i, r := range here {
			r.Verified = slices.DeleteFunc(r.Verified, func(c locator.Change) bool { return !r.keeps(p, results[i], c.Locator) })
		}
	})
	if !e.Complete() {
		for _, r := range open {
			r.Verified = nil
		}
	}
}

func (e *Evidence) propose(replacements []*Replacement) {
	onPage := make([][]*Replacement, len(e.openers))
	proposalsLeft := maxProposals
	for _, r := range replacements {
		if r.Given != nil {
			r.Verified = []locator.Change{{Locator: r.Given}}
			continue
		}
		if len(e.Judged[r.Key]) == 0 || proposalsLeft == 0 {
			continue
		}
		if o := e.Judged[r.Key][0]; e.mayBeUsedOn(r.Key, o.pageIndex) && o.Index >= 0 && o.Attempts[r.Index].Count <= 1 {
			proposalsLeft--
			onPage[o.pageIndex] = append(onPage[o.pageIndex], r)
		}
	}
	e.eachPage(func(i int) bool { return len(onPage[i]) > 0 }, func(pageIndex int, p *page.Page) {
		here := onPage[pageIndex]
		results := e.resolve(p, keysOf(here))
		parallel.Each(parallel.Cores(), len(here), func(_, i int) { here[i].proposeOn(p, results[i]) })
	})
}

func (r *Replacement) proposeOn(p *page.Page, result *keyset.Result) {
	const enough = 4
	root, err := keyset.Root(p, result.Scope)
	// Where the runtime finds another element than was meant, a sturdier way to that one is no fix.
	if err != nil || result.Element == nil || result.InBrowser != nil {
		return
	}
	target := repair.Target{Page: p, Root: root, Element: result.Element, Runtime: r.Key.Runtime}
	for change := range (repair.Proposer{Target: target, Old: r.Key.Locators[r.Index]}).Changes() {
		if r.Suits == nil || r.Suits(change) {
			r.Verified = append(r.Verified, change)
		}
		if len(r.Verified) == enough {
			return
		}
	}
}

func keysOf(replacements []*Replacement) []*keyset.Key {
	keys := make([]*keyset.Key, len(replacements))
	for i, r := range replacements {
		keys[i] = r.Key
	}
	return keys
}

// mayBeUsedOn holds for any page, unless the key is bound.
func (e *Evidence) mayBeUsedOn(k *keyset.Key, pageIndex int) bool {
	if e.usedOn != nil {
		return slices.Contains(e.usedOn[k], pageIndex)
	}
	return slices.ContainsFunc(e.Judged[k], func(o *Outcome) bool { return !o.Bound || o.pageIndex == pageIndex })
}

// keeps reports whether a key that has an element on this page still has it with l in place.
func (r *Replacement) keeps(p *page.Page, result *keyset.Result, l *locator.Locator) bool {
	root, err := keyset.Root(p, result.Scope)
	if err != nil || result.Element == nil {
		return true
	}
	found := find.Run(p, root, l)
	if found.Err != nil || found.Uncertain != "" {
		return false
	}
	findsIt := len(found.Elements) > 0 && found.Elements[0] == result.Element
	if r.Given != nil {
		neverRuns := r.Index > result.Index
		stillMisses := r.Index < result.Index && len(found.Elements) == 0
		return findsIt || neverRuns || stillMisses
	}
	// A locator that matches several may be meant to, and one element cannot stand for them.
	return findsIt && len(found.Elements) == 1 && result.Attempts[r.Index].Count <= 1
}
