// Package reader reads Python and Java into a syntax tree. Only literals, assignments, calls and the blocks around
// them matter, so it checks no more of a file's grammar than that its strings and brackets close.
package reader

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

type tokenKind uint8

const (
	endOfList tokenKind = iota
	word
	number
	text
	operator
	// group is a pair of brackets with the tokens between them.
	group
	// newLine starts a line of Python that is outside all brackets. Its span is the indentation.
	newLine
)

type token struct {
	kind tokenKind
	// text is as written. For a group it is the opening bracket, and for a string the prefix and quote.
	text  string
	span  source.Span
	inner []token
}

func (t token) is(written string) bool { return t.kind != text && t.text == written }

type lexer struct {
	language syntax.Language
	text     string
	at       int
	err      *syntax.Error
}

func (l *lexer) fail(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = &syntax.Error{Offset: offset, Reason: fmt.Sprintf(format, args...)}
	}
	l.at = len(l.text)
}

// tokens reads up to a closing bracket or the end of the text.
func (l *lexer) tokens(depth int) []token {
	var list []token
	for l.at < len(l.text) && !strings.ContainsRune(")]}", rune(l.text[l.at])) {
		start := l.at
		kind, keep := l.next(depth)
		if !keep {
			continue
		}
		t := token{kind: kind, text: l.text[start:l.at]}
		switch kind {
		case group:
			t.inner = l.group(start, depth+1)
		case text:
			l.skipString(start, strings.TrimLeft(t.text, stringPrefixes))
		}
		t.span = source.Span{Start: start, End: l.at}
		list = append(list, t)
	}
	return list
}

const stringPrefixes = "rRbBuUfFtT"

// next moves past one token, or past the opening of a group or string. It does not keep spaces and comments.
func (l *lexer) next(depth int) (kind tokenKind, keep bool) {
	rest := l.text[l.at:]
	python := l.language == syntax.Python
	switch first := rest[0]; {
	case (first == '\n' || first == '\r') && python && depth == 0:
		l.at += len(rest) - len(strings.TrimLeft(rest[1:], " \t"))
		return newLine, true
	case first <= ' ':
		l.at++
	case first == '\\':
		l.at += len(rest) - len(strings.TrimLeft(rest[1:], "\r\n"))
	case python && first == '#', !python && strings.HasPrefix(rest, "//"):
		l.at += lineLength(rest)
	case !python && strings.HasPrefix(rest, "/*"):
		l.skipComment()
	case first == '(' || first == '[' || first == '{':
		l.at++
		return group, true
	default:
		kind, length := l.measure(rest)
		l.at += length
		return kind, true
	}
	return endOfList, false
}

func lineLength(text string) int {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

func (l *lexer) skipComment() {
	end := strings.Index(l.text[l.at+2:], "*/")
	if end < 0 {
		l.fail(l.at, "the comment is not closed")
		return
	}
	l.at += end + len("/**/")
}

func (l *lexer) measure(rest string) (kind tokenKind, length int) {
	const longestPrefix = 2
	for length < len(rest) && isWordByte(rest[length]) {
		length++
	}
	isPrefix := length == 0 || l.language == syntax.Python && length <= longestPrefix && strings.Trim(rest[:length], stringPrefixes) == ""
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if isPrefix && strings.HasPrefix(rest[length:], quote) {
			return text, length + len(quote)
		}
	}
	switch {
	case rest[0] >= '0' && rest[0] <= '9':
		return number, length
	case length > 0:
		return word, length
	case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "**"),
		strings.HasPrefix(rest, "++"), strings.HasPrefix(rest, "--"),
		strings.HasPrefix(rest[1:], "=") && strings.ContainsRune("=!<>+-*/%&|^:", rune(rest[0])):
		return operator, 2
	}
	return operator, 1
}

func isWordByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '_' || b == '$' || b >= 0x80
}

func (l *lexer) group(start, depth int) []token {
	if depth > syntax.MaxDepth {
		l.fail(start, "%s", syntax.TooDeep(start).Reason)
		return nil
	}
	inner := l.tokens(depth)
	opener := l.text[start]
	closer := ")]}"[strings.IndexByte("([{", opener)]
	if l.at == len(l.text) || l.text[l.at] != closer {
		l.fail(start, "%q is not closed", string(opener))
		return nil
	}
	l.at++
	return inner
}

// skipString moves past the closing quote. Inside the braces of an f-string, a quote opens another string.
func (l *lexer) skipString(start int, quote string) {
	formatted := strings.ContainsAny(l.text[start:l.at], "fF")
	braces := 0
	for l.at < len(l.text) {
		rest := l.text[l.at:]
		switch {
		case braces == 0 && strings.HasPrefix(rest, quote):
			l.at += len(quote)
			return
		case rest[0] == '\n' && len(quote) == 1 && braces == 0:
			l.fail(start, "the string is not closed")
			return
		case strings.HasPrefix(rest, "\\\r\n"):
			l.at += 2
		case rest[0] == '\\' && (!formatted || !strings.HasPrefix(rest, `\{`)), braces == 0 && strings.HasPrefix(rest, "{{"):
			l.at++
		case formatted && rest[0] == '{':
			braces++
		case braces > 0 && rest[0] == '}':
			braces--
		case braces > 0 && (rest[0] == '"' || rest[0] == '\''):
			l.at += strings.IndexByte(rest[1:], rest[0]) + 1
		}
		l.at++
	}
	l.fail(start, "the string is not closed")
}

// tokenize reads the part of a file that starts at an offset and ends with text.
func tokenize(language syntax.Language, text string, start int) ([]token, *syntax.Error) {
	l := lexer{language: language, text: text, at: start}
	list := l.tokens(0)
	if l.at < len(text) {
		l.fail(l.at, "%q closes nothing", text[l.at:l.at+1])
	}
	return list, l.err
}

// split cuts tokens at each separator, and leaves out empty parts.
func split(tokens []token, separator string) [][]token {
	var parts [][]token
	for len(tokens) > 0 {
		var part []token
		part, tokens, _ = cut(tokens, separator)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func cut(tokens []token, separator string) (before, after []token, found bool) {
	for i, t := range tokens {
		if t.is(separator) {
			return tokens[:i], tokens[i+1:], true
		}
	}
	return tokens, nil, false
}

// at returns the token at an index, or one of kind endOfList.
func at(tokens []token, index int) token {
	if index < 0 || index >= len(tokens) {
		return token{}
	}
	return tokens[index]
}

func spanOf(tokens []token) source.Span {
	return source.Span{Start: at(tokens, 0).span.Start, End: at(tokens, len(tokens)-1).span.End}
}
