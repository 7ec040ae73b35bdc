// Package cypress compiles a chain of Cypress's queries.
package cypress

import (
	"cmp"
	"slices"
	"strings"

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
	// Defaults are the options that a query has unless it gives them itself, such as includeShadowDom.
	Defaults call.Value
	// Overwritten are the commands that the project has replaced.
	Overwritten []string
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
		switch method := &calls[i]; {
		case method.Name == "within":
		case slices.Contains(options.Overwritten, method.Name):
			c.Add(c.doubted(method, "the project overwrites "+method.Name+"()"), method.At)
		case method.Name != "getByRole" && testinglibrary.Subject(method.Name) != "" && !strings.HasPrefix(method.Name, "find"):
			c.Add(c.doubted(method, "no definition of the command "+method.Name+"() was found"), method.At)
		default:
			c.Add(c.link(method), method.At)
		}
	}
	return c.Finish()
}

// doubted compiles a call that may mean something else. The rules still read it, but it is never run and never invalid.
func (c compiler) doubted(method *call.Call, reason string) locator.Link {
	trial := compiler{Builder: dialect.NewBuilder(locator.Cypress, ""), options: c.options}
	link, unknown := trial.link(method), c.Unknown(reason)
	if trial.Result.Err != nil {
		return unknown
	}
	return link
}

// knownOptions are those that some query of Cypress's takes.
var knownOptions = []string{"includeShadowDom", "log", "matchCase", "timeout", "withinSubject"}

func (c compiler) link(method *call.Call) locator.Link {
	switch method.Name {
	case "":
		return c.Unknown("")
	case "get", "find":
		return c.find(method)
	case "contains":
		return c.contains(method)
	case "getByRole":
		options := c.Options(method, 1, "name", "hidden", "native", "includeShadowDom", "log", "timeout")
		return testinglibrary.CypressRole(c.Builder, method, options, c.roots(options))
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
		settings := testinglibrary.Options{TestIDAttribute: c.options.TestIDAttribute, Defaults: c.options.Defaults, InFirst: true}
		return testinglibrary.Link(c.Builder, method, settings)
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
	roots := c.roots(c.Options(method, 1, knownOptions...))
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return jquery.On(r).Find(roots(r, reached), link.CSS.List)
	})
}

// roots returns the function that says where a search starts: with includeShadowDom, in every open shadow root too.
func (c compiler) roots(options *call.Value) func(*dialect.Run, []*dom.Node) []*dom.Node {
	entersShadows := c.Flag(cmp.Or(options.Field("includeShadowDom"), c.options.Defaults.Field("includeShadowDom")), false)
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
