package extract

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Replace returns the edit of at.File that puts other calls in the place of one of the locator's, in the language and
// style of that file. It returns nil if they cannot be written there, or if the old call has arguments from elsewhere.
func (l *Locator) Replace(at call.Place, calls call.Chain) *source.Edit {
	i := slices.IndexFunc(l.Calls, func(old call.Call) bool { return old.At == at })
	if i < 0 || at.File == nil || len(calls) == 0 || !l.Calls[i].IsWrittenAt(at) {
		return nil
	}
	w := language.NewWriter(at, l.Calls[:i])
	text, span := "", at.Span
	if old := l.Calls[i]; !old.Implied && l.entry.Write != nil {
		text = l.entry.Write(w, at.File.Text[span.Start:span.End], calls)
	} else if old.Implied && len(calls) == 1 && calls[0].Name == old.Name && len(calls[0].Args) == 1 {
		text, span = w.Value(calls[0].Args[0]), old.Args[0].At.Span
	}
	if text == "" || w.Failed {
		return nil
	}
	return &source.Edit{Span: span, Text: text}
}

// TakesOnlySelector reports whether a call is written as page.click(selector) is, so that only its string can change.
func (l *Locator) TakesOnlySelector(index int) bool { return l.Calls[index].Implied }
