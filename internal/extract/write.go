package extract

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Replace returns the edit of at.File that puts other calls in the place of one of the locator's, in the language and
// style of that file. It returns nil if they cannot be written there, or if the old call has arguments from elsewhere.
func (l *Locator) Replace(at call.Place, calls call.Chain) *source.Edit {
	i := slices.IndexFunc(l.Calls, func(old call.Call) bool { return old.At == at })
	if i < 0 || at.File == nil || len(calls) == 0 || !isWrittenOut(l.Calls[i].Args, at) {
		return nil
	}
	w := language.NewWriter(at, l.Calls[:i])
	text, span := "", at.Span
	switch old := &l.Calls[i]; {
	case l.Framework == eval.Selenium:
		text = writeBy(w, at.File.Text[at.Span.Start:at.Span.End], calls)
	case l.TakesOnlySelector(i):
		if len(calls) == 1 && calls[0].Name == old.Name && len(calls[0].Args) == 1 {
			text, span = w.Value(calls[0].Args[0]), old.Args[0].At.Span
		}
	default:
		text = w.Chain(calls)
	}
	if text == "" || w.Failed {
		return nil
	}
	return &source.Edit{Span: span, Text: text}
}

// TakesOnlySelector reports whether a call is written as page.click(selector) is, so that only its string can change.
func (l *Locator) TakesOnlySelector(index int) bool {
	made := l.Calls[index]
	written := made.At.File.Text[made.At.Span.Start:made.At.Span.End]
	return made.Name == "locator" && !strings.HasPrefix(written, "locator") || strings.HasPrefix(written, "Cypress")
}

func isWrittenOut(values []call.Value, at call.Place) bool {
	return !slices.ContainsFunc(values, func(v call.Value) bool {
		elsewhere := func(place call.Place) bool { return place.File != at.File || !at.Span.Contains(place.Span.Start) }
		return elsewhere(v.At) || !isWrittenOut(v.Items, at) ||
			slices.ContainsFunc(v.Text.Pieces, func(piece call.Piece) bool { return elsewhere(piece.Written) })
	})
}

// writeBy spells one of Selenium's locators in the form that the old one has, or returns "".
func writeBy(w *language.Writer, old string, calls call.Chain) string {
	method, text := calls[0].Name, w.Value(calls[0].Args[0])
	qualifier, _, usesBy := strings.Cut(strings.TrimPrefix(old, "new "), "By.")
	switch {
	case len(calls) > 1:
		return ""
	case strings.HasPrefix(old, "@FindBy("):
		return "@FindBy(" + method + " = " + text + ")"
	case !usesBy || strings.ContainsAny(qualifier, "(= "):
		return ""
	}
	return qualifier + "By." + w.Language.By(method, text)
}
