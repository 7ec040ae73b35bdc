package selectorfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

type nodeKind uint8

const (
	other nodeKind = iota
	text
	list
	object
)

// node is a value of any of the formats. The methods that read one accept nil.
type node struct {
	kind nodeKind
	// name is that of an object's member. nameAt is its place, or for any other node the start of the value.
	name       string
	nameAt, at source.Span
	text       call.Text
	items      []*node
}

func (n *node) get(name string) *node {
	if n == nil || n.kind != object {
		return nil
	}
	for _, member := range slices.Backward(n.items) {
		if member.name == name {
			return member
		}
	}
	return nil
}

func (n *node) item(index int) *node {
	if n == nil || n.kind != list || index >= len(n.items) {
		return nil
	}
	return n.items[index]
}

func (n *node) elements() []*node {
	if n == nil || n.kind != list {
		return nil
	}
	return n.items
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	return n.text.Value
}

// label names an element of a list by a name of its own, or else by its index.
func (n *node) label(index int) string {
	if name := n.get("name").string(); name != "" {
		return name
	}
	return strconv.Itoa(index)
}

// typed reads a selector that says its kind: {strategy: "css", value: "…"} under any of the usual names, or ["css", "…"].
func (n *node) typed() (kind string, value *node, isTyped bool) {
	switch {
	case n.kind == list && len(n.items) == 2:
		kind, value = kindNamed(n.items[0].string()), n.items[1]
	case n.kind == object:
		kind = kindNamed(n.memberAmong("strategy", "by", "type", "how", "method", "locatestrategy", "locatortype", "selectortype", "using").string())
		value = n.memberAmong("value", "selector", "locator", "selectordata", "locatorvalue", "query", "expression", "using")
	}
	return kind, value, kind != "" && value != nil && value.kind == text
}

// memberAmong returns the member with the first of some names that an object has, in any case and with any separators.
func (n *node) memberAmong(names ...string) *node {
	for _, name := range names {
		if i := slices.IndexFunc(n.items, func(member *node) bool { return strings.Join(wordsOf(member.name), "") == name }); i >= 0 {
			return n.items[i]
		}
	}
	return nil
}

// placed ties a value to the text that spells it, character by character as far as escapes allow.
func placed(value string, file *source.File, written source.Span) call.Text {
	raw := file.Text[written.Start:written.End]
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

// spelling finds a character at the start of a text, after any backslash, doubled quote or folded line. Its start is -1 if it is not there.
func spelling(text string, r rune) (start, length int) {
	const longestGap = 80
	text = text[:min(len(text), longestGap)]
	start, length = strings.Index(text, string(r)), utf8.RuneLen(r)
	if escape := fmt.Sprintf(`\u%04x`, r); len(text) >= len(escape) && strings.EqualFold(text[:len(escape)], escape) {
		return 0, len(escape)
	}
	return start, length
}
