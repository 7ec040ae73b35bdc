// Package guess finds the word that a misspelt one was meant to be.
package guess

import (
	"fmt"
	"unicode"
)

// maxLength bounds the quadratic cost of comparing two words.
const maxLength = 128

// Closest returns the candidate nearest to word, or "" if none is near. Case
// and separators do not count. Of equally near candidates the first wins.
func Closest(word string, candidates []string) string {
	typed := fold(nil, word)
	if len(typed) > maxLength {
		return ""
	}
	best, limit := "", 3
	var other []rune
	for _, candidate := range candidates {
		other = fold(other[:0], candidate)
		allowed := min(limit, slips(max(len(typed), len(other))))
		if d := distance(typed, other, allowed); d <= allowed && candidate != word {
			best, limit = candidate, d-1
			if d == 0 {
				break
			}
		}
	}
	return best
}

// slips returns how many edits leave a word of that length recognisable.
func slips(length int) int {
	switch {
	case length <= 2:
		return 0
	case length <= 4:
		return 1
	case length <= 9:
		return 2
	}
	return 3
}

// Help returns `did you mean "x"?` for the closest candidate, or "".
func Help(word string, candidates []string) string { return Ask(Closest(word, candidates)) }

// Ask returns `did you mean "x"?`, or "" for no guess.
func Ask(meant string) string {
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", meant)
}

func fold(into []rune, word string) []rune {
	for _, r := range word {
		if r != '-' && r != '_' && r != ' ' && r != '.' {
			into = append(into, unicode.ToLower(r))
		}
	}
	return into
}

// distance counts insertions, deletions, changes and swaps of neighbours. Above limit it is not exact.
func distance(a, b []rune, limit int) int {
	if len(b) > maxLength || max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	var rows [3][maxLength + 1]uint8
	for j := range len(b) + 1 {
		rows[0][j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		row[0] = uint8(i)
		least := row[0]
		for j := 1; j <= len(b); j++ {
			change := above[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
			least = min(least, row[j])
		}
		if int(least) > limit {
			return limit + 1
		}
	}
	return int(rows[len(a)%3][len(b)])
}
