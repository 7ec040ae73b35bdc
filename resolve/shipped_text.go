package resolve

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// bySharedWords returns the elements of the recorded tag that share the greatest part of their words with the recorded text, if that is over half.
func (s *Search) bySharedWords() (best []*dom.Node, _ error) {
	wanted := wordsOf(cmp.Or(s.Bundle.Value, s.Bundle.Text))
	if len(wanted) == 0 {
		return nil, nil
	}
	bestShare := 0.5
	for _, n := range s.ofRecordedTag() {
		if n.Namespace != dom.HTML {
			continue
		}
		switch share := shareOf(s.wordsIn(n), wanted); {
		case share < bestShare || !s.isShown(n):
		case share > bestShare:
			best, bestShare = []*dom.Node{n}, share
		case best != nil:
			best = append(best, n)
		}
	}
	return best, nil
}

type wordSet map[string]bool

func wordsOf(text string) wordSet {
	words := wordSet{}
	for word := range strings.FieldsFuncSeq(jstext.Lower(text), jstext.IsSpace) {
		words[word] = true
	}
	return words
}

// shareOf is the words that both have, as a part of those of the longer.
func shareOf(a, b wordSet) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return float64(shared) / float64(len(b))
}

// wordsIn returns the words of a field's value, or of any other element's innerText.
func (s *Search) wordsIn(n *dom.Node) wordSet {
	words, known := s.replayer.words[n]
	if known {
		return words
	}
	switch {
	case n.Atom == atom.Input || n.Atom == atom.Textarea:
		words = wordsOf(form.Value(n))
	case !s.page().Aria().Rendered(n):
		words = wordsOf(n.TextContent())
	default:
		var text strings.Builder
		s.writeShownText(&text, n)
		words = wordsOf(text.String())
	}
	s.replayer.words[n] = words
	return words
}

// writeShownText is innerText as far as words go: what is not laid out in a line parts them.
func (s *Search) writeShownText(text *strings.Builder, parent *dom.Node) {
	styles := s.page().Styles()
	for n := parent.FirstChild; n != nil; n = n.Next {
		if n.Kind == dom.Text && styles.Of(parent).Visibility == "visible" {
			text.WriteString(n.Data())
		}
		if !n.IsElement() || n.Atom == atom.Textarea || n.IsFrame() || styles.Of(n).Display == "none" {
			continue
		}
		gap := " "
		if display := styles.Of(n).Display; n.Atom != atom.Br && (strings.HasPrefix(display, "inline") || display == "contents") {
			gap = ""
		}
		text.WriteString(gap)
		s.writeShownText(text, n)
		text.WriteString(gap)
	}
}
