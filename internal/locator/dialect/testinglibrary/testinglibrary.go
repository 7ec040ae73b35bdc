// Package testinglibrary compiles the queries of DOM Testing Library 10.
package testinglibrary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

var (
	variants = []string{"get", "getAll", "query", "queryAll", "find", "findAll"}
	subjects = []string{"Role", "Text", "LabelText", "PlaceholderText", "DisplayValue", "AltText", "Title", "TestId"}
)

// Subject returns what a query goes by, as "Role" for findAllByRole, or "" for any other name.
func Subject(name string) string {
	if variant, subject, _ := strings.Cut(name, "By"); slices.Contains(subjects, subject) && slices.Contains(variants, variant) {
		return subject
	}
	return ""
}

// IsDOMQuery reports whether a name is that of a search of the DOM's own, which tests mix with the queries.
func IsDOMQuery(name string) bool {
	return name == "querySelector" || name == "querySelectorAll" || name == "closest"
}

// Options are the settings of a project that bear on its queries.
type Options struct {
	// TestIDAttribute is data-testid if it is "".
	TestIDAttribute string
	// Defaults has the options hidden and ignore, if the project sets them for all queries.
	Defaults call.Value
	// InFirst makes a query search only the first of several containers, as it does in Cypress.
	InFirst bool
}

// knownOptions are those that some query takes, also in Cypress. The others pass over them.
var knownOptions = strings.Fields(`busy checked collapseWhitespace container current description exact expanded hidden ignore level
	log name normalizer pressed queryFallbacks selected selector suggest timeout trim value`)

// Compile compiles queries, each within the matches of the last. One without a name stands for a part that cannot be
// known, and nth for an index.
func Compile(calls call.Chain, settings Options) *locator.Locator {
	b := dialect.NewBuilder(locator.TestingLibrary, calls.String())
	for i := range calls {
		switch method := &calls[i]; method.Name {
		case "":
			b.Add(b.Unknown(""), method.At)
		case "nth":
			b.Add(b.Nth(method.Arg(0)), method.At)
		case "querySelector":
			b.Add(b.CSS(b.Text(method.Arg(0))), method.At)
			b.Add(locator.Link{Kind: locator.Nth}, method.At)
		case "querySelectorAll":
			b.Add(b.CSS(b.Text(method.Arg(0))), method.At)
		case "closest":
			b.Add(closest(b, method), method.At)
		default:
			b.Add(Link(b, method, settings), method.At)
		}
	}
	return b.Finish()
}

func closest(b *dialect.Builder, method *call.Call) locator.Link {
	link := b.CSS(b.Text(method.Arg(0)))
	if link.CSS == nil {
		return link
	}
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(n *dom.Node) []*dom.Node {
			for n != nil && !(search{Run: r}).matches(link.CSS, n) {
				n = n.ParentElement()
			}
			return []*dom.Node{n}
		})
	})
}

// Link compiles one query.
func Link(b *dialect.Builder, method *call.Call, settings Options) locator.Link {
	subject, options := Subject(method.Name), &call.Value{Kind: call.Object, Items: settings.Defaults.Items}
	if given := b.Options(method, 1, knownOptions...); given != nil {
		options.Items = slices.Concat(options.Items, given.Items)
	}
	if subject == "Role" {
		link, q := readRole(b, method, options)
		return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
			return q.under(r, settings.containers(reached))
		})
	}
	q := readQuery(b, method, options)
	text := q.pattern.Text
	link := locator.Link{Search: &schema.Strategy{Type: schema.Text, Query: text.Value, Exact: new(!q.pattern.IgnoreCase)}, Query: text, Pattern: q.pattern}
	link.Besides = q.selectorTerms
	find := search.byText
	switch subject {
	case "LabelText":
		link.Search.Type, find = schema.Label, search.byLabel
	case "DisplayValue":
		link.Search, find = nil, search.byValue
		link.Besides = append(link.Besides, locator.NewTerm(locator.ValueTerm, *q.pattern))
	case "TestId":
		attribute := cmp.Or(settings.TestIDAttribute, "data-testid")
		link.Search = &schema.Strategy{Type: schema.TestID, Query: text.Value, Attribute: &attribute}
		find = func(s search) []*dom.Node { return s.byAttribute(attribute) }
	case "PlaceholderText", "AltText", "Title":
		attribute := strings.ToLower(strings.TrimSuffix(subject, "Text"))
		link.Search = &schema.Strategy{Type: schema.DataAttr, Query: attribute, Value: &text.Value}
		link.Query, link.Value = call.Text{Value: attribute}, text
		find = func(s search) []*dom.Node { return s.byAttribute(attribute) }
	}
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(settings.containers(reached), func(container *dom.Node) []*dom.Node {
			return find(search{Run: r, query: q, container: container})
		})
	})
}

// containers puts the body in the place of the document, as screen does.
func (o Options) containers(reached []*dom.Node) []*dom.Node {
	if o.InFirst {
		reached = reached[:min(1, len(reached))]
	}
	if len(reached) == 1 && reached[0].Kind == dom.Document {
		return reached[0].Tree.ByTag("body")
	}
	return reached
}
