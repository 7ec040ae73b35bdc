// Package resolve finds the element of each key of a selector map on a page.
package resolve

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Resolver resolves the keys of one map on one page. It remembers its results,
// which callers must not change, and is safe to use from many goroutines.
type Resolver struct {
	selectors *schema.Map
	page      *snapshots.Page
	// remembered has the results from the top of the page.
	remembered map[*schema.Definition]*memo
}

type memo struct {
	once   sync.Once
	result atomic.Pointer[Result]
}

// New returns a resolver for a map on a page.
func New(selectors *schema.Map, page *snapshots.Page) *Resolver {
	r := &Resolver{selectors: selectors, page: page, remembered: make(map[*schema.Definition]*memo, len(selectors.Definitions))}
	memos := make([]memo, len(selectors.Definitions))
	for i, d := range selectors.Definitions {
		r.remembered[d] = &memos[i]
	}
	return r
}

// Key resolves one key. The search for it, or for its outermost scope, starts
// at root; nil stands for the whole page, and a frame for its document.
func (r *Resolver) Key(key string, root *snapshots.Element) *Result {
	d := r.selectors.Lookup(key)
	if d == nil {
		return &Result{Key: key, Index: -1, Err: fmt.Errorf("the map has no key %q", key)}
	}
	chain, result := r.unresolvedScopes(d, root == nil)
	for _, d := range slices.Backward(chain) {
		if root != nil {
			result = r.resolve(d, result, root)
			continue
		}
		m, outer := r.remembered[d], result
		m.once.Do(func() { m.result.Store(r.resolve(d, outer, nil)) })
		result = m.result.Load()
	}
	return result
}

// All resolves every key on all cores, and returns the results in the map's order.
func (r *Resolver) All() []*Result {
	definitions := r.selectors.Definitions
	results := make([]*Result, len(definitions))
	parallel.Each(parallel.Cores(), len(definitions), func(_, i int) { results[i] = r.Key(definitions[i].Key, nil) })
	return results
}

// unresolvedScopes lists d and the scopes around it, innermost first, up to one whose
// result is remembered. It is a loop, since a chain may be as long as the map.
func (r *Resolver) unresolvedScopes(d *schema.Definition, useMemo bool) (chain []*schema.Definition, outer *Result) {
	seen := map[*schema.Definition]bool{}
	for d != nil && !seen[d] {
		if known := r.remembered[d].result.Load(); useMemo && known != nil {
			return chain, known
		}
		chain, seen[d] = append(chain, d), true
		if d.ScopeKey == nil {
			break
		}
		d = r.selectors.Lookup(*d.ScopeKey)
	}
	return chain, nil
}

// resolve runs every strategy of d. outer is the result of its scope key: nil if that is unknown or in a loop.
func (r *Resolver) resolve(d *schema.Definition, outer *Result, root *snapshots.Element) *Result {
	started := time.Now()
	result := &Result{Key: d.Key, Scope: root, Index: -1, Attempts: make([]Attempt, len(d.Tries))}
	for i := range d.Tries {
		result.Attempts[i] = Attempt{Strategy: &d.Tries[i], Err: d.Tries[i].Err}
	}
	if d.ScopeKey != nil {
		if outer == nil || outer.Element == nil {
			result.Scope, result.Err = nil, fmt.Errorf("%w: %q", ErrScope, *d.ScopeKey)
			return result
		}
		result.Scope = outer.Element
	}
	from, err := searchRoot(result.Scope)
	if err != nil {
		result.Err = fmt.Errorf("%w: %w", ErrScope, err)
		return result
	}
	for i := range result.Attempts {
		attempt := &result.Attempts[i]
		found, err := find.All(bridge.Page(r.page), from, attempt.Strategy)
		if attempt.record(r.page, found, err); attempt.Count > 0 && result.Element == nil {
			result.Element, result.Index = attempt.Matches[0], i
		}
	}
	if result.Element == nil {
		result.Err = errNoMatch
	}
	result.Duration = time.Since(started)
	return result
}
