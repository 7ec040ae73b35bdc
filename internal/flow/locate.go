package flow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
)

func (t Target) String() string {
	var parts []string
	if t.Key != nil {
		parts = append(parts, "the key "+words.Quote(*t.Key))
	}
	if t.Strategy != nil {
		parts = append(parts, t.Strategy.String())
	}
	if t.Selector != nil {
		parts = append(parts, "css="+t.Selector.Text)
	}
	return strings.Join(parts, " with ")
}

// locate finds the scopes anew for each step, since the page may have drawn them again.
func (r *Runner) locate(p *page.Page, target Target) (*dom.Node, error) {
	var scope *dom.Node
	for _, next := range append(r.scopes[:len(r.scopes):len(r.scopes)], target) {
		var err error
		if scope, err = r.locateIn(p, scope, next); err != nil {
			return nil, err
		}
	}
	return scope, nil
}

func (r *Runner) locateIn(p *page.Page, scope *dom.Node, target Target) (*dom.Node, error) {
	root := p.DOM().Top().Root
	var found []*dom.Node
	var err error
	if scope != nil {
		if root, err = find.Inside(scope); err != nil {
			return nil, Fail(NotFound, err.Error(), scope)
		}
	}
	switch {
	case target.Key != nil:
		found, err = r.byKey(p, scope, *target.Key)
	case target.Strategy != nil:
		if found, err = find.All(p, root, target.Strategy); err == nil && len(found) == 0 {
			return nil, explainMiss(p, root, target)
		}
	default:
		found, err = target.Selector.all(root)
	}
	if err == nil && target.Selector != nil && (target.Key != nil || target.Strategy != nil) {
		var fitting []*dom.Node
		fitting, err = target.Selector.all(root)
		found = find.Among(found, fitting)
	}
	return only(found, err, target)
}

func only(found []*dom.Node, err error, target Target) (*dom.Node, error) {
	switch failed, isFailure := errors.AsType[*Error](err); {
	case isFailure:
		return nil, failed
	case err != nil:
		return nil, Fail(InvalidStep, fmt.Sprintf("%s: %v", target, err))
	case len(found) == 0:
		return nil, Fail(NotFound, target.String()+" matches nothing")
	case len(found) > 1:
		return nil, Fail(Ambiguous, fmt.Sprintf("%s matches %d elements", target, len(found)), found...)
	}
	return found[0], nil
}

func explainMiss(p *page.Page, root *dom.Node, target Target) *Error {
	miss, clue := Fail(NotFound, target.String()+" matches nothing"), diagnose.Miss(p, root, compile.Strategy(target.Strategy, nil))
	if clue.Reason != "" {
		miss.Message += ": " + clue.Reason
	}
	if clue.Nearest != nil {
		miss.Candidates = []*dom.Node{clue.Nearest}
	}
	return miss
}

func (r *Runner) mapOf(key string) *schema.Map {
	if i := slices.IndexFunc(r.Maps, func(m *schema.Map) bool { return m.Lookup(key) != nil }); i >= 0 {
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
		keys = append(keys, m.Keys()...)
	}
	return Fail(InvalidStep, strings.TrimSuffix("the map has no key "+words.Quote(key)+"; "+guess.Help(key, keys), "; "))
}

// byKey returns every match of the key's winning strategy, since a step is strict where a key is not.
func (r *Runner) byKey(p *page.Page, scope *dom.Node, key string) ([]*dom.Node, error) {
	handle := bridge.Handle(p)
	result := resolve.New(r.mapOf(key), handle).Key(key, bridge.Element(handle, scope))
	if result.Element == nil {
		return nil, Fail(NotFound, fmt.Sprintf("the key %s matches nothing: %v", words.Quote(key), result.Err))
	}
	matches, err := resolve.Find(handle, result.Scope, result.Attempts[result.Index].Strategy)
	found := make([]*dom.Node, len(matches))
	for i, match := range matches {
		found[i] = bridge.Node(match)
	}
	return found, err
}

// findForm returns the one match of a selector on the whole page, or with none, the first form.
func findForm(p *page.Page, selector *Selector) (*dom.Node, error) {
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
		return nil, Fail(NotActionable, "css="+selector.Text+" is not a form", form)
	}
	return form, err
}

func findOnPage(p *page.Page, selector *Selector) (*dom.Node, error) {
	found, err := selector.all(p.DOM().Top().Root)
	return only(found, err, Target{Selector: selector})
}
