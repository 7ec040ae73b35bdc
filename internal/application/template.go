package application

import (
	"slices"
	"strings"
	"unicode"
)

// separators stand between the words of an id.
const separators = "-_.: "

// countWords counts a hump of camelCase as a word too.
func countWords(text string) (count int) {
	previous := '-'
	for _, r := range text {
		isSeparator := func(r rune) bool { return strings.ContainsRune(separators+hole+idHole, r) }
		if !isSeparator(r) && (isSeparator(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			count++
		}
		previous = r
	}
	return count
}

// fitsAny tries the templates that have at least some words of their own.
func (x *Index) fitsAny(id string, templates map[string]bool, leastWords int) bool {
	for template := range templates {
		if rest, extendsID := strings.CutPrefix(template, idHole); extendsID {
			if x.extendsKnownID(id, rest) {
				return true
			}
		} else if fillings, ok := fill(template, id); ok && countWords(template) >= leastWords && x.areLikely(fillings, countWords(template)) {
			return true
		}
	}
	return false
}

// extendsKnownID reports whether an id is one of the application's, followed by the rest of a template.
func (x *Index) extendsKnownID(id, rest string) bool {
	for end := 1; end < len(id); end++ {
		fillings, fits := fill(rest, id[end:])
		if !fits || !x.direct.literals[id[:end]] && !x.carried().literals[id[:end]] {
			continue
		}
		if countWords(rest) > 0 || countWords(id[:end]) > 1 && !slices.ContainsFunc(fillings, x.isNoValue) {
			return true
		}
	}
	return false
}

// isNoValue reports whether a text is plain words that no prop or constant has. Data would have digits or capitals.
func (x *Index) isNoValue(text string) bool {
	return text == strings.ToLower(text) && !strings.ContainsAny(text, "0123456789") && !x.carried().literals[text]
}

// fill returns what each hole of a template has to be for it to give an id.
func fill(template, id string) (fillings []string, fits bool) {
	parts := strings.Split(strings.ReplaceAll(template, idHole, hole), hole)
	if len(parts) == 1 {
		return nil, id == template
	}
	id, starts := strings.CutPrefix(id, parts[0])
	id, ends := strings.CutSuffix(id, parts[len(parts)-1])
	if !starts || !ends {
		return nil, false
	}
	for _, part := range parts[1 : len(parts)-1] {
		filling, rest, found := strings.Cut(id, part)
		if !found {
			return nil, false
		}
		fillings, id = append(fillings, filling), rest
	}
	return append(fillings, id), true
}

// areLikely keeps a short template such as `${name}-input` from standing for every id that ends so. With one word of its
// own, a hole takes a single word, a number, or a string that the application has. With none, it must start with a
// string of several words that the application has.
func (x *Index) areLikely(fillings []string, words int) bool {
	switch words {
	case 0:
		return countWords(fillings[0]) > 1 && x.carried().literals[fillings[0]] && !slices.ContainsFunc(fillings[1:], x.isNoValue)
	case 1:
		return !slices.ContainsFunc(fillings, func(filling string) bool {
			return countWords(filling) > 1 && !strings.ContainsAny(filling, "0123456789") && !x.hasString(filling)
		})
	}
	return true
}
