package keyset

import (
	"errors"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// For returns the set as a runtime resolves it, which for a browser is the set itself.
func (s *Set) For(runtime predict.Runtime) *Set {
	if runtime.IsBrowser() {
		return s
	}
	keys := make([]*Key, len(s.Keys))
	for i, k := range s.Keys {
		keys[i] = &Key{Name: k.Name, Definition: k.Definition, Expect: k.Expect, Unjudged: k.Unjudged, Runtime: runtime}
		for _, l := range k.Locators {
			keys[i].Locators = append(keys[i].Locators, runtime.Locator(l))
		}
	}
	predicted := New(keys)
	predicted.Runtime, predicted.inBrowser = runtime, s
	return predicted
}

// Difference is how a browser answers a key, where the set's runtime gives it another element or none.
type Difference struct {
	// Doubt has the cause, and the browser's element.
	Doubt
	Help string
}

// difference returns nil where the two agree, and where the browser has no answer to compare with.
func (s *Set) difference(predicted, inBrowser *Result) *Difference {
	if predicted.Element == inBrowser.Element || inBrowser.Uncertain() != "" {
		return nil
	}
	d := &Difference{Doubt: Doubt{Element: inBrowser.Element}}
	// The first strategy that either of them took is the one on which they part.
	index := predicted.Index
	if index < 0 || inBrowser.Index >= 0 && inBrowser.Index < index {
		index = inBrowser.Index
	}
	switch {
	case predicted.Attempts[index].Err != nil || !brittle.Analyze(inBrowser.Key.Locators[index]).Valid || hasInvalidScope(inBrowser.Key):
		return nil
	case predicted.Scope == nil && predicted.Key.Definition.ScopeKey != nil && predicted.Element != nil:
		d.Reason, d.Help = "searches the whole page when a scope misses", "mend the scope"
	case predicted.Scope != inBrowser.Scope || errors.Is(inBrowser.Err, ErrScope):
		d.Reason, d.Help = "finds another scope", "mend the scope"
	default:
		d.Reason, d.Help = s.Runtime.Cause(predicted.Key.Locators[index].Strategy, predicted.Element, inBrowser.Element)
	}
	return d
}

// hasInvalidScope reports whether a scope around a key has a strategy that only the runtime can read.
func hasInvalidScope(k *Key) bool {
	for depth := 0; k.Scope != nil && depth < longestLoop; depth++ {
		k = k.Scope
		if slices.ContainsFunc(k.Locators, func(l *locator.Locator) bool { return !brittle.Analyze(l).Valid }) {
			return true
		}
	}
	return false
}

// withDifferences returns copies of the results that say where a browser differs.
func (s *Set) withDifferences(p *page.Page, results []*Result) []*Result {
	keys := make([]*Key, len(results))
	for i, r := range results {
		keys[i] = s.inBrowser.Keys[r.Key.Index]
	}
	for i, inBrowser := range s.inBrowser.Resolve(p, keys) {
		copied := *results[i]
		copied.InBrowser = s.difference(&copied, inBrowser)
		results[i] = &copied
	}
	return results
}
