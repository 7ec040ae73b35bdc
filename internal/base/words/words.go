// Package words has the small phrases that messages are made of.
package words

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quoteLength keeps a message readable whatever a file holds.
const quoteLength = 120

// Quote returns s in double quotes, shortened, with control characters escaped.
func Quote(s string) string {
	return `"` + Printable(strings.ReplaceAll(Shorten(s, quoteLength), `"`, `\"`)) + `"`
}

// Shorten cuts s to at most n characters and an ellipsis.
func Shorten(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// Printable escapes what a terminal or a log would act on and not show:
// control characters, line separators, overrides of direction, and invalid bytes.
func Printable(s string) string {
	if !strings.ContainsFunc(s, isUnprintable) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if r != utf8.RuneError && isUnprintable(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069' || utf8.RuneError <= r && r <= '\uffff'
}

// Count returns "1 key" or "2 keys".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List returns "a, b and c" for the conjunction "and".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Some quotes the first n items and counts the rest: `"a", "b" and 3 more`.
func Some(items []string, n int) string {
	var shown []string
	for _, item := range items[:min(n, len(items))] {
		shown = append(shown, Quote(item))
	}
	if len(items) > n {
		shown = append(shown, fmt.Sprintf("%d more", len(items)-n))
	}
	return List(shown, "and")
}

// Error returns an error's text without the name of the system call that failed to read a file.
func Error(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Op != "write" {
		return strings.Replace(err.Error(), e.Op+" "+e.Path, e.Path, 1)
	}
	return err.Error()
}
