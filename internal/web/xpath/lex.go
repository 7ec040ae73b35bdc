package xpath

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// space is the white space of XML, which lacks HTML's form feed.
const space = " \t\r\n"

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	literalToken
	numberToken
	symbolToken
	// unclosedToken is a string with no closing quote.
	unclosedToken
)

type token struct {
	kind tokenKind
	text string
	Span
}

// is reports whether t is that symbol or name. Only the parser can tell whether
// div and * are operators or node tests.
func (t token) is(text string) bool { return t.text == text }

// scan returns the token at or after the offset from.
func scan(text string, from int) token {
	rest := strings.TrimLeft(text[from:], space)
	kind, length := classify(rest)
	start := len(text) - len(rest)
	return token{kind, rest[:length], Span{start, start + length}}
}

func classify(s string) (kind tokenKind, length int) {
	if s == "" {
		return endToken, 0
	}
	if s[0] == '"' || s[0] == '\'' {
		if inside := strings.IndexByte(s[1:], s[0]); inside >= 0 {
			return literalToken, inside + 2
		}
		return unclosedToken, len(s)
	}
	if length := numberLength(s); length > 0 {
		return numberToken, length
	}
	if length := nameLength(s); length > 0 {
		return nameToken, length
	}
	if len(s) >= 2 {
		switch s[:2] {
		case "//", "..", "::", "!=", "<=", ">=":
			return symbolToken, 2
		}
	}
	_, length = utf8.DecodeRuneInString(s)
	return symbolToken, length
}

// numberLength measures the 1, 1., 1.5 or .5 that s starts with.
func numberLength(s string) int {
	rest := strings.TrimLeft(s, "0123456789")
	if fraction, ok := strings.CutPrefix(rest, "."); ok {
		rest = strings.TrimLeft(fraction, "0123456789")
	}
	if s[:len(s)-len(rest)] == "." {
		return 0
	}
	return len(s) - len(rest)
}

func nameLength(s string) int {
	for i, r := range s {
		if !isNameStart(r) && (i == 0 || !isNamePart(r)) {
			return i
		}
	}
	return len(s)
}

// Chromium classifies UTF-16 code units, so no name holds a character beyond them.
func isNameStart(r rune) bool {
	return r == '_' || r <= 0xFFFF && unicode.In(r, unicode.Ll, unicode.Lu, unicode.Lo, unicode.Lt, unicode.Nl)
}

func isNamePart(r rune) bool {
	return r == '.' || r == '-' || r <= 0xFFFF && unicode.In(r, unicode.Nd, unicode.M, unicode.Lm)
}

// Quote returns an expression whose value is s. XPath has no escapes, so a
// string with both kinds of quote becomes a call of concat.
func Quote(s string) string {
	switch {
	case !strings.Contains(s, "'"):
		return "'" + s + "'"
	case !strings.Contains(s, `"`):
		return `"` + s + `"`
	}
	return "concat('" + strings.ReplaceAll(s, "'", `', "'", '`) + "')"
}
