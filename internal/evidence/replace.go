package evidence

import (
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Replacement asks for a locator to put in the place of one of a key's.
type Replacement struct {
	Key   *keyset.Key
	Index int
	// Given is the locator to try. With nil, sturdy ones are made for the key's element.
	Given *locator.Locator
	// Propose, unless it is nil, makes those for a page in a way of its own.
	Propose func(*page.Page) []*locator.Locator
	// Verified has the locators, best first, with which the key keeps its element on every page.
	Verified []*locator.Locator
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
			r.Verified = slices.DeleteFunc(r.Verified, func(l *locator.Locator) bool { return !r.keeps(p, results[i], l) })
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
			r.Verified = []*locator.Locator{r.Given}
			continue
		}
		judged := e.Judged[r.Key]
		if len(judged) > 0 && e.mayBeUsedOn(r.Key, judged[0].pageIndex) && judged[0].Index >= 0 && judged[0].Attempts[r.Index].Count <= 1 && proposalsLeft > 0 {
			proposalsLeft--
			onPage[judged[0].pageIndex] = append(onPage[judged[0].pageIndex], r)
		}
	}
	e.eachPage(func(i int) bool { return len(onPage[i]) > 0 }, func(pageIndex int, p *page.Page) {
		here := onPage[pageIndex]
		results := e.resolve(p, keysOf(here))
		parallel.Each(parallel.Cores(), len(here), func(_, i int) {
			if r := here[i]; r.Propose == nil {
				r.Verified = sturdyLocators(p, results[i], r.Index)
			}
		})
		// A site need not be safe to use from several goroutines.
		for _, r := range here {
			if r.Propose != nil {
				r.Verified = r.Propose(p)
			}
		}
	})
}

func sturdyLocators(p *page.Page, result *keyset.Result, index int) (locators []*locator.Locator) {
	root, err := keyset.Root(p, result.Scope)
	// Where the runtime finds another element than was meant, a sturdier way to that one is no repair.
	if err != nil || result.Element == nil || result.InBrowser != nil {
		return nil
	}
	if old := result.Key.Locators[index]; old.Dialect == locator.Playwright && old.Strategy.Type == schema.Playwright {
		relinker := repair.Relinker{Page: p, Root: root, Locator: old, Accepts: repair.Alone(result.Element)}
		for _, relinked := range relinker.To(result.Element) {
			if len(brittle.Analyze(relinked.Locator).Flaws) == 0 {
				locators = append(locators, relinked.Locator)
			}
		}
		return locators
	}
	runtime := result.Key.Runtime
	for _, s := range repair.Strategies([]repair.Target{{Page: p, Root: root, Element: result.Element, Runtime: runtime}}) {
		locators = append(locators, runtime.Locator(compile.Strategy(&s, nil)))
	}
	return locators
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
