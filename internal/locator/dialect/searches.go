package dialect

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Searches compiles a chain in which each call is a search by one selector, "nth", or the "first" that a search for one
// element implies. A call without a name stands for a part that cannot be known.
func Searches(d locator.Dialect, calls call.Chain, search func(b *Builder, method *call.Call) []locator.Link) *locator.Locator {
	written := slices.DeleteFunc(slices.Clone(calls), func(method call.Call) bool { return method.Name == "first" })
	b := NewBuilder(d, written.String())
	for _, method := range calls {
		switch method.Name {
		case "":
			b.Add(b.Unknown(""), method.At)
		case "first":
			b.Add(locator.Link{Kind: locator.Nth}, method.At)
		case "nth":
			b.Add(b.Nth(method.Arg(0)), method.At)
		default:
			for _, link := range search(b, &method) {
				b.Add(link, method.At)
			}
		}
	}
	return b.Finish()
}

// TextSearch returns what the rules read of a search by text. Foreign gives it the framework's own way to run.
func TextSearch(pattern *locator.Pattern) locator.Link {
	search := &schema.Strategy{Type: schema.Text, Query: pattern.Text.Value, Exact: new(pattern.Comparison == locator.Equals)}
	return locator.Link{Search: search, Query: pattern.Text, Pattern: pattern}
}

// Innermost returns the nodes that hold none of the others, given in the order of the document.
func Innermost(nodes []*dom.Node) (inner []*dom.Node) {
	for i, n := range nodes {
		if i+1 == len(nodes) || !n.Contains(nodes[i+1]) {
			inner = append(inner, n)
		}
	}
	return inner
}

// IntoShadowRoots returns the link that goes on in the open shadow root of each element that has one.
func IntoShadowRoots() locator.Link {
	return Foreign(locator.Link{}, &call.Call{Name: "shadowRoot"}, func(r *Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(n *dom.Node) []*dom.Node {
			if shadow := n.OpenShadow(); shadow != nil {
				return []*dom.Node{shadow.Root}
			}
			return []*dom.Node{n}
		})
	})
}

// CutPrefix is strings.CutPrefix for a text, with the first of some prefixes that fits.
func CutPrefix(text call.Text, prefixes ...string) (rest call.Text, found bool) {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text.Value, prefix) {
			return text.Slice(len(prefix), len(text.Value)), true
		}
	}
	return text, false
}
