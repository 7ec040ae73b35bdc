// Package resolve finds the element of each key of a selector map on a page.
package resolve

import (
	"fmt"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Resolver resolves the keys of one map on one page. It remembers its results,
// which callers must not change, and is safe to use from many goroutines.
type Resolver struct {
	keys     *keyset.Set
	page     *snapshots.Page
	resolver *keyset.Resolver
	// remembered has the results from the top of the page, by the index of the key.
	remembered []atomic.Pointer[Result]
}

// New returns a resolver for a map on a page.
func New(selectors *schema.Map, page *snapshots.Page) *Resolver {
	keys := keyset.Compile(selectors)
	return &Resolver{
		keys:       keys,
		page:       page,
		resolver:   keys.On(bridge.Page(page)),
		remembered: make([]atomic.Pointer[Result], len(keys.Keys)),
	}
}

// Key resolves one key. The search for it, or for its outermost scope, starts
// at root; nil stands for the whole page, and a frame for its document.
func (r *Resolver) Key(key string, root *snapshots.Element) *Result {
	k := r.keys.Lookup(key)
	if k == nil {
		return &Result{Key: key, Index: -1, Err: fmt.Errorf("the map has no key %q", key)}
	}
	if root != nil {
		return exported(r.page, r.resolver.Key(k, bridge.Node(root)))
	}
	known := &r.remembered[k.Index]
	if known.Load() == nil {
		known.CompareAndSwap(nil, exported(r.page, r.resolver.Key(k, nil)))
	}
	return known.Load()
}

// All resolves every key on all cores, and returns the results in the map's order.
func (r *Resolver) All() []*Result {
	results := make([]*Result, len(r.keys.Keys))
	parallel.Each(parallel.Cores(), len(results), func(_, i int) { results[i] = r.Key(r.keys.Keys[i].Name, nil) })
	return results
}
