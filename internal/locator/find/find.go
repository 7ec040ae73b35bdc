// Package find runs one strategy on a page. Resolving, repairs and flows all
// find their elements through it.
package find

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// All returns every element that a strategy matches from root: an element, the
// root of a tree, or nil for the top document. Do not change the result.
func All(p *page.Page, root *dom.Node, s *schema.Strategy) ([]*dom.Node, error) {
	if s.Err != nil {
		return nil, s.Err
	}
	if root == nil {
		root = p.DOM().Top().Root
	}
	b := budget.ForNodes(p.DOM().NodeCount)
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
		selector, err := css.Parse(s.Query)
		if err != nil {
			return nil, err
		}
		return selector.QueryAll(root, b)
	case schema.XPath:
		expression, err := xpath.Parse(s.Query)
		if err != nil {
			return nil, err
		}
		return expression.Select(root, b)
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
