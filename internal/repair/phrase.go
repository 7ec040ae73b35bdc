package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longestPhrase and shortenedPhrase are in characters, longestValue in bytes.
	longestPhrase   = 80
	shortenedPhrase = 40
	longestValue    = 200
	// longestWholeText, in bytes, keeps prose out of XPaths: it gets edited, and is slow to compare.
	longestWholeText = 100
)

// phrase is a text, or the part of it, that a strategy asks for.
type phrase struct {
	text    string
	partial bool
}

// phrasesOf returns the ways to ask for a normalized text, the likeliest to last first.
func phrasesOf(text string) (phrases []phrase) {
	if !strings.ContainsFunc(text, isReadable) {
		return nil
	}
	if len(text) > 4*longestPhrase || utf8.RuneCountInString(text) > longestPhrase {
		return []phrase{{opening(text), true}}
	}
	if steady := beforeAmount(text); steady != "" {
		phrases = append(phrases, phrase{steady, true})
	}
	return append(phrases, phrase{text, false})
}

// isReadable is false for the private characters of icon fonts.
func isReadable(r rune) bool { return !unicode.In(r, unicode.Co, unicode.Z, unicode.Cc, unicode.Cf) }

// opening returns the first words of a long text.
func opening(text string) string {
	end := 0
	for range shortenedPhrase {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if space := strings.LastIndexByte(text[:end], ' '); space > end/2 {
		end = space
	}
	return text[:end]
}

// beforeAmount returns "Cart" for "Cart (3)" and "Pay" for "Pay $4.50", since counts and prices change; otherwise "".
func beforeAmount(text string) string {
	const fewestCharacters = 3
	digit := strings.IndexFunc(text, unicode.IsDigit)
	if digit < 0 {
		return ""
	}
	before, after := strings.TrimRight(text[:digit], " "), strings.TrimLeft(text[digit:], "0123456789.,+ ")
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if isCount := previous == '(' && next == ')'; !isCount && !unicode.Is(unicode.Sc, previous) && !unicode.Is(unicode.Sc, next) {
		return ""
	}
	before = strings.TrimRightFunc(before, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	if utf8.RuneCountInString(before) < fewestCharacters {
		return ""
	}
	return before
}
