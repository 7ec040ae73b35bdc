// Package codesite gives the rules the locators of a source file, as keys with their sites.
package codesite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// File returns a file whose keys are the locators of code, in their order. Each is named by its text.
func File(code *extract.File) *site.File {
	file := &site.File{Text: code.Text, Kind: site.Code, Broken: code.Err != nil, Advice: map[string]string{
		"selector-miss":    "mend the locator, or name the page that it is for in a comment: dgx-lint page: NAME",
		"multiple-matches": "narrow the locator, by a name or by what it is in",
		"costly-strategy":  "simplify it, or search within a smaller element",
		"unused-ignore":    "remove the comment",
	}}
	var keys []*keyset.Key
	var spans []source.Span
	for _, l := range code.Locators {
		spans = append(spans, l.At.Span)
		keys = append(keys, keyset.NewKey(l.String(), l.Use.Expect(), l.Compiled))
		whole := site.Fixed{Name: words.Shorten(l.String(), 100), At: site.Place{Span: l.At.Span, Within: l.Within}}
		file.Sites = append(file.Sites, &codeSite{Fixed: whole, file: code, locator: l})
	}
	file.Keys = keyset.New(keys)
	file.Suppressions = suppressions(code.Text, code.Comments, keys, spans)
	file.IgnoredAt = func(rule string, at site.Place) bool { return isIgnoredAt(code, rule, at) }
	if err := code.Err; err != nil {
		at := site.Place{Span: source.Span{Start: min(err.Offset, len(code.Text.Text)), End: min(err.Offset+1, len(code.Text.Text))}}
		file.Problems = func() []site.Problem {
			return []site.Problem{{Rule: "unparsed-source", At: at, Message: "the file does not parse, so its locators are not checked: " + err.Message}}
		}
	}
	return file
}

type codeSite struct {
	site.Fixed
	file    *extract.File
	locator *extract.Locator
}

func (s *codeSite) Part(_ int, part call.Place) site.Place {
	if part.File == nil {
		return s.At
	}
	place := site.Place{Span: part.Span, Inherited: !s.locator.Writes(part)}
	if part.File != s.file.Text {
		place.File = part.File
	}
	return place
}

// Rewrite changes a word inside a string, wherever that is written. Only a string that is a whole argument can take a quote.
func (s *codeSite) Rewrite(_ int, part call.Place, text string) *source.Edit {
	if part.File == nil || part.Span.Start == 0 || part.Span.End >= len(part.File.Text) || words.ContainsAny(text, "\\", "{", "}", "\r", "\n") {
		return nil
	}
	before, after := part.File.Text[part.Span.Start-1], part.File.Text[part.Span.End]
	if !strings.ContainsAny(text, "'\"`") {
		return &source.Edit{File: part.File, Span: part.Span, Text: text}
	}
	if before != after || !isArgument(s.locator.Calls, part) {
		return nil
	}
	if !strings.ContainsRune(text, rune(before)) {
		return &source.Edit{File: part.File, Span: part.Span, Text: text}
	}
	if language.Of(part.File.Name) == nil || before == '`' {
		return &source.Edit{File: part.File, Span: part.Span, Text: strings.ReplaceAll(text, string(before), `\`+string(before))}
	}
	literal := call.Place{File: part.File, Span: source.Span{Start: part.Span.Start - 1, End: part.Span.End + 1}}
	quoted := language.NewWriter(literal, nil).Value(call.Value{Kind: call.String, Text: call.Text{Value: text}})
	return &source.Edit{File: part.File, Span: literal.Span, Text: quoted}
}

func isArgument(calls call.Chain, part call.Place) bool {
	var holds func(v call.Value) bool
	holds = func(v call.Value) bool {
		return v.Kind == call.String && v.Text.Whole() == part || slices.ContainsFunc(v.Items, holds) || isArgument(v.Chain, part)
	}
	return slices.ContainsFunc(calls, func(made call.Call) bool { return slices.ContainsFunc(made.Args, holds) })
}

func (s *codeSite) Replace(_ int, change locator.Change) *source.Edit {
	old := s.locator.Compiled
	return Edit(s.locator, func(link int) call.Place { return old.Links[link].At }, old, change)
}

// Ignore puts a comment on a line of its own above the locator.
func (s *codeSite) Ignore(rule string) *source.Edit {
	text := s.file.Text
	line := text.Line(text.Position(s.locator.At.Span.Start).Line)
	code := text.Text[line.Start:line.End]
	if before := strings.TrimRight(text.Text[:line.Start], "\r\n"); strings.HasSuffix(before, `\`) {
		return nil
	}
	indent := code[:len(code)-len(strings.TrimLeft(code, " \t"))]
	comment := indent + s.file.CommentOpener() + " dgx-lint-ignore " + rule + text.LineEnd()
	return &source.Edit{Span: source.Span{Start: line.Start, End: line.Start}, Text: comment}
}
