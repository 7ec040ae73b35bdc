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
		search := wordSearch{word: word, known: map[*node]string{}}
		moments = slices.DeleteFunc(moments, func(m *Moment) bool {
			return !slices.ContainsFunc(m.frames, func(d *document) bool { return d.root.isTooLarge() || search.digest(d.root) == word })
		})
	}
	return moments
}

type wordSearch struct {
	word  string
	known map[*node]string
}

// digest returns the word if a node has it. Otherwise it returns the two ends of the node's text, since
// a word may go on in the next node, as in $<b>5</b>.
func (s wordSearch) digest(n *node) string {
	if n.name == "" {
		return s.shorten(strings.ToLower(n.text))
	}
	// A style sheet names every class that might be, and no locator finds its text.
	if _, isSheet := n.lookup(sheetAttribute); isSheet || n.name == "STYLE" {
		return ""
	}
	text, known := s.known[n]
	if known {
		return text
	}
	if slices.ContainsFunc(n.attrs, func(a html.Attribute) bool { return strings.Contains(strings.ToLower(a.Val), s.word) }) {
		text = s.word
	}
	for i := 0; i < len(n.children) && text != s.word; i++ {
		text = s.shorten(text + s.digest(n.children[i]))
	}
	s.known[n] = text
	return text
}

func (s wordSearch) shorten(text string) string {
	switch end := len(s.word); {
	case strings.Contains(text, s.word):
		return s.word
	case len(text) > 2*end:
		return text[:end] + " " + text[len(text)-end:]
	}
	return text
}
