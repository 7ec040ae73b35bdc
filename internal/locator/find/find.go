// Package find runs one locator on a page. Resolving, repairs and flows all
// find their elements through it.
package find

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Found is what a locator matched on a page.
type Found struct {
	// Elements must not be changed.
	Elements []*dom.Node
	// Uncertain says why a browser might answer otherwise, or is "".
	Uncertain string
	// Err is set if the locator is invalid or exceeded its work budget.
	Err error
}

// Run runs a locator from root: an element, the root of a tree, or nil for the top document.
func Run(p *page.Page, root *dom.Node, l *locator.Locator) Found {
	if l.Err != nil {
		return Found{Err: l.Err}
	}
	if root == nil {
		root = p.DOM().Top().Root
	}
	if l.Partial {
		return Found{Uncertain: cmp.Or(l.Unsupported, "a part of the locator is known only when it runs")}
	}
	r := newRun(p)
	elements := r.chain(l, root)
	if err := r.failure(); err != nil {
		return Found{Err: err}
	}
	if r.uncertain == "" && r.guessed != nil && r.dependsOnGuess(l, root, elements) {
		r.uncertain = "only layout can tell whether " + p.Excerpt(r.guessed) + " is visible"
	}
	if r.uncertain == "" && r.readStyles {
		r.uncertain = p.Doubt(func(other *page.Page) bool { return !slices.Equal(newRun(other).chain(l, root), elements) })
	}
	if r.uncertain == "" && p.IsTraced() {
		r.uncertain = leftOutOfTraces(l)
	}
	if r.uncertain == "" && len(elements) == 0 && p.IsRedacted() {
		r.uncertain = leftOutOfSnapshots(p, l)
	}
	return Found{Elements: elements, Uncertain: r.uncertain}
}

// All is Run for a strategy that is asked only once.
func All(p *page.Page, root *dom.Node, s *schema.Strategy) ([]*dom.Node, error) {
	found := Run(p, root, compile.Strategy(s, nil))
	return found.Elements, found.Err
}

// byStrategy runs one of a map's own strategies.
func byStrategy(p *page.Page, root *dom.Node, link *locator.Link, b *budget.Budget) ([]*dom.Node, error) {
	s := link.Search
	switch s.Type {
	case schema.Role:
		return byRole(p, root, s, b)
	case schema.Text:
		return byText(p, root, s, b)
	case schema.Label:
		return p.Aria().ByLabel(root, phrase(s.Query, s), b)
	case schema.ID:
		return root.Below(root.Tree.ByID(s.Query)), nil
	case schema.Name:
		return ByAttribute(root, "name", &s.Query), nil
	case schema.TestID:
		return ByAttribute(root, *cmp.Or(s.Attribute, new("data-testid")), &s.Query), nil
	case schema.DataAttr:
		return ByAttribute(root, s.Query, s.Value), nil
	case schema.CSS:
		return link.CSS.QueryAll(root, b)
	case schema.XPath:
		return link.XPath.Select(root, b)
	}
	return nil, fmt.Errorf("unknown strategy type %q", s.Type)
}

// ErrFrameNotSaved says that a frame element is there, but not its document.
var ErrFrameNotSaved = errors.New("the page does not hold the document of that frame")

// Inside returns the root of a search under an element: the element itself, or a frame's document.
func Inside(scope *dom.Node) (*dom.Node, error) {
	switch {
	case scope.Frame != nil:
		return scope.Frame.Root, nil
	case scope.IsFrame():
		return nil, ErrFrameNotSaved
	}
	return scope, nil
}

// ByAttribute returns the elements below root with that attribute and, unless it is nil, that value.
func ByAttribute(root *dom.Node, name string, value *string) []*dom.Node {
	candidates := root.Tree.ByAttribute(ascii.Lower(name))
	if value != nil {
		candidates = root.Tree.ByAttributeValue(ascii.Lower(name), *value)
	}
	var found []*dom.Node
	for _, n := range root.Below(candidates) {
		if actual, ok := n.GetAttribute(name); ok && (value == nil || actual == *value) {
			found = append(found, n)
		}
	}
	return found
}
