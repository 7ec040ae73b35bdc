package guess

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
)

// Pairs is the sorted character pairs of a text. Characters are code points, so any script serves.
type Pairs []uint64

// PairsOf returns the pairs of a text, in lower case and without white space.
func PairsOf(text string) Pairs {
	pairs := appendPairs(nil, text)
	slices.Sort(pairs)
	return pairs
}

func appendPairs(pairs Pairs, text string) Pairs {
	previous := rune(-1)
	for _, r := range text {
		if jstext.IsSpace(r) {
			continue
		}
		r = unicode.ToLower(r)
		if previous >= 0 {
			pairs = append(pairs, uint64(previous)<<32|uint64(r))
		}
		previous = r
	}
	if len(pairs) == 0 && previous >= 0 {
		return append(pairs, uint64(previous)) // one character is like itself alone
	}
	return pairs
}

// Dice returns the Dice coefficient of two sorted lists, from 0 to 1.
func Dice[S ~[]uint64](a, b S) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return 2 * float64(CountShared(a, b)) / float64(len(a)+len(b))
}

// CountShared returns how many items two sorted lists have in common.
func CountShared[S ~[]uint64](a, b S) (shared int) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			i, j, shared = i+1, j+1, shared+1
		}
	}
	return shared
}

// Nearest keeps the text most like a wanted one, of those that it is offered.
type Nearest struct {
	// Text is the best so far, and Likeness its Dice coefficient over pairs of characters, from 0 to 1.
	Text     string
	Likeness float64

	wanted string
	// offered is scratch space.
	pairs, offered Pairs
}

// NearestTo starts a search for the text most like wanted.
func NearestTo(wanted string) *Nearest {
	return &Nearest{wanted: wanted, pairs: PairsOf(withWordEnds(wanted))}
}

// Offer reports whether text is the best so far.
func (n *Nearest) Offer(text string) bool {
	// Text of a very different length cannot be alike, and may be as long as the page.
	if text == "" || len(text) > 5*len(n.wanted)+8 || 8*len(text) < len(n.wanted) {
		return false
	}
	n.offered = appendPairs(n.offered[:0], withWordEnds(text))
	slices.Sort(n.offered)
	likeness := Dice(n.pairs, n.offered)
	if likeness <= n.Likeness {
		return false
	}
	n.Text, n.Likeness = text, likeness
	return true
}

// withWordEnds marks where words start and end, so that those places count and even one character has pairs.
func withWordEnds(text string) string {
	const mark = "\x00"
	return mark + strings.ReplaceAll(strings.TrimSpace(text), " ", mark) + mark
}
