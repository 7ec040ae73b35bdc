package lsp

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

// completionsAt completes scope keys, roles, types of strategy and tags.
func completionsAt(file *check.File, offset int) []completionItem {
	doc := file.Input.Document
	v, d := keyAt(file, offset)
	items := []completionItem{}
	if d == nil || v.Kind != jsondoc.String || offset <= v.Span().Start {
		return items
	}
	// A string that is being typed may lack its closing quote, and so take in the rest of the line.
	span := source.Span{Start: v.Span().Start + 1, End: offset}
	if doc.Fatal() == nil {
		span.End = v.Span().End - 1
	}
	add := func(kind int, text, detail string) {
		quoted := jsondoc.Quote(text)
		items = append(items, completionItem{text, kind, detail, textEdit{rangeOfSpan(doc.File, span), quoted[1 : len(quoted)-1]}})
	}
	switch {
	case offset > span.End:
	case isField(v, "scopeKey", 2):
		for _, scope := range possibleScopes(file.Input.Map, d) {
			add(referenceItem, scope.Key, scope.Description)
		}
	case isField(v, "role", 4):
		for _, role := range aria.Roles() {
			add(enumItem, role, "")
		}
	case isField(v, "type", 4):
		for _, name := range []string{schema.Role, schema.Label, schema.TestID, schema.DataAttr, schema.ID, schema.Name, schema.Text, schema.CSS, schema.XPath} {
			add(enumItem, name, "")
		}
	case v.Parent.Name == "tags":
		add(enumItem, "multiple", "The key is meant to match many elements.")
		for _, r := range rules.All() {
			add(enumItem, "lint-ignore:"+r.ID, r.Doc.Summary)
		}
	}
	return items
}

// possibleScopes leaves out d and the keys under it, which would make a loop.
func possibleScopes(m *schema.Map, d *schema.Definition) []*schema.Definition {
	inner := map[string][]string{}
	for _, other := range m.Definitions {
		if other.ScopeKey != nil && other != d {
			inner[*other.ScopeKey] = append(inner[*other.ScopeKey], other.Key)
		}
	}
	under := map[string]bool{}
	for queue := []string{d.Key}; len(queue) > 0; queue = append(queue[1:], inner[queue[0]]...) {
		under[queue[0]] = true
	}
	return slices.DeleteFunc(slices.Clone(m.Definitions), func(other *schema.Definition) bool { return under[other.Key] })
}
