// Package keyset holds the keys of one file, compiled, and resolves them on a
// page: scopes first, and then each key's locators in order.
package keyset

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Key is one thing that is looked for: a key of a map, a step, or a locator in code.
type Key struct {
	Name string
	// Definition has the key's scope and tags.
	Definition *schema.Definition
	Expect
	// Locators are tried in order.
	Locators []*locator.Locator
	// Unjudged is set where the file does not say what to search, so that no answer would count.
	Unjudged bool
	// Skipped is set for a locator in a test that never runs.
	Skipped bool

	// Runtime is that of the key's set.
	Runtime predict.Runtime
	// Index is the key's position in its set. Scope is nil for the whole page, and for a scope that the set lacks.
	Index int
	Scope *Key
}

// NewKey returns a key that no map defines.
func NewKey(name string, expect Expect, locators ...*locator.Locator) *Key {
	return &Key{Name: name, Definition: &schema.Definition{Key: name}, Expect: expect, Locators: locators}
}

// AllowsMany reports whether the locator at an index may match several elements.
func (k *Key) AllowsMany(index int) bool { return k.Count != One || k.Locators[index].Strategy.Many }

// IsForMany reports whether the locator at an index stands for all of its matches.
func (k *Key) IsForMany(index int) bool { return k.Count == Many || k.Locators[index].Strategy.Many }

// IsKnown reports whether the key can be looked for at all.
func (k *Key) IsKnown() bool {
	return !k.Unjudged && !slices.ContainsFunc(k.Locators, func(l *locator.Locator) bool { return l.Partial })
}

// Set is the keys of one file, in its order.
type Set struct {
	Keys    []*Key
	Runtime predict.Runtime

	byName map[string]*Key
	// inBrowser is nil unless the set predicts another runtime.
	inBrowser *Set
}

// New returns the set of some keys, which it numbers and ties to their scopes.
func New(keys []*Key) *Set {
	s := &Set{Keys: keys, byName: make(map[string]*Key, len(keys))}
	for i, k := range keys {
		k.Index = i
		s.byName[k.Name] = k
	}
	for _, k := range keys {
		if scope := k.Definition.ScopeKey; scope != nil {
			k.Scope = s.byName[*scope]
		}
	}
	return s
}

// Compile compiles every strategy of a map.
func Compile(m *schema.Map) *Set {
	keys := make([]*Key, len(m.Definitions))
	parallel.Each(parallel.Cores(), len(keys), func(_, i int) {
		d := m.Definitions[i]
		keys[i] = &Key{Name: d.Key, Definition: d, Expect: expectOf(d), Locators: make([]*locator.Locator, len(d.Tries))}
		for j := range d.Tries {
			keys[i].Locators[j] = compile.Strategy(&d.Tries[j], d.Params)
		}
	})
	return New(keys)
}

// Lookup returns the last key of a name, or nil.
func (s *Set) Lookup(name string) *Key { return s.byName[name] }

// Names returns the names of the keys.
func (s *Set) Names() []string {
	names := make([]string, len(s.Keys))
	for i, k := range s.Keys {
		names[i] = k.Name
	}
	return names
}
