// Package cypress compiles a chain of Cypress's queries.
package cypress

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/jquery"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/testinglibrary"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Options are the settings of a Cypress project that bear on its queries.
type Options struct {
	IncludeShadowDom bool
	// TestIDAttribute is that of Cypress Testing Library.
	TestIDAttribute string
}

type compiler struct {
	*dialect.Builder
	options Options
}

// Compile compiles calls. One without a name stands for a part that cannot be known.
func Compile(calls call.Chain, options Options) *locator.Locator {
	c := compiler{Builder: dialect.NewBuilder(locator.Cypress, calls.String()), options: options}
	for i := range calls {
		if method := &calls[i]; method.Name != "within" {
			c.Add(c.link(method), method.At)
		}
	}
	return c.Finish()
}

func (c compiler) link(method *call.Call) locator.Link {
	switch method.Name {
	case "":
		return c.Unknown("")
	case "get", "find":
		return c.find(method)
	case "contains":
		return c.contains(method)
	case "xpath":
		return c.XPath(c.Text(method.Arg(0)))
	case "first":
		return locator.Link{Kind: locator.Nth}
	case "last":
		return locator.Link{Kind: locator.Nth, Index: -1}
	case "eq":
		return c.Nth(method.Arg(0))
	}
	if testinglibrary.Subject(method.Name) != "" {
		return testinglibrary.Link(c.Builder, method, c.options.TestIDAttribute)
	}
	return c.traversal(method)
}

// selector returns a link that has only what the rules read of a selector. Its CSS is nil if it does not parse.
func (c compiler) selector(given *call.Value) locator.Link {
	selector, text, err := jquery.Parse(c.Text(given))
	if err != nil {
		return c.Fail(schema.CSS, text, err)
	}
	return locator.Link{Search: &schema.Strategy{Type: schema.CSS, Query: text.Value}, Query: text, CSS: selector}
}

func (c compiler) find(method *call.Call) locator.Link {
	link := c.selector(method.Arg(0))
	if link.CSS == nil {
		return link
	}
	link.DropsSubject = method.DropsSubject
	roots := c.roots(c.Options(method, 1))
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return jquery.On(r).Find(roots(r, reached), link.CSS.List)
	})
}

// roots returns the function that says where a search starts: with includeShadowDom, in every open shadow root too.
func (c compiler) roots(options *call.Value) func(*dialect.Run, []*dom.Node) []*dom.Node {
	entersShadows := c.Flag(options.Field("includeShadowDom"), c.options.IncludeShadowDom)
	return func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		roots := slices.Clone(reached)
		for i := 0; entersShadows && i < len(roots); i++ {
			below := append([]*dom.Node{roots[i]}, roots[i].Descendants()...)
			for _, host := range r.Keep(below, func(n *dom.Node) bool { return n.OpenShadow() != nil }) {
				roots = append(roots, host.OpenShadow().Root)
			}
		}
		return roots
	}
}

// optionalSelector returns the link of the argument at an index, unless that is left out or is the options.
func (c compiler) optionalSelector(method *call.Call, index int) (link locator.Link, list []*css.Complex) {
	given := method.Arg(index)
	if given == nil || given.Kind == call.Object || given.Kind == call.String && given.Text.Value == "" {
		return link, nil
	}
	link = c.selector(given)
	if link.CSS == nil {
		return link, nil
	}
	return link, link.CSS.List
}
