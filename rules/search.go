package rules

import (
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/schema"
)

// searchOf returns a text that is equal for strategies that search alike, however they are
// spelt: a testId, its dataAttr, and its attribute selector. The selector may be nil.
func searchOf(s *schema.Strategy, selector *css.Selector) string {
	if name, value := attributeOf(s, selector); name != "" {
		return attributeSearch(name, value)
	}
	// A type that no map has, such as Selenium's linkText, has no spelling in JSON.
	if field, _ := spelling.Of(s.Type); field == "" && s.Type != schema.Playwright && s.Err == nil {
		return s.Type + "=" + s.Query
	}
	plain := *s
	if s.Type == schema.CSS || s.Type == schema.XPath {
		plain.Query = ascii.Trim(s.Query)
	}
	if s.Type == schema.Text && s.Exact != nil && !*s.Exact {
		plain.Exact = nil
	}
	text, _ := plain.MarshalJSON() // It cannot fail.
	return string(text)
}

func attributeSearch(name string, value *string) string {
	if value == nil {
		return "[" + name + "]"
	}
	return "[" + name + "=" + strconv.Quote(*value) + "]"
}

// attributeOf is locator.Attribute, and also for a selector that is one id or one attribute.
func attributeOf(s *schema.Strategy, selector *css.Selector) (name string, value *string) {
	if selector == nil || len(selector.List) != 1 || len(selector.List[0].Compounds) != 1 {
		return locator.Attribute(s)
	}
	simples := selector.List[0].Compounds[0].Simples
	if len(simples) != 1 {
		return "", nil
	}
	return attributeOfSimple(&simples[0])
}

func attributeOfSimple(s *css.Simple) (name string, value *string) {
	switch {
	case s.Kind == css.ID:
		return "id", &s.Name
	case s.Kind == css.Attribute && s.Operator == "":
		return s.Name, nil
	// CSS compares some of HTML's own attributes, such as type, in any case.
	case s.Kind == css.Attribute && s.Operator == "=" && !s.IgnoreCase && (s.Name == "id" || s.Name == "name" || isDataAttribute(s.Name)):
		return s.Name, &s.Value
	}
	return "", nil
}
