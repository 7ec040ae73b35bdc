// Package reader reads every language but JavaScript into a syntax tree. Only literals, assignments, calls and the blocks around
// them matter, so it checks no more of a file's grammar than that its strings and brackets close.
// Go has a parser of its own.
package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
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
	*grammar
	text string
	at   int
	err  *source.SyntaxError
}

func (l *lexer) fail(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = &source.SyntaxError{Offset: offset, Message: fmt.Sprintf(format, args...)}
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
			l.skipString(start, strings.TrimLeft(t.text, l.stringPrefixes))
		}
		t.span = source.Span{Start: start, End: l.at}
		list = append(list, t)
	}
	return list
}

// next moves past one token, or past the opening of a group or string. It does not keep spaces and comments.
func (l *lexer) next(depth int) (kind tokenKind, keep bool) {
	rest := l.text[l.at:]
	first := rest[0]
	endsLine := first == '\n' || first == '\r'
	switch {
	case endsLine && l.hasIndentation && depth == 0:
		l.at += len(rest) - len(strings.TrimLeft(rest[1:], " \t"))
		return newLine, true
	case first <= ' ':
		l.at++
	case first == '\\':
		l.at += len(rest) - len(strings.TrimLeft(rest[1:], "\r\n"))
	case strings.HasPrefix(rest, l.lineComment), first == '#' && l.hasDirectives:
		l.at += len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r != '\r' && r != '\n' }))
	case l.hasBlockComments && strings.HasPrefix(rest, "/*"):
		inside, _, closes := strings.Cut(rest[len("/*"):], "*/")
		if l.at += len(inside) + len("/**/"); !closes {
			l.fail(len(l.text)-len(rest), "the comment is not closed")
		}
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

func (l *lexer) measure(rest string) (kind tokenKind, length int) {
	const longestPrefix = 2
	start := rest[:min(len(rest), longestPrefix)]
	prefix := start[:len(start)-len(strings.TrimLeft(start, l.stringPrefixes))]
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		// After @, three quotes open a string and write one quote.
		if strings.HasPrefix(rest[len(prefix):], quote) && (len(quote) == 1 || !strings.Contains(prefix, "@")) {
			return text, len(prefix) + len(quote)
		}
	}
	for length < len(rest) && jstext.IsNameByte(rest[length]) {
		length++
	}
	switch {
	case rest[0] >= '0' && rest[0] <= '9':
		return number, length
	case length > 0:
		return word, length
	case slices.Contains([]string{"->", "=>", "::", "**", "++", "--"}, rest[:min(len(rest), 2)]),
		strings.HasPrefix(rest[1:], "=") && strings.ContainsRune("=!<>+-*/%&|^:", rune(rest[0])):
		return operator, 2
	}
	return operator, 1
}

func (l *lexer) group(start, depth int) []token {
	if depth > syntax.MaxDepth {
		l.fail(start, "%s", syntax.TooDeep(start).Message)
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
	formatted, isVerbatim := hasFields(l.text[start:l.at]), l.isVerbatim(l.text[start:l.at])
	braces := 0
	for l.at < len(l.text) {
		rest := l.text[l.at:]
		switch {
		case isVerbatim && quote == `"` && braces == 0 && strings.HasPrefix(rest, `""`):
			l.at++
		case braces == 0 && strings.HasPrefix(rest, quote):
			l.at += len(quote)
			return
		case isVerbatim && (rest[0] == '\n' || rest[0] == '\\'):
		case rest[0] == '\n' && len(quote) == 1 && braces == 0:
			l.fail(start, "the string is not closed")
			return
		case strings.HasPrefix(rest, "\\\r\n"):
			l.at += 2
		case formatted && strings.HasPrefix(rest, `\{`):
			// A backslash does not keep a field from opening.
		case rest[0] == '\\', braces == 0 && strings.HasPrefix(rest, "{{"):
			l.at++
		case formatted && rest[0] == '{':
			braces++
		case braces > 0 && rest[0] == '}':
			braces--
		case braces > 0 && strings.ContainsAny(rest[:1], `"'`):
			l.at += strings.IndexByte(rest[1:], rest[0]) + 1
		}
		l.at++
	}
	l.fail(start, "the string is not closed")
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
