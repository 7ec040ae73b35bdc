package lsp

import (
	"context"
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// hoverPages bounds the pages in a hover on which the key finds nothing.
const hoverPages = 10

// keyAt returns the value under the cursor, and the definition that holds it or nil.
func keyAt(doc *jsondoc.Document, keys *keyset.Set, offset int) (*jsondoc.Value, *keyset.Key) {
	v := doc.Root.At(offset)
	if top := v.Top(); top != nil && !top.Overridden {
		return v, keys.Lookup(top.Name)
	}
	return v, nil
}

// isField reports whether v is the named member of a definition (at depth 2) or of a strategy (at depth 4).
func isField(v *jsondoc.Value, name string, depth int) bool {
	if v.Name != name {
		return false
	}
	for ; v.Parent != nil; v = v.Parent {
		depth--
	}
	return depth == 0
}

// hoverAt shows what each strategy of a key matches on each page.
func hoverAt(ctx context.Context, file *check.File, offset int) *hover {
	v, d := keyAt(file.Document, file.Keys, offset)
	if d != nil && isField(v, "scopeKey", 2) {
		d = file.Keys.Lookup(v.Str())
	}
	if d == nil {
		return nil
	}
	h := &hover{Range: rangeOfSpan(file.Text, v.NameSpan())}
	if !v.NameSpan().Contains(offset) {
		h.Range = rangeOfSpan(file.Text, v.Span())
	}
	h.Contents.Kind, h.Contents.Value = "markdown", describe(ctx, file, d)
	return h
}

// keyWrittenAt returns the innermost key whose site holds an offset, or nil.
func keyWrittenAt(file *check.File, offset int) (found *keyset.Key) {
	for i, k := range file.Keys.Keys {
		holds := func(index int) bool { return file.Sites[i].Whole(index).Span.Contains(offset) }
		if holds(site.OfKey) || len(k.Locators) > 0 && holds(0) {
			found = k
		}
	}
	return found
}

// hoverOnSite is hoverAt for any file that is not a selector map.
func hoverOnSite(ctx context.Context, file *check.File, offset int) *hover {
	k := keyWrittenAt(file, offset)
	if k == nil || file.Kind&(site.Code|site.Map) == 0 {
		return nil
	}
	h := &hover{Range: rangeOfSpan(file.Text, file.Sites[k.Index].Whole(0).Span)}
	h.Contents.Kind, h.Contents.Value = "markdown", describe(ctx, file, k)
	return h
}

func describe(ctx context.Context, file *check.File, d *keyset.Key) string {
	var text strings.Builder
	fmt.Fprintf(&text, "**%s**\n", code(d.Name))
	if len(file.Pages) == 0 {
		text.WriteString("\nThe file is bound to no page.\n")
	}
	if !d.IsKnown() {
		text.WriteString("\nA part of it is known only when the test runs.\n")
	}
	e, misses := file.Look(ctx, d), 0
	for i, o := range e.Everywhere[d] {
		if o != nil && o.Index < 0 {
			misses++
			if misses > hoverPages {
				continue
			}
		}
		fmt.Fprintf(&text, "\nOn %s:\n\n", code(e.Pages[i].Name))
		writeOutcome(&text, d, o)
	}
	if misses > hoverPages {
		fmt.Fprintf(&text, "\nIt also misses on %s.\n", words.Count(misses-hoverPages, "other page"))
	}
	return text.String()
}

func writeOutcome(text *strings.Builder, d *keyset.Key, o *evidence.Outcome) {
	if o == nil {
		text.WriteString("The page could not be used.\n")
	}
	for i, attempt := range o.Cell().Attempts {
		fmt.Fprintf(text, "%d. %s ", i+1, code(words.Shorten(d.Locators[i].String(), 120)))
		switch attempt.State {
		case grid.Invalid:
			text.WriteString("cannot run\n")
		case grid.Blocked:
			text.WriteString("has no scope to search\n")
		case grid.Misses:
			text.WriteString("matches nothing")
			if o.Clue.Index == i && o.Clue.Reason != "" && len(d.Locators[i].Links) > 1 {
				text.WriteString(": " + code(o.Clue.Reason))
			}
			text.WriteString("\n")
		default:
			first := o.Attempts[i].Matches[0]
			fmt.Fprintf(text, "%s, with %s; line %d: %s\n", attempt.State, words.Count(attempt.Count, "element"), first.Line, code(first.Markup))
		}
	}
}

// code returns a Markdown code span, whose fence is longer than any run of backticks in the text.
func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + words.Printable(text) + fence
}

// definitionAt leads from a scopeKey to its key, and from anywhere else in a key to its element.
func definitionAt(ctx context.Context, doc *document, file *check.File, offset int) []location {
	v, d := keyAt(file.Document, file.Keys, offset)
	if d == nil {
		return nil
	}
	if isField(v, "scopeKey", 2) {
		if scope := file.Document.Root.Get(v.Str()); scope != nil {
			return []location{{doc.uri, rangeOfSpan(doc.text, scope.NameSpan())}}
		}
		return nil
	}
	return elementsOf(ctx, doc, file, d)
}

// elementsOf returns where the element of a key, which may be nil, is written in its pages.
func elementsOf(ctx context.Context, doc *document, file *check.File, d *keyset.Key) []location {
	if d == nil {
		return nil
	}
	var places []location
	for _, o := range file.Look(ctx, d).Judged[d] {
		if e := o.Element(); e != nil && e.Line > 0 {
			start := position{e.Line - 1, e.Column16 - 1}
			places = append(places, doc.locate(e.File, textRange{start, position{start.Line, start.Character + e.Length}}))
		}
	}
	return places
}
