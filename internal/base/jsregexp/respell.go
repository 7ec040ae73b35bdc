package jsregexp

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const maxDepth = 128

// speller reads JavaScript's grammar, and writes the same pattern in the syntax that both libraries share.
// It keeps its first error; after one, it is at the end of the source.
type speller struct {
	source string
	pos    int
	out    strings.Builder
	err    error

	// strict is the u or v flag, and sets the v flag.
	strict, sets bool
	mode
	boundary, noBoundary string
	// groups has the name of each capturing group, or "".
	groups []string
	depth  int
	// choices counts the alternatives and quantifiers that have been read.
	choices int
	// mayExplode is set by a loop around a choice, as in (a+)+, which can take a browser exponential time.
	mayExplode bool
	// low is the second half of a character that was read as two code units, or 0.
	low rune
}

// mode is the flags that a group such as (?s:...) can change, but for i, which the libraries know.
type mode struct{ multiline, dotAll bool }

func respell(source, flags, boundary, noBoundary string) *speller {
	s := &speller{
		source: source, boundary: boundary, noBoundary: noBoundary,
		strict: strings.ContainsAny(flags, "uv"), sets: strings.Contains(flags, "v"),
		mode:   mode{multiline: strings.Contains(flags, "m"), dotAll: strings.Contains(flags, "s")},
		groups: groupNames(source),
	}
	if strings.Contains(flags, "i") {
		s.out.WriteString("(?i)")
	}
	if strings.Contains(flags, "y") {
		s.out.WriteString(`\A`)
	}
	s.out.WriteString("(?:")
	s.alternatives()
	s.out.WriteString(")")
	if s.pos < len(source) {
		s.fail(s.pos, "this ) closes no group")
	}
	return s
}

// groupNames looks ahead, since a reference may come before its group.
func groupNames(source string) (names []string) {
	inClass := false
	for i := 0; i < len(source); i++ {
		switch rest := source[i:]; {
		case rest[0] == '\\':
			i++
		case rest[0] == '[' || rest[0] == ']':
			inClass = rest[0] == '['
		case inClass || rest[0] != '(' || strings.HasPrefix(rest, "(?<=") || strings.HasPrefix(rest, "(?<!"):
		case strings.HasPrefix(rest, "(?<"):
			name, _, _ := strings.Cut(rest[len("(?<"):], ">")
			names = append(names, name)
		case !strings.HasPrefix(rest, "(?"):
			names = append(names, "")
		}
	}
	return names
}

func (s *speller) fail(offset int, message string) {
	s.stop(&Error{Offset: offset, Message: "in the regular expression, " + message})
}

func (s *speller) stop(err error) {
	if s.err == nil {
		s.err = err
	}
	s.pos, s.low = len(s.source), 0
}

func (s *speller) done() bool { return s.pos >= len(s.source) && s.low == 0 }

func (s *speller) at(text string) bool {
	return s.low == 0 && strings.HasPrefix(s.source[s.pos:], text)
}

func (s *speller) take(text string) bool {
	found := s.at(text)
	if found {
		s.pos += len(text)
	}
	return found
}

// next reads one character, which without the u flag is a UTF-16 code unit.
func (s *speller) next() rune {
	if low := s.low; low != 0 {
		s.low = 0
		return low
	}
	c, size := utf8.DecodeRuneInString(s.source[s.pos:])
	s.pos += size
	if utf16.RuneLen(c) == 2 && !s.strict {
		c, s.low = utf16.EncodeRune(c)
	}
	return c
}

func (s *speller) alternatives() {
	for !s.done() && !s.at(")") {
		if s.take("|") {
			s.out.WriteString("|")
			s.choices++
			continue
		}
		before := s.choices
		repeatable := s.atom()
		start, holdsChoice := s.pos, s.choices > before
		if !s.quantifier() {
			continue
		}
		if !repeatable {
			s.fail(start, "there is nothing to repeat")
		}
		s.choices++
		s.mayExplode = s.mayExplode || holdsChoice && s.err == nil && s.source[start] != '?'
	}
}

// atom reports whether a quantifier may follow what it read.
func (s *speller) atom() (repeatable bool) {
	switch start := s.pos; {
	case s.take("^"):
		s.out.WriteString(choose(s.multiline, `(?<![^`+lineEnds+`])`, `\A`))
		return false
	case s.take("$"):
		s.out.WriteString(choose(s.multiline, `(?![^`+lineEnds+`])`, `\z`))
		return false
	case s.take(`\b`):
		s.out.WriteString(s.boundary)
		return false
	case s.take(`\B`):
		s.out.WriteString(s.noBoundary)
		return false
	case s.take("("):
		return s.group(start)
	case s.take("."):
		s.out.WriteString(choose(s.dotAll, anything, `[^`+lineEnds+`]`))
	case s.take("["):
		s.class(start)
	case s.take(`\`):
		if !s.reference(start) {
			s.out.WriteString(s.escape(start, false).String())
		}
	case s.quantifier():
		s.fail(start, "there is nothing to repeat")
	case s.strict && (s.at("{") || s.at("}") || s.at("]")):
		s.fail(start, "this bracket needs a backslash")
	default:
		s.out.WriteString(single(s.next()).String())
	}
	return true
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (s *speller) quantifier() bool {
	start := s.pos
	if !s.take("*") && !s.take("+") && !s.take("?") && !s.count() {
		return false
	}
	s.take("?")
	s.out.WriteString(s.source[start:s.pos])
	return true
}

// count reads {2}, {2,} or {2,3}. Any other brace is a character.
func (s *speller) count() bool {
	start := s.pos
	if !s.take("{") {
		return false
	}
	least, hasLeast := s.number()
	most, hasMost := 0, false
	if s.take(",") {
		most, hasMost = s.number()
	}
	if !hasLeast || !s.take("}") {
		s.pos = start
		return false
	}
	if hasMost && most < least {
		s.fail(start, "the numbers in {} are out of order")
	}
	return true
}

func (s *speller) number() (n int, ok bool) {
	start := s.pos
	s.pos = len(s.source) - len(strings.TrimLeft(s.source[start:], "0123456789"))
	n, _ = strconv.Atoi(s.source[start:s.pos]) // Past the range it gives the greatest number, which is as good.
	return n, s.pos > start
}
