package keyset

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Resolver resolves the keys of one set on one page. It remembers its results,
// which callers must not change, and is safe to use from many goroutines.
type Resolver struct {
	page *page.Page
	// lenient is set for a runtime that takes the whole page for a scope that is missing, and any element for a root.
	lenient bool
	// remembered has the results from the top of the page, by the index of the key.
	remembered []memo
}

type memo struct {
	once   sync.Once
	result atomic.Pointer[Result]
}

// On returns the resolver of the set on a page.
func (s *Set) On(p *page.Page) *Resolver {
	return &Resolver{page: p, lenient: s.Runtime == predict.DGX, remembered: make([]memo, len(s.Keys))}
}

// Resolve resolves some of the set's keys on a page, on all cores.
func (s *Set) Resolve(p *page.Page, keys []*Key) []*Result {
	resolver := s.On(p)
	results := make([]*Result, len(keys))
	parallel.FromBothEnds(len(keys), func(i int) { results[i] = resolver.Key(keys[i], nil) })
	if s.inBrowser != nil {
		return s.withDifferences(p, results)
	}
	return results
}

// longestLoop bounds the work on a loop of scopes, which is the square of its length.
const longestLoop = 100

// Key resolves one key. The search for it, or for its outermost scope, starts
// at root; nil stands for the whole page, and a frame for its document.
func (r *Resolver) Key(k *Key, root *dom.Node) *Result {
	chain, result := r.unresolvedScopes(k, root == nil)
	// A lenient runtime cuts a loop where it comes round, so each key of it has scopes of its own.
	cutsLoop := r.lenient && result == nil && len(chain) > 0 && chain[len(chain)-1].Scope != nil
	if cutsLoop && len(chain) > longestLoop {
		return blocked(k, nil, fmt.Errorf("%w: %q", ErrScope, k.Scope.Name))
	}
	for _, k := range slices.Backward(chain) {
		if root != nil || cutsLoop {
			result = r.resolve(k, result, root)
			continue
		}
		m, outer := &r.remembered[k.Index], result
		m.once.Do(func() { m.result.Store(r.resolve(k, outer, nil)) })
		result = m.result.Load()
	}
	return result
}

// unresolvedScopes lists k and the scopes around it, innermost first, up to one whose
// result is remembered. It is a loop, since a chain may be as long as the map.
func (r *Resolver) unresolvedScopes(k *Key, useMemo bool) (chain []*Key, outer *Result) {
	seen := map[*Key]bool{}
	for ; k != nil && !seen[k]; k = k.Scope {
		if known := r.remembered[k.Index].result.Load(); useMemo && known != nil {
			return chain, known
		}
		chain = append(chain, k)
		seen[k] = true
	}
	return chain, nil
}

// resolve runs every locator of k. outer is the result of its scope: nil if that is unknown or in a loop.
func (r *Resolver) resolve(k *Key, outer *Result, scope *dom.Node) *Result {
	started := time.Now()
	if name := k.Definition.ScopeKey; name != nil {
		if outer != nil && outer.Element != nil {
			scope = outer.Element
		} else if !r.lenient {
			return blocked(k, nil, fmt.Errorf("%w: %q", ErrScope, *name))
		}
	}
	root, err := Root(r.page, scope)
	if err != nil && r.lenient {
		root = scope
	} else if err != nil {
		return blocked(k, scope, fmt.Errorf("%w: %w", ErrScope, err))
	}
	attempts := make([]Attempt, len(k.Locators))
	for i, l := range k.Locators {
		attempts[i] = AttemptOf(find.Run(r.page, root, l))
	}
	result := NewResult(k, scope, attempts)
	if outer != nil {
		result.ScopeUncertain = outer.Uncertain()
	}
	result.Duration = time.Since(started)
	return result
}

func blocked(k *Key, scope *dom.Node, err error) *Result {
	r := &Result{Key: k, Scope: scope, Index: -1, Attempts: make([]Attempt, len(k.Locators)), Err: err}
	for i, l := range k.Locators {
		r.Attempts[i].Err = l.Strategy.Err
	}
	return r
}

// Root returns the node that a search under a scope starts from. A nil scope is the whole page.
func Root(p *page.Page, scope *dom.Node) (*dom.Node, error) {
	if scope == nil {
		return p.DOM().Top().Root, nil
	}
	return find.Inside(scope)
}
