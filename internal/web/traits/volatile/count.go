package volatile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// number is one in a text, with all that stands around it.
type number struct{ before, digits, after string }

// isFree is false for the digits of "F11", "#12", "2FA" and "A-7".
func (n number) isFree() bool {
	previous, _ := utf8.DecodeLastRuneInString(n.before)
	next, _ := utf8.DecodeRuneInString(n.after)
	joins := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) || strings.ContainsRune("#-_/", r) }
	return !joins(previous) && !joins(next)
}

func (n number) isAlone() bool { return n.before == "" && n.after == "" }

// isYear takes four digits for a year or a serial number. Few counts get so high without a separator.
func (n number) isYear() bool {
	return len(n.digits) >= len("2026") && strings.Trim(n.digits, digits) == ""
}

// isBracketed holds for "Cart (3)", and not for the area code of a telephone number.
func (n number) isBracketed() bool {
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"（", "）"}} {
		rest, closes := strings.CutPrefix(n.after, pair[1])
		if closes && strings.HasSuffix(n.before, pair[0]) {
			return !n.isYear() && (!hasDigit(rest) || strings.ContainsFunc(rest, unicode.IsLetter))
		}
	}
	return false
}

// leadsPhrase holds for "3 Open", "2 neue Nachrichten" and "4 Pull Requests", and not for "10 Downing Street".
func (n number) leadsPhrase() bool {
	before := strings.TrimRight(n.before, " ")
	if before != "" && !strings.ContainsAny(before[len(before)-1:], ",(|;") || !n.isFree() || n.isYear() || !strings.HasPrefix(n.after, " ") {
		return false
	}
	phrase := n.after
	if end := strings.IndexAny(phrase, ",()|;"+digits); end >= 0 {
		phrase = phrase[:end]
	}
	words := strings.Fields(phrase)
	if len(words) == 0 {
		return false
	}
	first, _ := utf8.DecodeRuneInString(words[0])
	return unicode.IsLetter(first) && (len(words) == 1 || !unicode.IsUpper(first) || isPlural(words[len(words)-1]))
}

// countsNextWord holds for "Show 3 replies" and "Load 20 more".
func (n number) countsNextWord() bool {
	rest, spaced := strings.CutPrefix(n.after, " ")
	if !spaced || !n.isFree() || n.isYear() {
		return false
	}
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLower(r) }); end >= 0 {
		rest = rest[:end]
	}
	switch rest {
	case "more", "new", "unread", "left", "selected", "remaining", "item", "result", "comment":
		return true
	case "seconds", "minutes", "hours", "days", "weeks", "months", "years":
		return false // "Last 7 days" names a period
	}
	return isPlural(rest)
}

func isPlural(word string) bool {
	return len(word) > len("was") && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us")
}
