// Package volatile tells what changes while an application stays the same: dates, times
// and counts in a text, and running numbers in attributes. The page is its evidence.
package volatile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Kind says what a part of a text is, in the words of a message.
type Kind string

// The kinds.
const (
	Date     Kind = "a date"
	Time     Kind = "a time of day"
	Age      Kind = "an age"
	Duration Kind = "a duration"
	Amount   Kind = "an amount"
	Version  Kind = "a version"
	Count    Kind = "a count"
)

// Part is a stretch of a text that will change, in bytes.
type Part struct {
	Kind       Kind
	Start, End int
}

type form struct {
	kind       Kind
	expression *regexp.Regexp
}

// forms lists what its shape alone gives away. An earlier form takes the text from a later one.
var forms = sync.OnceValue(func() []form {
	const (
		month = `(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`
		day   = `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`
		year  = `(?:19|20)\d\d`
		unit  = `(?:s|m|h|d|w|y|mo|(?:sec|second|min|minute|hr|hour|day|week|month|year)s?\.?)`
		sum   = `\d(?:[\d.,]*\d)?`
	)
	return []form{
		{Date, regexp.MustCompile(`\b` + year + `[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?|\b)|\b\d\d?/\d\d?/(?:\d\d){1,2}\b|\b\d\d?[-.]\d\d?[-.]` + year + `\b`)},
		{Date, regexp.MustCompile(`\b` + day + `(?:` + month + ` (?:\d\d?(?:st|nd|rd|th)?(?:,? ` + year + `)?|` + year + `)|\d\d?(?:st|nd|rd|th|\.)? ` + month + `(?:,? ` + year + `)?)\b`)},
		{Date, regexp.MustCompile(`\b\d\d?\.? (?:de )?\pL{3,} (?:de )?` + year + `\b|(?:\d{4}[年년] ?)?\d\d?[月월] ?\d\d?[日일]|(?:©|Copyright)[\pL ]*` + year + `(?: ?[-–] ?` + year + `)?`)},
		{Time, regexp.MustCompile(`\+?\b[012]?\d:[0-5]\d(?::[0-5]\d)?(?:[\s\x{a0}\x{202f}]?[AaPp][Mm])?\b(?: (?:UTC|GMT))?`)},
		{Age, regexp.MustCompile(`(?i)\b(?:\d+ ?|(?:an?|a few) )` + unit + ` ago\b|\bjust now\b|\bin \d+ ` + unit + `$`)},
		{Duration, regexp.MustCompile(`\b` + sum + ` ?(?:ms|µs)\b|\b\d+\.\d+ ?s\b`)},
		{Amount, regexp.MustCompile(`\p{Sc}[ \x{a0}]?` + sum + `|\b` + sum + `[ \x{a0}]?(?:\p{Sc}|%|(?:[kKMGT]i?B|B|bytes)\b)|^\d+[.,]\d\d$`)},
		{Count, regexp.MustCompile(`\b\d+ of \d+\b|(?:^| )(?:\d|\d\d+ ) ?/ ?\d+$`)},
		{Version, regexp.MustCompile(`\bv?\d+\.\d+\.\d+\b`)},
	}
})

var numbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:[.,]\d+)*[kKM+]?`) })

// longestJudged keeps prose out, which a locator never asks for whole.
const longestJudged = 1000

// MayChange is a quick test, which most texts fail.
func MayChange(text string) bool {
	return len(text) <= longestJudged && (hasDigit(text) || strings.Contains(text, " ago") || strings.Contains(text, "ust now"))
}

func hasDigit(text string) bool { return strings.ContainsAny(text, digits) }

const digits = "0123456789"

// Parts returns what will change in a text by its look alone, in order. A number
// that may belong to a name, as in "Address line 2" or "#12", is left alone.
func Parts(text string) []Part {
	return partsOf(text, func(n number) bool { return n.isBracketed() || n.leadsPhrase() || n.countsNextWord() })
}

func partsOf(text string, isCount func(number) bool) (parts []Part) {
	if !MayChange(text) {
		return nil
	}
	add := func(kind Kind, start, end int) {
		if !slices.ContainsFunc(parts, func(p Part) bool { return start < p.End && p.Start < end }) {
			parts = append(parts, Part{Kind: kind, Start: start, End: end})
		}
	}
	if !endsInOnlyNumber(text) {
		for _, f := range forms() {
			for _, at := range f.expression.FindAllStringIndex(text, -1) {
				add(f.kind, at[0], at[1])
			}
		}
	}
	for _, at := range numbers().FindAllStringIndex(text, -1) {
		if isCount(number{before: text[:at[0]], digits: text[at[0]:at[1]], after: text[at[1]:]}) {
			add(Count, at[0], at[1])
		}
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Compare(a.Start, b.Start) })
	return parts
}

// endsInOnlyNumber spares the rows of a long list, such as "Order 1042", the search for forms. Of those only "May 2026" ends so.
func endsInOnlyNumber(text string) bool {
	words := strings.TrimRight(text, digits)
	if hasDigit(words) || strings.ContainsFunc(words, unicode.IsSymbol) || len(words) == len(text) {
		return false
	}
	const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
	for month := range strings.FieldsSeq(months) {
		if strings.Contains(words, month) {
			return false
		}
	}
	return !strings.Contains(words, " ago") && !strings.Contains(words, "ust now")
}

// Steady returns the first stretch of words outside the parts, or a later one if that is much longer. It may be "".
func Steady(text string, parts []Part) string {
	const muchLonger = 3
	best, start := "", 0
	for _, part := range append(slices.Clip(parts), Part{Start: len(text)}) {
		stretch := strings.TrimFunc(text[start:part.Start], func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
		if strings.ContainsFunc(stretch, unicode.IsLetter) && len(stretch) > muchLonger*len(best) {
			best = stretch
		}
		start = part.End
	}
	return best
}

// Shape returns a text with a mark for each run of digits, which is the same for "Order 9" and "Order 10".
func Shape(text string) string {
	var shape strings.Builder
	for i := range len(text) {
		switch {
		case !isDigit(text[i]):
			shape.WriteByte(text[i])
		case i == 0 || !isDigit(text[i-1]):
			shape.WriteByte('#')
		}
	}
	return shape.String()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsProse reports whether an attribute holds words for people to read.
func IsProse(attribute string) bool {
	switch attribute {
	case "aria-label", "aria-description", "title", "alt", "datetime":
		return true
	}
	return strings.HasPrefix(attribute, "data-") && (strings.Contains(attribute, "tooltip") || strings.HasSuffix(attribute, "title"))
}

// WithoutTimes puts a mark in the place of each date, time, age and duration.
func WithoutTimes(text string) string {
	for _, part := range slices.Backward(Parts(text)) {
		if slices.Contains([]Kind{Date, Time, Age, Duration}, part.Kind) {
			text = text[:part.Start] + "#" + text[part.End:]
		}
	}
	return text
}
