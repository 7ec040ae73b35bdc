package call

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func isQuote(c byte) bool { return c == '\'' || c == '"' || c == '`' }

// RegexpLength returns the length of the /pattern/ that text starts with, or 0 if it does not close.
func RegexpLength(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1
		}
	}
	return 0
}

// QuotedLength returns the length of the string in quotes that text starts with, or 0 if it does not close.
func QuotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}

func (p *parser) quoted() Text {
	start, length := p.pos, QuotedLength(p.rest())
	if length == 0 {
		p.fail(start, "this string is not closed", "")
		return Text{}
	}
	literal := p.text.Slice(start, start+length)
	p.pos += length
	if at := strings.Index(literal.Value, "${"); at >= 0 && literal.Value[0] == '`' && literal.Value[at-1] != '\\' {
		p.fail(start+at, "nothing is run, so ${…} has no value", `write {name} without the $, and declare it in "params"`)
	}
	return literal.Unquote(JavaScriptEscape)
}

// Escape decodes the text after a backslash. It gives the characters that are meant, and the bytes that they take.
type Escape func(escape string) (meant string, length int)

// Unquote returns what stands between the first byte and the last, with its escapes decoded.
func (t Text) Unquote(decode Escape) Text { return t.Slice(1, len(t.Value)-1).Unescape(decode) }

// Unescape decodes a text's escapes. A backslash at its end stays.
func (t Text) Unescape(decode Escape) Text {
	return t.Replace(`\`, func(rest string) (Text, int) {
		if rest == `\` {
			return Text{}, 0
		}
		meant, length := decode(rest[1:])
		return Text{Value: meant}, 1 + length
	})
}

// PlainEscape is the decoding in which a backslash only protects the next character.
func PlainEscape(escape string) (meant string, length int) {
	_, length = utf8.DecodeRuneInString(escape)
	return escape[:length], length
}

// JavaScriptEscape is the decoding of JavaScript's strings, and so of JSON's.
func JavaScriptEscape(escape string) (meant string, length int) {
	if i := strings.IndexByte("btnvfr0", escape[0]); i >= 0 {
		return "\b\t\n\v\f\r\x00"[i : i+1], 1
	}
	if escape[0] == '\n' {
		return "", 1
	}
	code, length := codeEscape(escape)
	if length == 0 {
		return PlainEscape(escape)
	}
	if next, isEscape := strings.CutPrefix(escape[length:], `\`); isEscape {
		low, more := codeEscape(next)
		if pair := utf16.DecodeRune(code, low); pair != utf8.RuneError {
			return string(pair), length + 1 + more
		}
	}
	return string(code), length
}

// codeEscape reads x41, u0041 or u{41}. The length is 0 for anything else.
func codeEscape(escape string) (code rune, length int) {
	switch {
	case strings.HasPrefix(escape, "u{"):
		length = strings.IndexByte(escape[:min(len(escape), len("u{0010FFFF}"))], '}') + 1
	case strings.HasPrefix(escape, "u"):
		length = len("u0041")
	case strings.HasPrefix(escape, "x"):
		length = len("x41")
	}
	if length == 0 || length > len(escape) {
		return 0, 0
	}
	number, err := strconv.ParseUint(strings.Trim(escape[1:length], "{}"), 16, 31)
	if err != nil {
		return 0, 0
	}
	return rune(number), length
}
