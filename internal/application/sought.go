package application

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// sought is a term, ready to be held against many facts.
type sought struct {
	locator.Term
	// value is collapsed, and in lower case if the term ignores case.
	value string
	// words are the longest of its words, in lower case. A file that spells the term out has them all.
	words []string
	part  part
	// sketch is that of the value. A regular expression has none.
	sketch sketch
}

// leastLetters keeps out a term or a template that would fit nearly anything.
const leastLetters = 3

// newSought returns nil for a term that no source tells of, such as a role or a state.
func newSought(t locator.Term) *sought {
	s := &sought{Term: t, value: facts.Collapse(t.Text.Value), part: partOfTerm(t)}
	if t.IgnoreCase {
		s.value = strings.ToLower(s.value)
	}
	// A form's library adds the star of a required field.
	if t.IsWords() && t.Regexp == nil {
		s.value = strings.TrimRight(s.value, "* ")
	}
	least := 2
	switch {
	case t.Text.HasHole() && s.IsProse() && !strings.Contains(s.value, " "):
		return nil // It is a name that the test makes up, such as team-1.
	case t.Text.HasHole():
		least = leastLetters + 1
	}
	if !isTraceable(t) || letters(s.value) < least || t.Regexp != nil && (t.Text.HasHole() || t.Regexp.MayMatchIn("")) {
		return nil
	}
	if t.Regexp == nil {
		s.sketch = sketchOf(s.value)
	}
	// Letters beyond ASCII may be written as escapes.
	all := strings.FieldsFunc(strings.ToLower(s.value), func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) })
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	if s.words = all[:min(len(all), 3)]; len(all) == 0 {
		s.words = []string{strings.ToLower(longestWord(s.value))}
	}
	return s
}

func isTraceable(t locator.Term) bool {
	switch t.Kind {
	case locator.TextTerm, locator.NameTerm, locator.LabelTerm, locator.DescriptionTerm, locator.TestIDTerm, locator.IDTerm, locator.ClassTerm:
		return true
	case locator.TagTerm:
		return strings.Contains(t.Text.Value, "-")
	case locator.AttributeTerm:
		// Libraries set the states and the types.
		isState := strings.HasPrefix(t.Attribute, "aria-") && !t.IsProse() && t.Attribute != "aria-controls"
		isState = isState || slices.Contains([]string{"true", "false", "open", "closed", "active", "checked", "on", "off"}, t.Text.Value)
		return !isState && !slices.Contains([]string{"type", "style", "target", "rel", "method", "d", "data-state", "data-slot", "*"}, t.Attribute)
	}
	return false
}

// IsProse reports whether the term is words for people to read.
func (s *sought) IsProse() bool {
	return s.IsWords() || s.Kind == locator.DescriptionTerm || isProseName(s.Attribute)
}

// id is the same for terms that every fact fits alike.
func (s *sought) id() string {
	return fmt.Sprint(s.Kind, s.Attribute, s.Comparison, s.IgnoreCase, s.Flags(), s.part, s.value)
}

// Flags returns those of a regular expression, after a slash.
func (s *sought) Flags() string {
	if s.Regexp == nil {
		return ""
	}
	return "/" + s.Regexp.Flags
}

func (s *sought) mayBeIn(lower string) bool {
	if s.Regexp != nil {
		return s.Regexp.MayMatchIn(lower)
	}
	return !slices.ContainsFunc(s.words, func(word string) bool { return !strings.Contains(lower, word) })
}

// fit is how surely a fact is what a term was written for.
type fit uint8

const (
	none fit = iota
	// remote could be matched, but hardly is meant: a word in a sentence, or a name in a style sheet.
	remote
	// partial is a part of a short text, a template, or a string of which the purpose is not known.
	partial
	whole
)

func (s *sought) fit(f *Fact) fit {
	isTooShort := len(f.Value) < len(s.value) && !f.sketch.hasHole
	if !f.sketch.mayFit(s.sketch) || isTooShort && s.IsLiteral() {
		return none
	}
	value := f.Value
	if f.Kind == facts.Selected {
		value = value[1:]
	}
	byValue := s.compare(value)
	switch {
	case byValue == none:
		return none
	case s.IsProse():
		return min(byValue, s.bearingOfWords(f))
	}
	return min(byValue, s.bearingOfToken(f))
}

// compare goes by the value alone, as the term's framework compares it.
func (s *sought) compare(value string) fit {
	if s.Regexp != nil {
		if s.Regexp.Test(strings.Trim(value, call.Hole+" "), budget.Of(mostRegexpSteps)) {
			return partial
		}
		return none
	}
	if s.IgnoreCase {
		value = strings.ToLower(value)
	}
	bare := strings.Trim(value, call.Hole+" ")
	switch {
	case s.Text.HasHole():
		return s.compareTemplate(value)
	case s.Kind == locator.ClassTerm && s.Comparison != locator.Word && strings.Contains(s.value, " "):
		return none
	case s.Comparison.Holds(bare, s.value):
		return s.closeness(bare)
	case s.Comparison == locator.OwnText && slices.Contains(strings.Split(strings.ReplaceAll(value, " ", ""), call.Hole), strings.ReplaceAll(s.value, " ", "")):
		return partial
	case strings.Contains(bare, call.Hole) && s.Comparison.Holds(facts.Collapse(strings.ReplaceAll(bare, call.Hole, "")), s.value):
		return partial
	case len(bare) < len(value) || strings.Contains(bare, call.Hole):
		if hasEnough := letters(value) >= leastLetters && (!s.IsProse() || 5*letters(value) >= 2*letters(s.value)); hasEnough && fills(value, s.value) {
			return partial
		}
	}
	return none
}

const mostRegexpSteps = 100_000

func (s *sought) compareTemplate(value string) fit {
	template := s.value
	if s.Comparison == locator.Contains || s.Comparison == locator.Suffix {
		template = call.Hole + template
	}
	if s.Comparison == locator.Contains || s.Comparison == locator.Prefix {
		template += call.Hole
	}
	if fills(template, value) || letters(value) >= leastLetters && fills(value, s.value) {
		return partial
	}
	return none
}

// closeness grades a text that holds the term.
func (s *sought) closeness(text string) fit {
	const mostOtherWords = 2
	switch {
	case withoutEdges(text) == withoutEdges(s.value):
		return whole
	case !s.IsProse():
		return partial
	case standsAlone(text, s.value) && strings.Count(text, " ") <= strings.Count(s.value, " ")+mostOtherWords:
		return partial
	}
	return remote
}

// standsAlone reports whether a part stands in a text as whole words.
func standsAlone(text, part string) bool {
	for before, after, found := strings.Cut(text, part); found; before, after, found = strings.Cut(after, part) {
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		// Chinese and Japanese have no spaces.
		if isJoined := isWordly(last) && last < unicode.MaxLatin1 || isWordly(next) && next < unicode.MaxLatin1; !isJoined {
			return true
		}
	}
	return false
}

func withoutEdges(text string) string {
	return strings.TrimFunc(text, func(c rune) bool { return !isWordly(c) })
}

func isWordly(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// fills reports whether a template comes to be a text once its holes are filled.
func fills(template, text string) bool {
	pieces := strings.Split(template, call.Hole)
	rest, fits := strings.CutPrefix(text, pieces[0])
	if len(pieces) == 1 {
		return text == template
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		_, after, found := strings.Cut(rest, piece)
		rest, fits = after, fits && found
	}
	return fits && strings.HasSuffix(rest, pieces[len(pieces)-1])
}

func letters(text string) (count int) {
	for _, c := range text {
		if unicode.IsLetter(c) {
			count++
		}
	}
	return count
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return !isWordly(c) })
}

func longestWord(text string) string {
	return slices.MaxFunc(append(wordsOf(text), ""), func(a, b string) int { return len(a) - len(b) })
}
