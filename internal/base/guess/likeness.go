package guess

import (
	"strings"
	"unicode"
)

// Nearest keeps the text most like a wanted one, of those that it is offered.
type Nearest struct {
	// Text is the best so far, and Likeness its Dice coefficient over pairs of characters, from 0 to 1.
	Text     string
	Likeness float64

	wanted string
	pairs  map[[2]rune]int
	// counts has how often each pair stands in the wanted text, and left is scratch space of the same length.
	counts, left []int
	total        int
}

// NearestTo starts a search for the text most like wanted.
func NearestTo(wanted string) *Nearest {
	n := &Nearest{wanted: wanted, pairs: map[[2]rune]int{}}
	n.total = eachPair(wanted, func(pair [2]rune) {
		if _, seen := n.pairs[pair]; !seen {
			n.pairs[pair], n.counts = len(n.counts), append(n.counts, 0)
		}
		n.counts[n.pairs[pair]]++
	})
	n.left = make([]int, len(n.counts))
	return n
}

// Offer reports whether text is the best so far.
func (n *Nearest) Offer(text string) bool {
	// Text of a very different length cannot be alike, and may be as long as the page.
	if text == "" || len(text) > 5*len(n.wanted)+8 || 8*len(text) < len(n.wanted) {
		return false
	}
	copy(n.left, n.counts)
	shared := 0
	total := eachPair(text, func(pair [2]rune) {
		if i, ok := n.pairs[pair]; ok && n.left[i] > 0 {
			n.left[i]--
			shared++
		}
	})
	likeness := 2 * float64(shared) / float64(total+n.total)
	if likeness <= n.Likeness {
		return false
	}
	n.Text, n.Likeness = text, likeness
	return true
}

// eachPair pads the text, so that even one character has pairs, and returns their number.
func eachPair(text string, visit func([2]rune)) int {
	previous, count := ' ', 1
	for _, r := range strings.TrimSpace(text) {
		r = unicode.ToLower(r)
		visit([2]rune{previous, r})
		previous, count = r, count+1
	}
	visit([2]rune{previous, ' '})
	return count
}
