package lsp

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
)

// typedKeys also has the key that is being typed, where the file breaks off.
func typedKeys(file *check.File) *keyset.Set {
	if file.Broken {
		if m, err := schema.MapOf(file.Document); err == nil {
			return keyset.Compile(m)
		}
	}
	return file.Keys
}

// completionsAt completes scope keys, roles, types of strategy, tags, and the methods of a Playwright locator.
func completionsAt(file *check.File, offset int) []completionItem {
	doc := file.Document
	keys := typedKeys(file)
	v, d := keyAt(doc, keys, offset)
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
		for _, scope := range possibleScopes(keys, d) {
			add(referenceItem, scope.Name, scope.Definition.Description)
		}
	case isField(v, "role", 4):
		for _, role := range aria.Roles() {
			add(enumItem, role, "")
		}
	case isField(v, "type", 4):
		for _, name := range []string{schema.Role, schema.Label, schema.TestID, schema.DataAttr, schema.ID, schema.Name, schema.Text, schema.CSS, schema.XPath, schema.Playwright} {
			add(enumItem, name, "")
		}
	case isField(v, "locator", 4):
		typed := doc.File.Text[span.Start:offset]
		word := len(typed) - len(strings.TrimRightFunc(typed, unicode.IsLetter))
		span = source.Span{Start: offset - word, End: offset}
		for _, name := range locatorWords(typed[:len(typed)-word]) {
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

// locatorWords returns what may follow the start of a Playwright expression.
func locatorWords(before string) []string {
	switch {
	case before == "" || strings.HasSuffix(before, ").") || strings.HasSuffix(before, "page."):
		return compile.Methods()
	case strings.HasSuffix(strings.TrimRight(before, `'"\`), "getByRole("):
		return aria.Roles()
	}
	return nil
}

// possibleScopes leaves out d and the keys under it, which would make a loop.
func possibleScopes(set *keyset.Set, k *keyset.Key) []*keyset.Key {
	inner := map[*keyset.Key][]*keyset.Key{}
	for _, other := range set.Keys {
		inner[other.Scope] = append(inner[other.Scope], other)
	}
	under := map[*keyset.Key]bool{k: true}
	for queue := []*keyset.Key{k}; len(queue) > 0; queue = queue[1:] {
		for _, next := range inner[queue[0]] {
			if !under[next] {
				under[next] = true
				queue = append(queue, next)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(set.Keys), func(other *keyset.Key) bool { return under[other] })
}
