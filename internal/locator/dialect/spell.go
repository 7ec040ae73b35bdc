package dialect

import (
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Spelling returns the one way to write a call of strings, or none if one of them is "".
func Spelling(method string, texts ...string) []call.Chain {
	made := call.Call{Name: method}
	for _, text := range texts {
		if text == "" {
			return nil
		}
		made.Args = append(made.Args, call.Value{Kind: call.String, Text: call.Text{Value: text}})
	}
	return []call.Chain{{made}}
}

// NameOf returns the whole accessible name that a strategy asks for, or "".
func NameOf(s *schema.Strategy) string {
	if s.Type != schema.Role || s.Name == nil {
		return ""
	}
	return *s.Name
}

// XPathOf returns an XPath that finds an element as a strategy does, or "".
func XPathOf(s *schema.Strategy, n *dom.Node) string {
	switch attribute, value := locator.Attribute(s); {
	case s.Type == schema.XPath:
		return s.Query
	case NameOf(s) != "":
		return ".//" + n.Name + "[normalize-space()=" + xpath.Quote(NameOf(s)) + "]"
	case value != nil:
		return ".//" + n.Name + "[@" + attribute + "=" + xpath.Quote(*value) + "]"
	}
	return ""
}
