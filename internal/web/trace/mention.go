package trace

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Mentioning returns the moments that have each of some lower-case words in a text or in
// the value of an attribute. It is far cheaper than building their pages.
func (t *Trace) Mentioning(words []string) []*Moment {
	moments := slices.Clone(t.Moments)
	for _, word := range words {
		search := wordSearch{word: word, known: map[*node]bool{}}
		moments = slices.DeleteFunc(moments, func(m *Moment) bool {
			return !slices.ContainsFunc(m.frames, func(d *document) bool { return d.root.isTooLarge() || search.in(d.root) })
		})
	}
	return moments
}

type wordSearch struct {
	word  string
	known map[*node]bool
}

func (s wordSearch) holds(text string) bool {
	return len(text) >= len(s.word) && strings.Contains(strings.ToLower(text), s.word)
}

func (s wordSearch) in(n *node) bool {
	if n.name == "" {
		return s.holds(n.text)
	}
	// A style sheet names every class that might be, and no locator finds its text.
	if _, isSheet := n.lookup(sheetAttribute); isSheet || n.name == "STYLE" {
		return false
	}
	found, known := s.known[n]
	if !known {
		found = slices.ContainsFunc(n.attrs, func(a html.Attribute) bool { return s.holds(a.Val) }) || slices.ContainsFunc(n.children, s.in)
		s.known[n] = found
	}
	return found
}
