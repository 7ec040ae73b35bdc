// Package token splits CSS into the tokens of CSS Syntax Level 3, with escapes
// decoded and byte offsets kept. Selectors and style sheets share it.
package token

import "github.com/dgx-lint/dgx-lint/internal/base/ascii"

// Kind is the type of a token. Comments are not tokens.
type Kind uint8

// The kinds of token. Every punctuation mark, brackets too, is a Delim.
const (
	EOF Kind = iota
	Space
	Ident
	Function
	AtKeyword
	Hash
	String
	URL
	Number
	Percentage
	Dimension
	Delim
	// Bad is a string that a line end cuts off, or a malformed url().
	Bad
)

// Token is one token.
type Token struct {
	Kind Kind
	// Mark is the character of a Delim.
	Mark byte
	// Integer marks a number without a fraction or exponent, and Signed one with + or -.
	Integer, Signed bool
	// ID marks a Hash whose name is an identifier.
	ID bool
	// Value is the decoded name, string or URL, or the unit of a Dimension.
	Value  string
	Number float64
	// Start and End are byte offsets in the scanner's text.
	Start, End int
}

// Is reports whether t is that punctuation mark.
func (t Token) Is(mark byte) bool { return t.Mark == mark }

// IsIdent reports whether t is that identifier, in any ASCII case.
func (t Token) IsIdent(name string) bool { return t.Kind == Ident && ascii.EqualFold(t.Value, name) }

// IsFunction reports whether t opens that function, in any ASCII case.
func (t Token) IsFunction(name string) bool {
	return t.Kind == Function && ascii.EqualFold(t.Value, name)
}

// Closer returns the bracket that ends the block that t opens, or 0.
func (t Token) Closer() byte {
	if t.Kind == Function {
		return ')'
	}
	return closerOf(t.Mark)
}

func closerOf(opener byte) byte {
	switch opener {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

// Escape decodes the escape that a text starts with, after its backslash, and says how many bytes that takes.
func Escape(text string) (meant string, length int) {
	s := Scanner{Text: `\` + text[:min(len(text), len("10FFFF\r\n"))]}
	if isNewline(s.at(1)) {
		s.skipEscape()
		return "", s.Pos - 1
	}
	meant = string(s.appendChar(nil))
	return meant, s.Pos - 1
}
