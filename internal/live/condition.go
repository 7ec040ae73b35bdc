package live

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// condition is what the user waits for: a selector, a key, or both, each with a visible element.
type condition struct {
	name  string
	holds func(*page.Page) bool
}

// condition returns nil if the target waits for nothing.
func (t *Target) condition() (*condition, error) {
	var names []string
	var tests []func(*page.Page) bool
	if t.WaitFor != "" {
		selectors, err := parseSelectors("wait for", []string{t.WaitFor})
		if err != nil {
			return nil, err
		}
		names = append(names, words.Quote(t.WaitFor))
		tests = append(tests, func(p *page.Page) bool { return shows(p, selectors[0]) })
	}
	if key := t.WaitForKey; key != "" {
		owner := slices.IndexFunc(t.Maps, func(m *keyset.Set) bool { return m.Lookup(key) != nil })
		if owner < 0 {
			return nil, fmt.Errorf("cannot wait for the key %s: no map of this page has it", words.Quote(key))
		}
		names = append(names, "the key "+words.Quote(key))
		tests = append(tests, func(p *page.Page) bool {
			found := t.Maps[owner].On(p).Key(t.Maps[owner].Lookup(key), nil).Element
			return found != nil && p.Aria().Visible(found)
		})
	}
	if tests == nil {
		return nil, nil
	}
	return &condition{words.List(names, "or"), func(p *page.Page) bool {
		return !slices.ContainsFunc(tests, func(holds func(*page.Page) bool) bool { return !holds(p) })
	}}, nil
}

// shows looks in every shadow root and frame.
func shows(p *page.Page, selector *css.Selector) bool {
	return slices.ContainsFunc(p.DOM().Trees, func(tree *dom.Tree) bool {
		found, _ := selector.QueryAll(tree.Root, budget.ForNodes(p.DOM().NodeCount))
		return slices.ContainsFunc(found, p.Aria().Visible)
	})
}

func parseSelectors(purpose string, texts []string) (selectors []*css.Selector, _ error) {
	for _, text := range texts {
		selector, err := css.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("cannot %s %s: %w", purpose, words.Quote(text), err)
		}
		selectors = append(selectors, selector)
	}
	return selectors, nil
}
