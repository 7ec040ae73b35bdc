package selectorfile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// label names an element of a list by a name of its own, or else by its index.
func label(element *jsondoc.Value) string {
	return cmp.Or(element.Get("name").Str(), strconv.Itoa(int(element.Index)))
}

// typed reads a selector that says its kind: ["css", "…"], or {strategy: "css", value: "…"} under any of the usual
// names. For any other value it returns nil.
func typed(v *jsondoc.Value) (kind string, selector *jsondoc.Value) {
	by := memberAmong(v, "strategy by type how method locatestrategy locatortype selectortype using")
	selector = memberAmong(v, "value selector locator selectordata locatorvalue query expression using")
	if pair := v.Elements(); len(pair) == 2 {
		by, selector = pair[0], pair[1]
	}
	if kind = kindNamed(by.Str()); kind == "" || !selector.Is(jsondoc.String) {
		return "", nil
	}
	return kind, selector
}

// memberAmong returns an object's member with the first of some names, in any case and with any separators.
func memberAmong(object *jsondoc.Value, names string) *jsondoc.Value {
	for name := range strings.FieldsSeq(names) {
		for member := range object.Members() {
			if strings.Join(wordsOf(member.Name), "") == name {
				return member
			}
		}
	}
	return nil
}

// textOf returns a string with its places, and no text for any other value.
func (f *File) textOf(v *jsondoc.Value) call.Text {
	if !v.Is(jsondoc.String) {
		return call.Text{}
	}
	return placed(v.Text, f.Text, v.Span())
}

// placed ties a value to the text that spells it, character by character as far as escapes allow.
func placed(value string, file *source.File, written source.Span) call.Text {
	raw := file.Text[written.Start:written.End]
	if len(raw) > len(value) && strings.ContainsAny(raw[:1], `"'`) {
		raw, written.Start = strings.TrimSuffix(raw[1:], raw[:1]), written.Start+1
	}
	at := func(start, end int) call.Place {
		return call.Place{File: file, Span: source.Span{Start: written.Start + start, End: written.Start + end}}
	}
	if start := strings.Index(raw, value); start >= 0 {
		return call.Verbatim(value, at(start, start+len(value)))
	}
	text := call.Text{Value: value}
	done := 0
	for i, r := range value {
		start, length := spelling(raw[done:], r)
		if start < 0 {
			line := file.Line(file.Position(written.Start).Line)
			return call.Verbatim(value, at(0, min(len(raw), line.End-written.Start)))
		}
		text.Pieces = append(text.Pieces, call.Piece{Start: i, Written: at(done+start, done+start+length)})
		done += start + length
	}
	return text
}

// spelling finds a character near the start of a text, after any backslash, quote or folded line. Its start is -1 if
// it is not there.
func spelling(text string, r rune) (start, length int) {
	const longestGap = 80
	text = text[:min(len(text), longestGap)]
	if strings.HasPrefix(text, `\`) {
		if escape := fmt.Sprintf(`\u%04x`, r); strings.EqualFold(text[:min(len(text), len(escape))], escape) {
			return 0, len(escape)
		}
	}
	return strings.Index(text, string(r)), utf8.RuneLen(r)
}
