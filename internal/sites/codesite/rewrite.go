package codesite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
)

// rewrite changes a word inside a string, wherever that is written. Only a string that is a whole argument can take a quote.
func rewrite(l *extract.Locator, part call.Place, text string) *source.Edit {
	if part.File == nil || part.Span.Start == 0 || part.Span.End >= len(part.File.Text) || words.ContainsAny(text, "\\", "{", "}", "\r", "\n") {
		return nil
	}
	before, after := part.File.Text[part.Span.Start-1], part.File.Text[part.Span.End]
	span, isWhole := part.Span, before == after && isArgument(l.Calls, part)
	switch {
	case !strings.ContainsAny(text, "'\"`"), isWhole && !strings.ContainsRune(text, rune(before)):
	case !isWhole:
		return nil
	case language.Of(part.File.Name) == nil || before == '`':
		text = strings.ReplaceAll(text, string(before), `\`+string(before))
	default:
		span = source.Span{Start: span.Start - 1, End: span.End + 1}
		text = language.NewWriter(call.Place{File: part.File, Span: span}, nil).Value(call.Value{Kind: call.String, Text: call.Text{Value: text}})
	}
	return &source.Edit{File: part.File, Span: span, Text: language.InEncodingOf(part.File, text)}
}

func isArgument(calls call.Chain, part call.Place) bool {
	var holds func(v call.Value) bool
	holds = func(v call.Value) bool {
		return v.Kind == call.String && v.Text.Whole() == part || slices.ContainsFunc(v.Items, holds) || isArgument(v.Chain, part)
	}
	return slices.ContainsFunc(calls, func(made call.Call) bool { return slices.ContainsFunc(made.Args, holds) })
}

// Reword writes a change of one term where that term is written, be it a constant, a caller's argument or the list of a loop.
// So every variable stays one. The link is the source's own for the one that changes. It returns nil for any other change.
func Reword(written *extract.Locator, link *locator.Link, old *locator.Locator, change locator.Change) *source.Edit {
	if link == nil || len(old.Links) != len(change.Links) || change.End != change.Start+1 {
		return nil
	}
	was, now := &old.Links[change.Start], &change.Links[change.Start]
	texts, oldTexts, newTexts := textsOf(link), textsOf(was), textsOf(now)
	for i := range min(len(texts), len(oldTexts), len(newTexts)) {
		from, to := oldTexts[i].Value, newTexts[i].Value
		if from != to && withText(was, i, to) == spell.Link(now) {
			return cmp.Or(rewordText(written, texts[i], from, to), rewordInLoop(written, texts[i], from, to))
		}
	}
	return nil
}

func textsOf(link *locator.Link) []call.Text {
	if link.Pattern != nil {
		return []call.Text{link.Pattern.Text, link.Query}
	}
	return []call.Text{link.Query}
}

// withText spells a link with another value for one of its textsOf.
func withText(link *locator.Link, index int, value string) string {
	changed := *link
	if link.Pattern != nil && index == 0 {
		changed.Pattern = new(*link.Pattern)
		changed.Pattern.Text = call.Text{Value: value}
	} else if changed.Query = (call.Text{Value: value}); link.Search != nil {
		changed.Search = new(*link.Search)
		changed.Search.Query = value
	}
	return spell.Link(&changed)
}

// rewordText changes all of a text if that is in one place, or else the literal part that holds the difference.
func rewordText(written *extract.Locator, text call.Text, from, to string) *source.Edit {
	if !text.HasHole() && text.IsInOnePlace() {
		return rewrite(written, text.Whole(), to)
	}
	for _, part := range partsOf(text) {
		// Only what stands before the first hole, or after the last, has a known place in the value.
		start, end := part.Start, part.End
		if strings.Contains(text.Value[:start], call.Hole) {
			start, end = start+len(from)-len(text.Value), end+len(from)-len(text.Value)
		}
		if start < 0 || end > len(from) || from[start:end] != text.Value[part.Start:part.End] {
			continue
		}
		middle, keepsStart := strings.CutPrefix(to, from[:start])
		if middle, keepsEnd := strings.CutSuffix(middle, from[end:]); keepsStart && keepsEnd {
			return rewrite(written, text.Place(part.Start, part.End), middle)
		}
	}
	return nil
}

// partsOf returns the longest stretches of a text that have no hole and are written in one place.
func partsOf(text call.Text) (parts []source.Span) {
	for at, c := range text.Value {
		end, last := at+utf8.RuneLen(c), len(parts)-1
		switch {
		case string(c) == call.Hole:
		case last >= 0 && parts[last].End == at && text.Slice(parts[last].Start, end).IsInOnePlace():
			parts[last].End = end
		default:
			parts = append(parts, source.Span{Start: at, End: end})
		}
	}
	return parts
}

// rewordInLoop changes an item of the list that gives a loop's variable its values.
func rewordInLoop(written *extract.Locator, text call.Text, from, to string) *source.Edit {
	use := text.Whole()
	if text.Value != call.Hole || use.File == nil {
		return nil
	}
	name := regexp.QuoteMeta(use.File.Text[use.Span.Start:use.Span.End])
	loop := regexp.MustCompile(`\bfor\b[\s(]*(?:\w+\s+)?` + name + `\s+(?:of|in)\s*[\[(]([^\])]*)[\])][^}]*$`)
	const mostBytes = 2000
	offset := max(0, use.Span.Start-mostBytes)
	list := loop.FindStringSubmatchIndex(use.File.Text[offset:use.Span.Start])
	if list == nil {
		return nil
	}
	offset += list[2]
	items := regexp.MustCompile(`['"]`+regexp.QuoteMeta(from)+`['"]`).FindAllStringIndex(use.File.Text[offset:offset+list[3]-list[2]], -1)
	if len(items) != 1 {
		return nil
	}
	return rewrite(written, call.Place{File: use.File, Span: source.Span{Start: offset + items[0][0] + 1, End: offset + items[0][1] - 1}}, to)
}
