package evidence

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// plan says which keys are examined on which pages.
type plan struct {
	// keys has each page's keys, in the order of the map.
	keys [][]*schema.Definition
	// bound has the keys that some page binds, and the scopes around them.
	bound map[*schema.Definition]bool
	// surveyed is set if every page has been opened.
	surveyed bool
}

func (e *Evidence) plan() plan {
	p := plan{keys: make([][]*schema.Definition, len(e.pages)), bound: map[*schema.Definition]bool{}}
	pagesOf := map[*schema.Definition][]int{}
	for i, page := range e.pages {
		if page.Binds == nil {
			continue
		}
		bound := slices.DeleteFunc(slices.Clone(e.selectors.Definitions), func(d *schema.Definition) bool { return !page.Binds(d) })
		for _, d := range WithScopes(e.selectors, bound) {
			pagesOf[d], p.bound[d] = append(pagesOf[d], i), true
		}
	}
	if len(e.pages) == 1 {
		p.keys[0] = e.selectors.Definitions
		return p
	}
	free := slices.DeleteFunc(slices.Clone(e.selectors.Definitions), func(d *schema.Definition) bool { return p.bound[d] })
	if p.surveyed = len(free) > 0; p.surveyed {
		for i, best := range e.survey(free) {
			pagesOf[free[i]] = best.pages
		}
	}
	for _, d := range e.selectors.Definitions {
		for _, i := range pagesOf[d] {
			p.keys[i] = append(p.keys[i], d)
		}
	}
	return p
}

// rank orders the results of one key on different pages; the least is the best.
// After the winning strategy come several matches, fallbacks that disagree, a hidden element, and dead fallbacks.
type rank [5]int32

// The first part of the rank of a key that has no winning strategy.
const (
	scopeMissed = math.MaxInt32 - iota
	frameNotSaved
	searched
)

func rankOf(page *snapshots.Page, r *resolve.Result) rank {
	switch {
	case errors.Is(r.Err, find.ErrFrameNotSaved):
		return rank{frameNotSaved}
	case errors.Is(r.Err, resolve.ErrScope):
		return rank{scopeMissed}
	case r.Element == nil:
		return rank{searched}
	}
	k := rank{int32(r.Index), int32(min(r.Attempts[r.Index].Count, 2))}
	if isHidden(bridge.Page(page), bridge.Node(r.Element)) {
		k[3] = 1
	}
	for i := r.Index + 1; i < len(r.Attempts); i++ {
		if r.Attempts[i].Count == 0 {
			k[4]++
		} else if !agrees(bridge.Page(page), r, i) {
			k[2]++
		}
	}
	return k
}

// best is where a key does best: the first such page, or all those on which it was searched in vain.
type best struct {
	rank  rank
	pages []int
}

// maxMissPages bounds the pages that are searched for the reason of one miss.
const maxMissPages = 8

func (b *best) offer(k rank, page int) {
	switch order := slices.Compare(k[:], b.rank[:]); {
	case b.pages == nil || order < 0:
		b.rank, b.pages = k, []int{page}
	case order == 0:
		limit := 1
		if k[0] == searched {
			limit = maxMissPages
		}
		b.pages = append(b.pages, page)
		slices.Sort(b.pages)
		b.pages = b.pages[:min(len(b.pages), limit)]
	}
}

func (e *Evidence) survey(keys []*schema.Definition) []best {
	bests := make([]best, len(keys))
	var mutex sync.Mutex
	e.eachPage(func(int) bool { return true }, func(i int, page *snapshots.Page) {
		results := e.resolve(i, page, keys)
		if e.Pages[i].Err != nil {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		for k, r := range results {
			bests[k].offer(rankOf(page, r), i)
		}
	})
	return bests
}
