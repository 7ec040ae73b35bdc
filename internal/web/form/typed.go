package form

import (
	"strings"
	"unicode/utf16"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Typed returns what a field holds after text is typed over all of it, before sanitize has its say.
func Typed(field *dom.Node, text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if InputType(field) == "number" {
		return typedNumber(text)
	}
	if field.Atom != atom.Textarea {
		text = strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", " ")
	}
	room, limited := nonNegativeInteger(field.Attr("maxlength"))
	for at, r := range text {
		room -= utf16.RuneLen(r)
		if limited && room < 0 {
			return text[:at]
		}
	}
	return text
}

// typedNumber drops the keys that a number field ignores, and mends what Chromium lets pass.
func typedNumber(text string) string {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789.eE+-", r) {
			return r
		}
		return -1
	}, text)
	return strings.TrimSuffix(strings.TrimPrefix(text, "+"), ".")
}
