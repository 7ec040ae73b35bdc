package words

import "strings"

// Search tells in one pass whether a text has one of many parts, where ContainsAny takes a pass for each.
type Search struct {
	// group numbers, from 1, the parts that start with each two bytes.
	group  [1 << 16]uint16
	groups [][]string
	short  []string
}

// NewSearch returns the Search for some parts.
func NewSearch(parts ...string) *Search {
	s := &Search{groups: [][]string{nil}}
	for _, part := range parts {
		if len(part) < 2 {
			s.short = append(s.short, part)
			continue
		}
		group := &s.group[uint16(part[0])<<8|uint16(part[1])]
		if *group == 0 {
			*group, s.groups = uint16(len(s.groups)), append(s.groups, nil)
		}
		s.groups[*group] = append(s.groups[*group], part)
	}
	return s
}

// IsIn reports whether a text has one of the parts.
func (s *Search) IsIn(text string) bool {
	pair := uint16(0)
	for i := range len(text) {
		if pair = pair<<8 | uint16(text[i]); s.group[pair] == 0 || i == 0 {
			continue
		}
		for _, part := range s.groups[s.group[pair]] {
			// The last byte rules out most without a call.
			if last := i - 2 + len(part); last < len(text) && text[last] == part[len(part)-1] && strings.HasPrefix(text[i-1:], part) {
				return true
			}
		}
	}
	return ContainsAny(text, s.short...)
}
