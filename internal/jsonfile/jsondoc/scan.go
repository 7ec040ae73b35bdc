package jsondoc

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

func (p *parser) skipSpace() {
	for p.at < len(p.text) {
		switch p.text[p.at] {
		case ' ', '\t', '\n', '\r':
			p.at++
		case '/':
			if !p.comment() {
				return
			}
		default:
			return
		}
	}
}

func (p *parser) comment() bool {
	rest := p.text[p.at:]
	size := len(rest)
	switch {
	case strings.HasPrefix(rest, "//"):
		if i := strings.IndexAny(rest, "\r\n"); i >= 0 {
			size = i
		}
	case strings.HasPrefix(rest, "/*"):
		if i := strings.Index(rest[2:], "*/"); i >= 0 {
			size = i + len("/**/")
		}
	default:
		return false
	}
	p.note(Mistake{Span: source.Span{Start: p.at, End: p.at + size}, Message: "JSON does not allow comments", Help: "remove the comment"})
	p.at += size
	return true
}

// token returns the word or the one character that comes next; "" only at the end.
func (p *parser) token() string {
	rest := p.text[p.at:]
	if i := strings.IndexAny(rest, " \t\r\n,:{}[]\"'/"); i >= 0 {
		return rest[:max(i, 1)]
	}
	return rest
}

func (p *parser) literal(v *Value) {
	v.Text = p.token()
	switch {
	case v.Text == "null":
		v.Kind = Null
	case v.Text == "true" || v.Text == "false":
		v.Kind = Bool
	case json.Valid([]byte(v.Text)):
		v.Kind = Number
	default:
		p.expected("a value")
	}
	p.at += len(v.Text)
}

// quoted reads a string. One that is not closed ends with its line.
func (p *parser) quoted() string {
	start, quote := p.at, p.text[p.at]
	if quote == '\'' {
		p.fail(start, start+1, "JSON strings take double quotes, not single ones", "")
	}
	p.at++
	// decoded stays nil until an escape makes the string differ from its source.
	var decoded []byte
	from := p.at
	for p.at < len(p.text) && p.text[p.at] != quote && p.text[p.at] != '\n' && p.text[p.at] != '\r' {
		switch c := p.text[p.at]; {
		case c == '\\':
			decoded = append(decoded, p.text[from:p.at]...)
			decoded = utf8.AppendRune(decoded, p.escape())
			from = p.at
		case c < ' ':
			p.fail(p.at, p.at+1, fmt.Sprintf("a string cannot hold the control character U+%04X", c), fmt.Sprintf(`write it as \u%04x`, c))
			p.at++
		case c < utf8.RuneSelf:
			p.at++
		default:
			r, size := utf8.DecodeRuneInString(p.text[p.at:])
			if r == utf8.RuneError && size == 1 {
				p.fail(p.at, p.at+1, fmt.Sprintf("the byte 0x%02X is not UTF-8", c), "save the file as UTF-8")
			}
			p.at += size
		}
	}
	text := p.text[from:p.at]
	if decoded != nil {
		text = string(decoded) + text
	}
	if p.peek() == quote {
		p.at++
	} else {
		p.fail(start, p.at, "the string is not closed before the end of the line", "")
	}
	return text
}

func (p *parser) escape() rune {
	r, size, ok := unescape(p.text[p.at:])
	if !ok {
		_, next := utf8.DecodeRuneInString(p.text[p.at+1:])
		p.fail(p.at, p.at+1+next, "this backslash starts no JSON escape", `write a backslash as \\`)
	}
	p.at += size
	return r
}

// unescape decodes the escape at the start of s. An invalid one is a plain backslash.
func unescape(s string) (r rune, size int, ok bool) {
	if len(s) >= 2 {
		if i := strings.IndexByte(`"\/bfnrt`, s[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2, true
		}
	}
	const unitSize = len(`\u0000`)
	first, ok := codeUnit(s)
	if !ok {
		return '\\', 1, false
	}
	if !utf16.IsSurrogate(first) {
		return first, unitSize, true
	}
	second, _ := codeUnit(s[unitSize:])
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		return pair, 2 * unitSize, true
	}
	return utf8.RuneError, unitSize, true
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(unit), err == nil
}
