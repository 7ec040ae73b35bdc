package jsregexp

import (
	"fmt"
	"slices"
	"strings"
)

func (s *speller) group(start int) (repeatable bool) {
	if s.depth++; s.depth > maxDepth {
		s.fail(start, fmt.Sprintf("groups are nested over the limit of %d levels", maxDepth))
	}
	outer, repeatable := s.mode, true
	switch {
	case s.take("?<=") || s.take("?<!"):
		repeatable = false
		s.out.WriteString(s.source[start:s.pos])
	case s.take("?=") || s.take("?!"):
		repeatable = !s.strict
		s.out.WriteString(s.source[start:s.pos])
	case s.take("?<"):
		s.groupName(start)
		s.out.WriteString("(")
	case s.take("?"):
		s.modifiers(start)
	default:
		s.out.WriteString("(")
	}
	s.alternatives()
	if !s.take(")") {
		s.fail(start, "this group is not closed")
	}
	s.out.WriteString(")")
	s.mode = outer
	s.depth--
	return repeatable
}

func (s *speller) groupName(start int) string {
	name, _, closed := strings.Cut(s.source[s.pos:], ">")
	if !closed || name == "" || strings.ContainsAny(name, "()[]{}|.*+?^- ") || strings.ContainsAny(name[:1], "0123456789") {
		s.fail(start, "the group's name is not valid")
		return ""
	}
	s.pos += len(name) + len(">")
	return name
}

// modifiers reads the start of (?:...) or (?i-s:...).
func (s *speller) modifiers(start int) {
	letters, _, found := strings.Cut(s.source[s.pos:], ":")
	on, off, _ := strings.Cut(letters, "-")
	if !found || letters == "-" || strings.Trim(on+off, "ims") != "" {
		s.fail(start, "JavaScript has no such group; flags go after the last slash")
		return
	}
	s.pos += len(letters) + len(":")
	s.multiline = strings.Contains(on, "m") || s.multiline && !strings.Contains(off, "m")
	s.dotAll = strings.Contains(on, "s") || s.dotAll && !strings.Contains(off, "s")
	s.out.WriteString("(?" + choose(strings.Contains(on, "i"), "i", "") + choose(strings.Contains(off, "i"), "-i", "") + ":")
}

// reference reads \1 or \k<name> after its backslash, if that is what stands there.
func (s *speller) reference(start int) bool {
	number := 0
	hasNames := slices.ContainsFunc(s.groups, func(name string) bool { return name != "" })
	if (s.strict || hasNames) && s.take("k<") {
		number = slices.Index(s.groups, s.groupName(start)) + 1
		if number == 0 {
			s.fail(start, "no group has that name")
		}
	} else if !s.at("0") {
		number, _ = s.number()
	}
	if s.err == nil && (number == 0 || number > len(s.groups)) {
		s.pos = start + len(`\`)
		return false
	}
	// In JavaScript a group that took no part matches the empty string.
	fmt.Fprintf(&s.out, `(?(%d)\%d|)`, number, number)
	return true
}
