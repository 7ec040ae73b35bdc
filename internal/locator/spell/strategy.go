package spell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Strategy returns the calls that come nearest to one of a map's own strategies, for a project whose test ids are in
// data-testid. Playwright's CSS enters shadow roots and its whole names keep their case, so verify them on a page.
func Strategy(s *schema.Strategy) call.Chain { return StrategyWith(s, "") }

// StrategyWith is Strategy for a project that keeps its test ids in another attribute.
func StrategyWith(s *schema.Strategy, testIDAttribute string) call.Chain {
	switch s.Type {
	case schema.CSS, schema.XPath:
		return call.Chain{search(&locator.Link{Search: s})}
	case schema.Text:
		return call.Chain{getBy("Text", phrase(s.Query, s.Exact, false))}
	case schema.Label:
		return call.Chain{getBy("Label", phrase(s.Query, s.Exact, true))}
	case schema.Role:
		return roleStrategy(s)
	case schema.Playwright:
		if chain, err := call.Parse(call.Text{Value: s.Query}); err == nil && !s.IsSelector {
			return chain
		}
		return call.Chain{method("locator", text(s.Query))}
	}
	switch name, value := locator.Attribute(s); {
	case value != nil && strings.EqualFold(name, cmp.Or(testIDAttribute, "data-testid")):
		return call.Chain{method("getByTestId", text(*value))}
	case value != nil && attributeMethod(name) != "":
		return call.Chain{getBy(attributeMethod(name), phrase(*value, nil, true))}
	}
	return call.Chain{method("locator", text(CSS(s)))}
}

// CSS returns a strategy as a CSS selector, or "" if it has none.
func CSS(s *schema.Strategy) string {
	switch name, value := locator.Attribute(s); {
	case s.Type == schema.CSS:
		return s.Query
	case name == "":
		return ""
	case value == nil:
		return "[" + css.Escape(name) + "]"
	case name == "id" && css.Escape(*value) == *value:
		return "#" + *value
	default:
		return "[" + css.Escape(name) + "=" + css.Quote(*value) + "]"
	}
}

// Selector returns calls as the one string that page.click(selector) takes, or "" if that could find other elements.
func Selector(calls call.Chain, testIDAttribute string) string {
	var parts []string
	for _, c := range calls {
		switch options := c.Arg(1); {
		case c.Name == "locator" && options == nil && c.Args[0].Kind == call.String:
			parts = append(parts, c.Args[0].Text.Value)
		case c.Name == "getByTestId" && c.Args[0].Kind == call.String:
			parts = append(parts, "["+cmp.Or(testIDAttribute, "data-testid")+"="+css.Quote(c.Args[0].Text.Value)+"]")
		case c.Name == "getByRole" && options.Field("exact") != nil && len(options.Items) == 2:
			parts = append(parts, "role="+c.Args[0].Text.Value+"[name="+css.Quote(options.Items[0].Text.Value)+"]")
		default:
			return ""
		}
	}
	return strings.Join(parts, " >> ")
}

func phrase(value string, exact *bool, wholeByDefault bool) *locator.Pattern {
	if *cmp.Or(exact, &wholeByDefault) {
		return &locator.Pattern{Text: call.Text{Value: value}, Comparison: locator.Equals}
	}
	return &locator.Pattern{Text: call.Text{Value: value}, IgnoreCase: true}
}

func roleStrategy(s *schema.Strategy) call.Chain {
	link := &locator.Link{Search: s}
	if s.Name != nil {
		link.Pattern = phrase(*s.Name, s.Exact, true)
	}
	chain := call.Chain{role(link)}
	if s.Text != nil {
		chain = append(chain, hasText(&locator.Link{Pattern: phrase(*s.Text, s.Exact, false)}))
	}
	if s.Label != nil {
		labelled := call.Chain{getBy("Label", phrase(*s.Label, s.Exact, true))}
		chain = append(chain, method("and", call.Value{Kind: call.Locator, Chain: labelled}))
	}
	return chain
}

// Loosened returns the calls without their exact options, as a test usually writes them.
func Loosened(chain call.Chain) call.Chain {
	loose := slices.Clone(chain)
	for i, c := range loose {
		if options := c.Arg(1); options.Field("exact") != nil {
			rest := slices.DeleteFunc(slices.Clone(options.Items), func(v call.Value) bool { return v.Name == "exact" })
			if loose[i].Args = c.Args[:1:1]; len(rest) > 0 {
				loose[i].Args = append(loose[i].Args, object(rest...))
			}
		}
	}
	return loose
}
