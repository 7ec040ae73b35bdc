package similar

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
)

// The start of a long text tells it apart as well as the whole does.
const wordingBytes = 300

// wording is a text that a person reads or chose, without its case and punctuation.
type wording struct {
	shown string
	// key is equal for equal wordings, and 0 for none.
	key, withoutNumbers uint64
	words               []uint64
	pairs               guess.Pairs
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
		return synonymLikeness
	}
	likeness := guess.Dice(w.letterPairs(), other.letterPairs())
	// Words added to a caption change it less than words replaced.
	if shorter := min(len(w.words), len(other.words)); shorter > 0 && guess.CountShared(w.words, other.words) == shorter {
		likeness += (1 - likeness) * addedWordsShare * float64(shorter) / float64(max(len(w.words), len(other.words)))
	}
	return min(likeness, mostLikeness)
}

func (w *wording) letterPairs() guess.Pairs {
	if w.pairs == nil {
		var letters strings.Builder
		eachWord(w.shown, func(word string) { letters.WriteString(word) })
		w.pairs = guess.PairsOf(letters.String())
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
