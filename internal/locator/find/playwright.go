package find

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// byPlaywright runs a search with Playwright's meaning.
func (r *run) byPlaywright(root *dom.Node, link *locator.Link) ([]*dom.Node, error) {
	switch link.Search.Type {
	case schema.CSS:
		query := cssQuery{run: r, texts: link.Texts}
		return query.list(link.CSS.List, cssScope{root: root, light: link.Light}), nil
	case schema.XPath:
		if link.Relative != nil && root.Kind != dom.Document {
			return link.Relative.Select(root, r.budget)
		}
		return link.XPath.Select(root, r.budget)
	case schema.Role:
		return r.byRoleOptions(root, link)
	case schema.Text:
		return r.byTextPattern(root, link)
	case schema.Label:
		return r.byLabelPattern(root, link.Pattern)
	case schema.TestID:
		return r.byAttributePattern(root, strings.Split(*link.Search.Attribute, ","), link), nil
	default:
		return r.byAttributePattern(root, []string{link.Search.Query}, link), nil
	}
}

// eachScope visits root and, unless light is set, the open shadow roots below it.
func (r *run) eachScope(root *dom.Node, light bool, visit func(*dom.Node)) {
	if light || len(r.page.DOM().Trees) == 1 {
		visit(root)
		return
	}
	aria.EachScope(root, func(scope *dom.Node) {
		if r.budget.Spend(1) {
			visit(scope)
		}
	})
}

// comparer returns the test of a string. Playwright drops case one way for names and another for the rest.
func (r *run) comparer(pattern *locator.Pattern, wanted string, dropCase func(string) string) func(string) bool {
	switch {
	case pattern.Regexp != nil:
		return func(s string) bool { return pattern.Regexp.Test(s, r.budget) }
	case pattern.IgnoreCase:
		wanted = dropCase(wanted)
		return func(s string) bool {
			return r.budget.Spend(1+len(s)/16) && pattern.Comparison.Holds(dropCase(s), wanted)
		}
	}
	return func(s string) bool { return r.budget.Spend(1) && pattern.Comparison.Holds(s, wanted) }
}

// indexedPhrase returns a name or label as the page's index takes it, or nil if the index cannot answer.
func indexedPhrase(pattern *locator.Pattern) *aria.Phrase {
	if pattern == nil || pattern.Regexp != nil || pattern.Comparison != locator.Contains && (pattern.Comparison != locator.Equals || pattern.IgnoreCase) {
		return nil
	}
	return new(phraseOf(*pattern))
}

func (r *run) byRoleOptions(root *dom.Node, link *locator.Link) (found []*dom.Node, err error) {
	facts, options, name := r.page.Aria(), link.Role, link.Pattern
	if options.IncludeHidden {
		found = facts.AllOfRole(root, link.Search.Query)
	} else {
		indexed := indexedPhrase(name)
		if found, err = facts.ByRole(root, link.Search.Query, indexed, r.budget); indexed != nil {
			name = nil
		}
	}
	for _, state := range options.States {
		found = keep(found, func(n *dom.Node) bool { return r.budget.Spend(1) && facts.State(n, state.Name) == state.Value })
	}
	if name != nil {
		fits := r.comparer(name, jstext.Normalize(name.Text.Value), jstext.Upper)
		found = keep(found, func(n *dom.Node) bool { return fits(facts.NameWithin(n, options.IncludeHidden, r.budget)) })
	}
	if description := options.Description; description != nil {
		fits := r.comparer(description, jstext.Normalize(description.Text.Value), jstext.Upper)
		found = keep(found, func(n *dom.Node) bool { return fits(facts.Description(n, options.IncludeHidden, r.budget)) })
	}
	return found, err
}

func (r *run) byLabelPattern(root *dom.Node, pattern *locator.Pattern) ([]*dom.Node, error) {
	facts := r.page.Aria()
	if indexed := indexedPhrase(pattern); indexed != nil {
		return facts.ByLabel(root, *indexed, r.budget)
	}
	labelled, err := facts.Labelled(root)
	fits := r.comparer(pattern, pattern.Text.Value, jstext.Lower)
	return keep(labelled, func(n *dom.Node) bool { return slices.ContainsFunc(facts.WrittenLabels(n), fits) }), err
}

func (r *run) byAttributePattern(root *dom.Node, names []string, link *locator.Link) (found []*dom.Node) {
	pattern := link.Pattern
	fits := r.comparer(pattern, pattern.Text.Value, jstext.Lower)
	var exact *string
	if pattern.Regexp == nil && pattern.Comparison == locator.Equals {
		exact = &pattern.Text.Value
	}
	r.eachScope(root, false, func(scope *dom.Node) {
		var here []*dom.Node
		for _, name := range names {
			here = append(here, keep(ByAttribute(scope, name, exact), func(n *dom.Node) bool {
				value, _ := n.GetAttribute(name)
				return fits(value)
			})...)
		}
		found = append(found, r.inTreeOrder(here)...)
	})
	return found
}
