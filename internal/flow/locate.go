package flow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

func (t Target) String() string {
	var parts []string
	if t.Key != nil {
		parts = append(parts, "the key "+words.Quote(*t.Key))
	}
	if t.Locator != nil {
		parts = append(parts, t.Locator.String())
	}
	if t.Selector != nil {
		parts = append(parts, t.Selector.String())
	}
	return strings.Join(parts, " with ")
}

// locate finds the scopes anew for each step, since the page may have drawn them again.
func (r *Runner) locate(p *page.Page, target Target) (*dom.Node, error) {
	var scope *dom.Node
	for _, outer := range r.scopes {
		var err error
		if scope, err = r.locateIn(p, scope, outer); err != nil {
			if failed, ok := errors.AsType[*Error](err); ok {
				failed.inScope = true
			}
			return nil, err
		}
	}
	return r.locateIn(p, scope, target)
}

func (r *Runner) locateIn(p *page.Page, scope *dom.Node, target Target) (*dom.Node, error) {
	root, err := keyset.Root(p, scope)
	if err != nil {
		return nil, Fail(NotFound, err.Error(), scope)
	}
	var found find.Found
	first := cmp.Or(target.Locator, target.Selector)
	if target.Key != nil {
		if found, err = r.byKey(p, scope, *target.Key); err != nil {
			return nil, err
		}
	} else {
		found = find.Run(p, root, first)
		if found.Err == nil && len(found.Elements) == 0 {
			return nil, explainMiss(p, root, target, first)
		}
	}
	if found.Err == nil && target.Selector != nil && (target.Key != nil || target.Locator != nil) {
		fitting := find.Run(p, root, target.Selector)
		found = find.Found{Elements: find.Among(found.Elements, fitting.Elements), Err: fitting.Err}
	}
	return only(found, target)
}

func only(found find.Found, target Target) (*dom.Node, error) {
	var failed *Error
	switch count := len(found.Elements); {
	case found.Err != nil:
		failed = Fail(InvalidStep, fmt.Sprintf("%s: %v", target, found.Err))
	case count == 0:
		failed = Fail(NotFound, target.String()+" matches nothing")
		failed.Reason = ""
	case count > 1:
		failed = Fail(Ambiguous, fmt.Sprintf("%s matches %d elements", target, count), found.Elements...)
	default:
		return found.Elements[0], nil
	}
	failed.Locator = cmp.Or(target.Locator, target.Selector)
	return nil, failed
}

func explainMiss(p *page.Page, root *dom.Node, target Target, missed *locator.Locator) *Error {
	clue := diagnose.Miss(p, root, missed)
	miss := Fail(NotFound, target.String()+" matches nothing")
	miss.Reason, miss.Locator = clue.Reason, missed
	if clue.Reason != "" {
		miss.Message += ": " + clue.Reason
	}
	if clue.Nearest != nil {
		miss.Candidates = []*dom.Node{clue.Nearest}
	}
	return miss
}

func (r *Runner) mapOf(key string) *keyset.Set {
	if i := slices.IndexFunc(r.Maps, func(m *keyset.Set) bool { return m.Lookup(key) != nil }); i >= 0 {
		return r.Maps[i]
	}
	return nil
}

func (r *Runner) unknownKey(key string) *Error {
	if len(r.Maps) == 0 {
		return Fail(InvalidStep, "the step names the key "+words.Quote(key)+`, but the flow has no "map"`)
	}
	var keys []string
	for _, m := range r.Maps {
		keys = append(keys, m.Names()...)
	}
	return Fail(InvalidStep, strings.TrimSuffix("the map has no key "+words.Quote(key)+"; "+guess.Help(key, keys), "; "))
}

// byKey returns every match of the key's winning strategy, since a step is strict where a key is not.
func (r *Runner) byKey(p *page.Page, scope *dom.Node, name string) (find.Found, error) {
	keys := r.mapOf(name)
	result := keys.On(p).Key(keys.Lookup(name), scope)
	if result.Element == nil {
		miss := Fail(NotFound, fmt.Sprintf("the key %s matches nothing: %v", words.Quote(name), result.Err))
		miss.Reason = result.Err.Error()
		return find.Found{}, miss
	}
	root, err := keyset.Root(p, result.Scope)
	return find.Run(p, root, result.Key.Locators[result.Index]), err
}

// findForm returns the one match of a selector on the whole page, or with none, the first form.
func findForm(p *page.Page, selector *locator.Locator) (*dom.Node, error) {
	if selector == nil {
		for n := range p.DOM().Top().Root.Composed() {
			if n.Atom == atom.Form {
				return n, nil
			}
		}
		return nil, Fail(NotFound, "the page has no form")
	}
	form, err := findOnPage(p, selector)
	if err == nil && form.Atom != atom.Form {
		return nil, Fail(NotActionable, selector.String()+" is not a form", form)
	}
	return form, err
}

func findOnPage(p *page.Page, selector *locator.Locator) (*dom.Node, error) {
	return only(find.Run(p, nil, selector), Target{Selector: selector})
}
