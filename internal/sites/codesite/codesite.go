// Package codesite gives the rules the locators of a source file, as keys with their sites.
package codesite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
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
		key := keyset.NewKey(l.String(), l.Use.Expect(), l.Compiled)
		key.Skipped = l.Skipped
		keys = append(keys, key)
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

func (s *codeSite) Rewrite(_ int, part call.Place, text string) *source.Edit {
	return rewrite(s.locator, part, text)
}

func (s *codeSite) Replace(_ int, change locator.Change) *source.Edit {
	old := s.locator.Compiled
	return Edit(s.locator, func(link int) call.Place { return old.Links[link].At }, old, change)
}

// Ignore puts a comment on a line of its own above the locator, or beside it if that line may start in a string or in JSX.
func (s *codeSite) Ignore(rule string) *source.Edit {
	text, at := s.file.Text, s.locator.At.Span
	insert := func(offset int, comment string) *source.Edit {
		return &source.Edit{Span: source.Span{Start: offset, End: offset}, Text: comment}
	}
	line, lastLine := text.Line(text.Position(at.Start).Line), text.Line(text.Position(at.End).Line)
	before, after := text.Text[line.Start:at.Start], text.Text[at.End:lastLine.End]
	crossesText := func(code string) bool { return words.ContainsAny(code, "`", "{", "</", "/>", `"""`, "'''") }
	isContinued := strings.HasSuffix(strings.TrimRight(text.Text[:line.Start], "\r\n"), `\`)
	comment := " dgx-lint-ignore " + rule
	switch {
	case !crossesText(before) && !isContinued:
		indent := before[:len(before)-len(strings.TrimLeft(before, " \t"))]
		return insert(line.Start, indent+s.file.CommentOpener()+comment+text.LineEnd())
	case slices.Contains(s.file.Language.CommentOpeners, "/*"):
		return insert(at.Start, "/*"+comment+" */ ")
	case !crossesText(after) && !words.ContainsAny(after, "}", `\`, s.file.CommentOpener()):
		return insert(lastLine.End, "  "+s.file.CommentOpener()+comment)
	}
	return nil
}
