package jsregexp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	lineEnds = `\n\r\x{2028}\x{2029}`
	anything = `[\x{0}-\x{10ffff}]`
)

// set is characters, as ranges that include both ends.
type set [][2]rune

func single(c rune) set { return set{{c, c}} }

func (s set) isSingle() bool { return len(s) == 1 && s[0][0] == s[0][1] }

func (s set) ranges() string {
	var out strings.Builder
	for _, r := range s {
		fmt.Fprintf(&out, `\x{%x}-\x{%x}`, r[0], r[1])
	}
	return out.String()
}

func (s set) String() string {
	if s.isSingle() {
		return fmt.Sprintf(`\x{%x}`, s[0][0])
	}
	return "[" + s.ranges() + "]"
}

// inverse needs ranges that are in order.
func (s set) inverse() (others set) {
	from := rune(0)
	for _, r := range s {
		if r[0] > from {
			others = append(others, [2]rune{from, r[0] - 1})
		}
		from = r[1] + 1
	}
	if from <= unicode.MaxRune {
		others = append(others, [2]rune{from, unicode.MaxRune})
	}
	return others
}

func shorthand(letter rune) set {
	switch letter {
	case 'd':
		return set{{'0', '9'}}
	case 'w':
		return set{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	case 's':
		return set{
			{'\t', '\r'}, {' ', ' '}, {0xa0, 0xa0}, {0x1680, 0x1680}, {0x2000, 0x200a}, {0x2028, 0x2029},
			{0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}, {0xfeff, 0xfeff},
		}
	case 'W':
		// Without the long s and the Kelvin sign, from which the i flag would lead back to s and k.
		return append(shorthand('w'), [2]rune{'ſ', 'ſ'}, [2]rune{'\u212a', '\u212a'}).inverse()
	case 'D', 'S':
		return shorthand(unicode.ToLower(letter)).inverse()
	}
	return nil
}

// class reads what follows a [.
func (s *speller) class(start int) {
	negated := s.take("^")
	var members set
	for !s.take("]") {
		if s.done() {
			s.fail(start, "this [ is not closed")
			return
		}
		if s.sets && (s.at("[") || s.at("--") || s.at("&&") || s.at(`\q`)) {
			s.stop(fmt.Errorf("an operation on sets in a regular expression %w", ErrUnsupported))
		}
		members = append(members, s.classRange()...)
	}
	if len(members) == 0 {
		members, negated = members.inverse(), !negated
	}
	s.out.WriteString("[" + choose(negated, "^", "") + members.ranges() + "]")
}

func (s *speller) classRange() set {
	start := s.pos
	from := s.classAtom()
	if s.at("-]") || s.sets && s.at("--") || !s.take("-") || s.done() {
		return from
	}
	to := s.classAtom()
	if !from.isSingle() || !to.isSingle() {
		if s.strict {
			s.fail(start, "a range needs a character at each end")
		}
		return slices.Concat(from, single('-'), to)
	}
	if from[0][0] > to[0][0] {
		s.fail(start, "the range is out of order")
	}
	return set{{from[0][0], to[0][0]}}
}

func (s *speller) classAtom() set {
	if start := s.pos; s.take(`\`) {
		return s.escape(start, true)
	}
	return single(s.next())
}

// escape reads what follows a backslash.
func (s *speller) escape(start int, inClass bool) set {
	if s.done() {
		s.fail(start, "a backslash ends the pattern")
		return nil
	}
	c := s.next()
	if members := shorthand(c); members != nil {
		return members
	}
	if i := strings.IndexRune("btnvfr", c); i >= 0 {
		return single(rune("\b\t\n\v\f\r"[i]))
	}
	if code, ok := s.code(c); ok {
		return single(code)
	}
	switch {
	case s.strict && (c == 'p' || c == 'P'):
		return s.property(start, c == 'P')
	case s.strict && !strings.ContainsRune(`^$\.*+?()[]{}|/`, c) && (!inClass || c != '-' && !s.sets):
		s.fail(start, "with the u flag, this escape is not valid")
	case c == 'c':
		s.pos--
		return single('\\')
	}
	return single(c)
}

// code reads the rest of an escape that gives a character by its number.
func (s *speller) code(kind rune) (code rune, ok bool) {
	rest := s.source[s.pos:]
	switch {
	case kind == 'x':
		return s.hex(2)
	case kind == 'u' && s.strict && s.take("{"):
		code, ok = s.hex(strings.IndexByte(s.source[s.pos:], '}'))
		return code, ok && s.take("}")
	case kind == 'u':
		return s.codeUnit()
	case kind == 'c' && rest != "" && 'a' <= rest[0]|' ' && rest[0]|' ' <= 'z':
		s.pos++
		return rune(rest[0] % 32), true
	case kind == '0' || '1' <= kind && kind <= '7' && !s.strict:
		code = kind - '0'
		for i := 0; i < min(len(rest), 2) && code < 0o40 && '0' <= rest[i] && rest[i] <= '7'; i++ {
			code = code*8 + rune(rest[i]-'0')
			s.pos++
		}
		return code, true
	}
	return 0, false
}

func (s *speller) codeUnit() (code rune, ok bool) {
	code, ok = s.hex(4)
	if after := s.pos; ok && s.strict && s.take(`\u`) {
		low, _ := s.hex(4)
		if pair := utf16.DecodeRune(code, low); pair != unicode.ReplacementChar {
			return pair, true
		}
		s.pos = after
	}
	return code, ok
}

func (s *speller) hex(digits int) (code rune, ok bool) {
	if digits < 0 || s.pos+digits > len(s.source) {
		return 0, false
	}
	n, err := strconv.ParseUint(s.source[s.pos:s.pos+digits], 16, 31)
	if err != nil || n > unicode.MaxRune {
		return 0, false
	}
	s.pos += digits
	return rune(n), true
}

// property reads the {Letter} or {Script=Greek} of a \p.
func (s *speller) property(start int, negated bool) set {
	text, _, closed := strings.Cut(s.source[s.pos:], "}")
	if !closed || !s.take("{") {
		s.fail(start, `\p needs a property in {}`)
		return nil
	}
	s.pos += len(text)
	name := text[strings.LastIndexAny(text, "{=")+1:]
	table := cmp.Or(unicode.Categories[name], unicode.Categories[unicode.CategoryAliases[name]], unicode.Scripts[name], unicode.Properties[name])
	if table == nil {
		s.stop(fmt.Errorf("the property %.40q in a regular expression %w", name, ErrUnsupported))
		return nil
	}
	var members set
	for _, r := range table.R16 {
		members = members.withStrides(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		members = members.withStrides(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	if negated {
		return members.inverse()
	}
	return members
}

func (s set) withStrides(first, last, stride rune) set {
	if stride == 1 {
		return append(s, [2]rune{first, last})
	}
	for c := first; c <= last; c += stride {
		s = append(s, [2]rune{c, c})
	}
	return s
}
