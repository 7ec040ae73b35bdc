package token

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// Scanner reads the tokens of Text from the offset Pos. A copy is a bookmark.
type Scanner struct {
	Text string
	Pos  int
}

// Next returns the next token.
func (s *Scanner) Next() Token {
	for s.at(0) == '/' && s.at(1) == '*' {
		s.skipComment()
	}
	t := Token{Start: s.Pos}
	switch c := s.at(0); {
	case s.Pos >= len(s.Text):
	case ascii.IsSpace(c):
		t.Kind = Space
		s.skipSpace()
	case c == '"' || c == '\'':
		t.Kind, t.Value = s.quoted()
	case s.startsNumber():
		s.number(&t)
	case s.startsIdent(0):
		t.Kind, t.Value = s.identLike()
	case c == '#' && (s.isName(1) || s.isEscape(1)):
		s.Pos++
		t.Kind, t.ID = Hash, s.startsIdent(0)
		t.Value = s.name()
	case c == '@' && s.startsIdent(1):
		s.Pos++
		t.Kind, t.Value = AtKeyword, s.name()
	default:
		t.Kind, t.Mark = Delim, c
		s.Pos++
	}
	t.End = s.Pos
	return t
}

// NextSolid returns the next token that is not white space.
func (s *Scanner) NextSolid() Token {
	for {
		if t := s.Next(); t.Kind != Space {
			return t
		}
	}
}

// PeekSolid is NextSolid without moving.
func (s Scanner) PeekSolid() Token { return s.NextSolid() }

// Done reports whether only white space and comments are left.
func (s Scanner) Done() bool { return s.NextSolid().Kind == EOF }

// Rest returns the text that is left.
func (s Scanner) Rest() string { return s.Text[s.Pos:] }

func (s *Scanner) at(ahead int) byte {
	if i := s.Pos + ahead; i < len(s.Text) {
		return s.Text[i]
	}
	return 0
}

func (s *Scanner) skipSpace() {
	for ascii.IsSpace(s.at(0)) {
		s.Pos++
	}
}

func (s *Scanner) skipComment() {
	if end := strings.Index(s.Text[s.Pos+2:], "*/"); end >= 0 {
		s.Pos += end + 4
	} else {
		s.Pos = len(s.Text)
	}
}

func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isNewline(c byte) bool { return c == '\n' || c == '\r' || c == '\f' }

// A NUL counts as a letter, since it stands for U+FFFD.
func isNameStart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 || c == 0
}
func isNameByte(c byte) bool { return isNameStart(c) || isDigit(c) || c == '-' }

func (s *Scanner) isName(ahead int) bool { return s.Pos+ahead < len(s.Text) && isNameByte(s.at(ahead)) }

func (s *Scanner) isEscape(ahead int) bool { return s.at(ahead) == '\\' && !isNewline(s.at(ahead+1)) }

func (s *Scanner) startsIdent(ahead int) bool {
	if s.at(ahead) == '-' {
		if ahead++; s.at(ahead) == '-' {
			return true
		}
	}
	return s.Pos+ahead < len(s.Text) && isNameStart(s.at(ahead)) || s.isEscape(ahead)
}

func (s *Scanner) startsNumber() bool {
	ahead := 0
	if c := s.at(0); c == '+' || c == '-' {
		ahead++
	}
	if s.at(ahead) == '.' {
		ahead++
	}
	return isDigit(s.at(ahead))
}

func (s *Scanner) digits(skip int) {
	for s.Pos += skip; isDigit(s.at(0)); {
		s.Pos++
	}
}

func (s *Scanner) number(t *Token) {
	t.Kind, t.Integer = Number, true
	t.Signed = s.at(0) == '+' || s.at(0) == '-'
	if t.Signed {
		s.Pos++
	}
	s.digits(0)
	if s.at(0) == '.' && isDigit(s.at(1)) {
		t.Integer = false
		s.digits(1)
	}
	if s.at(0)|0x20 == 'e' && (isDigit(s.at(1)) || (s.at(1) == '+' || s.at(1) == '-') && isDigit(s.at(2))) {
		t.Integer = false
		s.digits(2)
	}
	t.Number, _ = strconv.ParseFloat(s.Text[t.Start:s.Pos], 64) // too large is infinite
	if s.startsIdent(0) {
		t.Kind, t.Value = Dimension, s.name()
	} else if s.at(0) == '%' {
		t.Kind = Percentage
		s.Pos++
	}
}

func (s *Scanner) name() string {
	start := s.Pos
	for s.Pos < len(s.Text) && s.Text[s.Pos] != 0 && isNameByte(s.Text[s.Pos]) {
		s.Pos++
	}
	if !s.isName(0) && !s.isEscape(0) {
		return s.Text[start:s.Pos]
	}
	decoded := []byte(s.Text[start:s.Pos])
	for s.isName(0) || s.isEscape(0) {
		decoded = s.appendChar(decoded)
	}
	return string(decoded)
}

// appendChar decodes one byte or one escape.
func (s *Scanner) appendChar(to []byte) []byte {
	if s.at(0) == '\\' {
		s.Pos++
		rest := s.Text[s.Pos:min(s.Pos+6, len(s.Text))]
		if hex := len(rest) - len(strings.TrimLeft(rest, "0123456789abcdefABCDEF")); hex > 0 {
			code, _ := strconv.ParseInt(rest[:hex], 16, 32)
			s.Pos += hex
			if ascii.IsSpace(s.at(0)) {
				s.skipOneSpace()
			}
			if code == 0 {
				code = utf8.RuneError
			}
			return utf8.AppendRune(to, rune(code))
		}
	}
	c := s.at(0)
	s.Pos = min(s.Pos+1, len(s.Text))
	if c == 0 {
		return utf8.AppendRune(to, utf8.RuneError)
	}
	return append(to, c)
}

func (s *Scanner) skipOneSpace() {
	if s.at(0) == '\r' && s.at(1) == '\n' {
		s.Pos++
	}
	s.Pos++
}

func (s *Scanner) identLike() (Kind, string) {
	name := s.name()
	if s.at(0) != '(' {
		return Ident, name
	}
	s.Pos++
	if ascii.EqualFold(name, "url") && !s.quoteFollows() {
		return s.url()
	}
	return Function, name
}

func (s Scanner) quoteFollows() bool {
	s.skipSpace()
	return s.at(0) == '"' || s.at(0) == '\''
}

func (s *Scanner) url() (Kind, string) {
	var decoded []byte
	kind := URL
	for s.skipSpace(); s.Pos < len(s.Text) && s.at(0) != ')'; {
		c := s.at(0)
		if ascii.IsSpace(c) {
			if s.skipSpace(); s.Pos < len(s.Text) && s.at(0) != ')' {
				kind = Bad
			}
			continue
		}
		if c == '"' || c == '\'' || c == '(' || 0 < c && c < ' ' || c == 0x7f || c == '\\' && !s.isEscape(0) {
			kind = Bad
		}
		decoded = s.appendChar(decoded)
	}
	s.Pos = min(s.Pos+1, len(s.Text))
	return kind, string(decoded)
}

func (s *Scanner) quoted() (Kind, string) {
	start := s.Pos + 1
	end, ok := s.skipString()
	raw := s.Text[start:end]
	if !ok {
		return Bad, raw
	}
	if strings.IndexByte(raw, '\\') < 0 && strings.IndexByte(raw, 0) < 0 {
		return String, raw
	}
	var decoded []byte
	for inner := (Scanner{Text: raw}); inner.Pos < len(raw); {
		if inner.at(0) == '\\' && (isNewline(inner.at(1)) || inner.Pos+1 == len(raw)) {
			inner.Pos++
			inner.skipOneSpace()
		} else {
			decoded = inner.appendChar(decoded)
		}
	}
	return String, string(decoded)
}

// skipString moves past a string, and returns where its content ends and whether it is well formed.
func (s *Scanner) skipString() (end int, ok bool) {
	quote := s.at(0)
	for s.Pos++; s.Pos < len(s.Text); {
		switch c := s.Text[s.Pos]; {
		case c == quote:
			s.Pos++
			return s.Pos - 1, true
		case isNewline(c):
			return s.Pos, false
		case c == '\\':
			s.skipEscape()
		default:
			s.Pos++
		}
	}
	return s.Pos, true
}

func (s *Scanner) skipEscape() {
	if isNewline(s.at(1)) {
		s.Pos++
		s.skipOneSpace()
		return
	}
	var buffer [utf8.UTFMax]byte
	s.appendChar(buffer[:0])
}
