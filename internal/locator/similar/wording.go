package similar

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
	var pairs Pairs
	previous := rune(-1)
	for _, r := range text {
		if jstext.IsSpace(r) {
			continue
		}
		if r = unicode.ToLower(r); previous >= 0 {
			pairs = append(pairs, uint64(previous)<<32|uint64(r))
		}
		previous = r
	}
	if len(pairs) == 0 && previous >= 0 {
		return Pairs{uint64(previous)} // one character is like itself alone
	}
	slices.Sort(pairs)
	return pairs
}

// Dice returns the Dice coefficient of two texts, from 0 to 1.
func (a Pairs) Dice(b Pairs) float64 { return dice(a, b) }

func dice[S ~[]uint64](a, b S) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return 2 * float64(countShared(a, b)) / float64(len(a)+len(b))
}

func countShared[S ~[]uint64](a, b S) (shared int) {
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

// The start of a long text tells it apart as well as the whole does.
const wordingBytes = 300

// wording is a text that a person reads or chose, without its case and punctuation.
type wording struct {
	shown string
	// key is equal for equal wordings, and 0 for none.
	key, withoutNumbers uint64
	words               []uint64
	pairs               Pairs
}

func wordingOf(text string) wording {
	if len(text) > wordingBytes {
		text = strings.ToValidUTF8(text[:wordingBytes], "")
	}
	w := wording{shown: jstext.Trim(text)}
	if w.shown == "" {
		return w
	}
	w.key, w.withoutNumbers = hashStart, hashStart
	eachWord(w.shown, func(word string) {
		w.key, w.words = hashMore(w.key, word), append(w.words, hash(word))
		w.withoutNumbers = hashMore(w.withoutNumbers, strings.Trim(word, "0123456789"))
	})
	if len(w.words) == 0 { // a symbol, such as ×
		w.key, w.withoutNumbers = hash(w.shown), hash(w.shown)
	}
	w.words = sortedSet(w.words)
	return w
}

// likeness is 1 for equal wordings, and less the more they differ.
func (w *wording) likeness(other *wording) float64 {
	if w.key == other.key {
		return 1
	}
	if areSynonyms(w, other) {
		return 0.85
	}
	likeness := w.letterPairs().Dice(other.letterPairs())
	// Words added to a caption change it less than words replaced.
	if shorter := min(len(w.words), len(other.words)); shorter > 0 && countShared(w.words, other.words) == shorter {
		likeness += (1 - likeness) * 0.7 * float64(shorter) / float64(max(len(w.words), len(other.words)))
	}
	return min(likeness, 0.95)
}

func (w *wording) letterPairs() Pairs {
	if w.pairs == nil {
		var letters strings.Builder
		eachWord(w.shown, func(word string) { letters.WriteString(word) })
		w.pairs = PairsOf(letters.String())
	}
	return w.pairs
}

// eachWord yields the words of prose or of an identifier in lower case. In scripts without spaces, each character is one.
func eachWord(text string, yield func(string)) {
	start, previous := -1, rune(0)
	end := func(at int) {
		if start >= 0 {
			yield(strings.ToLower(text[start:at]))
		}
		start = -1
	}
	for at, r := range text {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r)
		if !inWord || isUnspaced(r) || isUnspaced(previous) || unicode.IsLower(previous) && unicode.IsUpper(r) {
			end(at)
		}
		if inWord && start < 0 {
			start = at
		}
		previous = r
	}
	end(len(text))
}

func isUnspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// Hashes are FNV-1a, and so the same on every run.
const hashStart, hashPrime = 14695981039346656037, 1099511628211

func hash(s string) uint64 { return hashMore(hashStart, s) }

func hashMore(h uint64, s string) uint64 {
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * hashPrime
	}
	return h
}

func mix(a, b uint64) uint64 { return (a ^ a>>29 ^ b*0x9e3779b97f4a7c15) * hashPrime }

func sortedSet(hashes []uint64) []uint64 {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
