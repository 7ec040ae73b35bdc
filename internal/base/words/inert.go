package words

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Inert is Printable for a line of a log.
func Inert(s string) string { return withoutCommands(Printable(s), `\u005b`) }

// WriteJSON writes a value as indented JSON that is safe to print.
func WriteJSON[T any](w io.Writer, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, InertJSON(text.String()))
	return err
}

// InertJSON is Inert for JSON, whose value it keeps. An encoder escapes only the controls below the space.
func InertJSON(text string) string {
	acts := func(r rune) bool { return r >= 0x7f && r != utf8.RuneError && isUnprintable(r) }
	var out strings.Builder
	for at := strings.IndexFunc(text, acts); at >= 0; at = strings.IndexFunc(text, acts) {
		r, size := utf8.DecodeRuneInString(text[at:])
		fmt.Fprintf(&out, `%s\u%04x`, text[:at], r)
		text = text[at+size:]
	}
	return withoutCommands(out.String()+text, `\u005b`)
}

// WriteMarkup writes XML or HTML in which a CI runner finds no command.
func WriteMarkup(w io.Writer, markup *bytes.Buffer) error {
	_, err := io.WriteString(w, withoutCommands(markup.String(), "&#91;"))
	return err
}

// withoutCommands respells the bracket of "##[" and "##vso[". CI runners take
// those for the start of a command wherever they stand.
func withoutCommands(s, bracket string) string {
	if !strings.Contains(s, "##") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "##[", "##"+bracket), "##vso[", "##vso"+bracket)
}
