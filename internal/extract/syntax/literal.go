package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Literal says where the characters of a string are written.
type Literal struct {
	// Content is what stands between the quotes.
	Content source.Span
	// Quote is what opens the string, with any prefix: ', `, r" or f""".
	Quote string
	// offsets holds the offset in the file of each byte of the value. It is nil if the value is written as it is.
	offsets []int
}

// Offset returns where a byte of the value is written. The length of the value gives the end of the content.
func (l *Literal) Offset(index int) int {
	switch {
	case l.offsets == nil:
		return min(l.Content.Start+index, l.Content.End)
	case index < len(l.offsets):
		return l.offsets[index]
	}
	return l.Content.End
}

// ReadString returns the String whose characters stand at content, with its escapes decoded. Its Span is content.
func ReadString(language Language, text string, content source.Span, quote string) *Node {
	literal := &Literal{Content: content, Quote: quote}
	node := &Node{Kind: String, Span: content, Literal: literal, Text: text[content.Start:content.End]}
	raw := strings.ContainsAny(quote, "rR")
	formatted := strings.ContainsAny(quote, "fF")
	if !formatted && !strings.ContainsAny(node.Text, "\\\r") {
		return node
	}
	var value strings.Builder
	literal.offsets = []int{}
	for at := content.Start; at < content.End; {
		rest := text[at:content.End]
		decoded, length := rest[:1], 1
		switch {
		case strings.HasPrefix(rest, "\r\n"):
			decoded, length = "\n", 2
		case formatted && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			length = 2
		case rest[0] == '\\' && len(rest) > 1 && !raw:
			decoded, length = unescape(language, rest)
		}
		value.WriteString(decoded)
		for range len(decoded) {
			literal.offsets = append(literal.offsets, at)
		}
		at += length
	}
	node.Text = value.String()
	return node
}

// unescape decodes the escape that text starts with, and returns its length.
func unescape(language Language, text string) (decoded string, length int) {
	const letters, controls = "nrtbfv0", "\n\r\t\b\f\v\x00"
	letter := text[1]
	if i := strings.IndexByte(letters, letter); i >= 0 {
		return controls[i : i+1], 2
	}
	if strings.HasPrefix(text[1:], "\r\n") {
		return "", 3
	}
	if letter == '\n' {
		return "", 2
	}
	if r, length := codePoint(text); length > 0 {
		if low, more := codePoint(text[length:]); utf16.IsSurrogate(r) && more > 0 {
			return string(utf16.DecodeRune(r, low)), length + more
		}
		return string(r), length
	}
	if language == Python && !strings.ContainsRune(`\'"`, rune(letter)) {
		return `\`, 1 // Python keeps an escape that it does not know.
	}
	_, size := utf8.DecodeRuneInString(text[1:])
	return text[1 : 1+size], 1 + size
}

// codePoint reads \xHH, \uHHHH, \UHHHHHHHH or \u{H…}. Its length is 0 if text starts with none of them.
func codePoint(text string) (r rune, length int) {
	const longestBraces = len(`\u{10FFFF}`)
	start, end := 2, 0
	switch {
	case strings.HasPrefix(text, `\u{`):
		start, end = 3, strings.IndexByte(text[:min(len(text), longestBraces)], '}')
		length = 1
	case strings.HasPrefix(text, `\x`):
		end = 4
	case strings.HasPrefix(text, `\u`):
		end = 6
	case strings.HasPrefix(text, `\U`):
		end = 10
	}
	if end <= start || end > len(text) {
		return 0, 0
	}
	number, err := strconv.ParseUint(text[start:end], 16, 31)
	if err != nil {
		return 0, 0
	}
	return rune(number), end + length
}
