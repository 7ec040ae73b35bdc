package token

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// structural marks the bytes that Until has to look at.
var structural = [256]bool{
	'(': true, ')': true, '[': true, ']': true, '{': true, '}': true,
	'"': true, '\'': true, '/': true, '\\': true, ';': true, ',': true, '!': true,
}

// Until moves to the first of stops that is outside every block, string and comment,
// or to the end, and returns the text that it passed. The stops are brackets, commas,
// semicolons or exclamation marks. It makes no tokens, so it is much faster than Next.
func (s *Scanner) Until(stops string) string {
	text, start := s.Text, s.Pos
	var buffer [32]byte
	closers := buffer[:0]
	for {
		i := s.Pos
		for i < len(text) && !structural[text[i]] {
			i++
		}
		s.Pos = i
		if i == len(text) || len(closers) == 0 && strings.IndexByte(stops, text[i]) >= 0 {
			return text[start:i]
		}
		switch c := text[i]; {
		case c == '"' || c == '\'':
			s.skipString()
		case c == '\\':
			s.Pos = min(i+2, len(text))
		case c == '/' && s.at(1) == '*':
			s.skipComment()
		case c == '(' && s.opensURL():
			s.skipURL()
		case closerOf(c) != 0:
			closers = append(closers, closerOf(c))
			s.Pos++
		case len(closers) > 0 && c == closers[len(closers)-1]:
			closers = closers[:len(closers)-1]
			s.Pos++
		default:
			s.Pos++
		}
	}
}

// Block returns the content of a block whose opening bracket was just read, and moves past closer.
func (s *Scanner) Block(closer byte) string {
	content := s.Until(string(rune(closer)))
	s.Pos = min(s.Pos+1, len(s.Text))
	return content
}

// Take moves past mark if that is the next byte, and reports whether it was.
func (s *Scanner) Take(mark byte) bool {
	found := s.Pos < len(s.Text) && s.Text[s.Pos] == mark
	if found {
		s.Pos++
	}
	return found
}

// Split returns the parts of a list between its commas.
func Split(list string) []string {
	var parts []string
	for s := (Scanner{Text: list}); s.Pos <= len(list); s.Pos++ {
		parts = append(parts, s.Until(","))
	}
	return parts
}

func (s *Scanner) opensURL() bool {
	i := s.Pos
	return i >= 3 && ascii.EqualFold(s.Text[i-3:i], "url") && (i == 3 || !isNameByte(s.Text[i-4])) &&
		!Scanner{s.Text, i + 1}.quoteFollows()
}

func (s *Scanner) skipURL() {
	for ; s.Pos < len(s.Text) && s.Text[s.Pos] != ')'; s.Pos++ {
		if s.Text[s.Pos] == '\\' {
			s.Pos++
		}
	}
	s.Pos = min(s.Pos+1, len(s.Text))
}
