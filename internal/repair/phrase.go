package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

const (
	// longestPhrase and shortenedPhrase are in characters, longestValue in bytes.
	longestPhrase   = 80
	shortenedPhrase = 40
	longestValue    = 200
	// shortestPart, in bytes, keeps out a part that would stand in many other texts.
	shortestPart = 4
	// shortestLooseText is the same for a search that no role or tag narrows.
	shortestLooseText = 12
	// longestWholeText, in bytes, keeps prose out of XPaths: it gets edited, and is slow to compare.
	longestWholeText = 100
)

// phrase is a text, or the part of it, that a strategy asks for.
type phrase struct {
	text    string
	partial bool
}

// phrasesOf returns the way to ask for a normalized text, if it has one: whole, or by the words that will not change.
func phrasesOf(text string) []phrase { return phrasesAround(text, volatile.Parts(text)) }

// phrasesIn is phrasesOf for a text of an element, whose page tells more of its numbers.
func phrasesIn(n *dom.Node, text string) []phrase {
	return phrasesAround(text, volatile.PartsIn(n, text))
}

func phrasesAround(text string, changing []volatile.Part) []phrase {
	asked := phrase{text: text}
	if len(changing) > 0 {
		asked = phrase{text: volatile.Steady(text, changing), partial: true}
	}
	if len(asked.text) > utf8.UTFMax*longestPhrase || utf8.RuneCountInString(asked.text) > longestPhrase {
		asked = phrase{text: opening(asked.text), partial: true}
	}
	if !strings.ContainsFunc(asked.text, isReadable) || asked.partial && len(asked.text) < shortestPart {
		return nil
	}
	return []phrase{asked}
}

// isWhole reports whether all of an element's text or name can be asked for.
func isWhole(n *dom.Node, text string) bool { return len(volatile.PartsIn(n, text)) == 0 }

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

// sharedWords returns the longest run of words that two texts have in common, if it is worth asking for.
func sharedWords(a, b string) (longest string) {
	if len(a) > longestValue {
		return ""
	}
	words, other := strings.Fields(a), " "+b+" "
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			run := strings.Join(words[start:end], " ")
			if !strings.Contains(other, " "+run+" ") {
				break
			}
			if len(run) > len(longest) && len(run) >= shortestPart && strings.ContainsFunc(run, unicode.IsLetter) {
				longest = run
			}
		}
	}
	return longest
}
