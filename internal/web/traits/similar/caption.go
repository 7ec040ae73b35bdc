package similar

import (
	"slices"
	"strings"
	"unicode"
)

// These lists of English words tell a caption that is put another way from one that says something else.
const (
	fillers   = " a an the your my our this now here please to go view see show open page button changes "
	negations = " no not non never without cannot t unable failed failure error invalid "
	// deeds change what a control does, or to how much, if they are added to its caption or dropped from it.
	deeds = " add create new edit save remove cancel discard reset clear close archive publish submit pay buy copy duplicate " +
		"disable enable reject approve undo restore import export all everything and or as draft later only other another " +
		"permanently forever instead selected old confirm "
	// losses take something away, so that whatever else the caption names matters.
	losses = " remove cancel discard reset clear close archive "
	// states are the parts of an id that tell how things stand.
	states = " success ok done complete completed valid error danger warning fail failed invalid pending loading empty active " +
		"inactive on off open closed enabled disabled selected checked paid unpaid "
)

func isIn(list string) func(word string) bool {
	return func(word string) bool { return strings.Contains(list, " "+word+" ") }
}

// plainWords returns the words of a caption, with one for each group of synonyms, and without fillers.
func plainWords(caption string) []string {
	text := " "
	eachWord(caption, func(word string) { text += word + " " })
	for _, group := range synonyms {
		for _, synonym := range slices.Backward(group) {
			text = strings.ReplaceAll(text, " "+synonym+" ", " "+strings.ReplaceAll(group[0], " ", "")+" ")
			text = strings.ReplaceAll(text, " "+strings.ReplaceAll(synonym, " ", "")+" ", " "+strings.ReplaceAll(group[0], " ", "")+" ")
		}
	}
	if telling := slices.DeleteFunc(strings.Fields(text), isIn(fillers)); len(telling) > 0 {
		return telling
	}
	return strings.Fields(text)
}

// difference returns the words that only the one has, and those that only the other has.
func difference(old, now []string) (dropped, added []string) {
	without := func(all, some []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(some, word) })
	}
	return without(old, now), without(now, old)
}

// SaysTheSame reports whether a caption plainly names the action that another did.
func SaysTheSame(old, now string) bool {
	oldWords, newWords := plainWords(old), plainWords(now)
	if len(oldWords) == 0 || len(newWords) == 0 {
		return old == now
	}
	if strings.Join(oldWords, "") == strings.Join(newWords, "") {
		return true
	}
	dropped, added := difference(oldWords, newWords)
	isWeighty := func(word string) bool {
		return isIn(deeds+negations+" off out up ")(word) || strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) || c > unicode.MaxASCII })
	}
	// Words may be added or dropped at the end. In another order, as in "Move A to B", they say something else.
	shorter := min(len(oldWords), len(newWords))
	isExtended := slices.Equal(oldWords[:shorter], newWords[:shorter])
	return isExtended && !slices.ContainsFunc(oldWords, isIn(losses)) && !slices.ContainsFunc(slices.Concat(dropped, added), isWeighty)
}

// Contradicts reports whether a text is another turned round, by a negation or an opposite.
func Contradicts(old, now string) bool {
	dropped, added := difference(plainWords(old), plainWords(now))
	a, b := wordingOf(old), wordingOf(now)
	return areOpposites(&a, &b) || slices.ContainsFunc(slices.Concat(dropped, added), isIn(negations))
}

// NamesAnotherThing reports whether two ids, or the like, differ by a state, a deed or a number.
func NamesAnotherThing(old, now string) bool {
	dropped, added := difference(plainWords(old), plainWords(now))
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	isRenumbered := slices.ContainsFunc(dropped, isNumber) && slices.ContainsFunc(added, isNumber)
	isOtherDeed := slices.ContainsFunc(dropped, isIn(deeds)) && len(added) > 0 || slices.ContainsFunc(added, isIn(losses))
	return isRenumbered || isOtherDeed || Contradicts(old, now) || slices.ContainsFunc(slices.Concat(dropped, added), isIn(states))
}

// WithoutStates returns the words of an id that do not tell how things stand.
func WithoutStates(id string) []string {
	return slices.DeleteFunc(plainWords(id), isIn(states+negations))
}
