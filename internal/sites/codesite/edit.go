package codesite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// Edit writes a change of a locator into the source that it came from, which has each of its links at a place.
// It returns nil unless the links that change are all written out in that locator's own file.
func Edit(written *extract.Locator, placeOf func(link int) call.Place, old *locator.Locator, change locator.Change) *source.Edit {
	callOf := func(link int) int {
		at := placeOf(link)
		if at.File == nil || config.Absolute(at.File.Name) != config.Absolute(written.At.File.Name) {
			return -1
		}
		return slices.IndexFunc(written.Calls, func(made call.Call) bool {
			return made.At.File == written.At.File && made.At.Span.Contains(at.Span.Start)
		})
	}
	start, end, calls := change.Start, change.End, change.Calls
	if calls == nil {
		return nil
	}
	first, last := callOf(start), callOf(end-1)
	if first < 0 || last < first {
		return nil
	}
	// One call may make several links, and those that stay are written again.
	for ; old.Notation == nil && start > 0 && callOf(start-1) == first; start-- {
		calls = slices.Concat(spell.Links(old.Links[start-1:start]), calls)
	}
	for ; old.Notation == nil && end < len(old.Links) && callOf(end) == last; end++ {
		calls = slices.Concat(calls, spell.Links(old.Links[end:end+1]))
	}
	return replaceCalls(written, first, last, inFormOf(written, last, calls))
}

// inFormOf adapts calls to the two of Playwright's that are no plain search.
func inFormOf(written *extract.Locator, index int, calls call.Chain) call.Chain {
	old := written.Calls[index]
	isFrame := old.Name == "frameLocator"
	if written.Compiled.Notation != nil || !isFrame && !written.TakesOnlySelector(index) {
		return calls
	}
	if selector := spell.Selector(calls, written.TestIDAttribute); selector != "" {
		return dialect.Spelling(old.Name, selector)[0]
	}
	if isFrame {
		return append(slices.Clip(calls), call.Call{Name: "contentFrame"})
	}
	return nil
}

func replaceCalls(written *extract.Locator, first, last int, calls call.Chain) *source.Edit {
	// Calls in two statements cannot become one.
	if first != last && !written.At.Span.Contains(written.Calls[first].At.Span.Start) {
		return nil
	}
	var edit *source.Edit
	for _, gone := range slices.Backward(written.Calls[first : last+1]) {
		if edit = written.Replace(gone.At, calls); edit == nil || hasVariable(gone) {
			return nil
		}
	}
	edit.File = written.At.File
	if first != last {
		edit.Span.End = written.Calls[last].At.Span.End
	}
	edit.Text = language.InEncodingOf(edit.File, edit.Text)
	return withComments(written.Calls[first:last+1], edit)
}

// hasVariable reports whether a call takes a value that only running the code would tell.
func hasVariable(made call.Call) bool {
	return slices.ContainsFunc(made.Values(), func(v call.Value) bool { return v.Kind == call.Unknown || v.Text.HasHole() })
}

var commentsAtStart = memo.Regexp(`^\w*\((\s*(?:(?:/\*(?s:.*?)\*/|//.*\n|#.*\n)\s*)+)`)

// withComments carries over the comments before a call's first argument. It returns nil if an edit would lose any other.
func withComments(gone call.Chain, edit *source.Edit) *source.Edit {
	code := []byte(edit.File.Text[edit.Span.Start:edit.Span.End])
	blank := func(start, end int) {
		if start >= 0 && end <= len(code) {
			clear(code[start:end])
		}
	}
	if found := commentsAtStart().FindSubmatchIndex(code); found != nil {
		edit.Text = strings.Replace(edit.Text, "(", "("+string(code[found[2]:found[3]]), 1)
		blank(found[2], found[3])
	}
	for _, made := range gone {
		for _, v := range made.Values() {
			if v.Kind == call.String || v.Kind == call.Regexp {
				blank(v.At.Span.Start-edit.Span.Start, v.At.Span.End-edit.Span.Start)
			}
		}
	}
	if words.ContainsAny(string(code), "/*", "//", "#") {
		return nil
	}
	return edit
}
