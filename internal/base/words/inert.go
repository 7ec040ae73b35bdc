package words

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Inert is Printable for a line of a log.
func Inert(s string) string { return withoutCommands(Printable(s), `\u005b`) }

// WriteJSON writes a value as indented JSON that is safe to print.
func WriteJSON[T any](w io.Writer, value T) error {
	out := bufio.NewWriterSize(w, 64<<10)
	err := json.MarshalWrite(inertJSONWriter{out}, value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false), jsontext.WithIndent("  "))
	return cmp.Or(err, out.WriteByte('\n'), out.Flush())
}

// inertJSONWriter relies on the encoder, which never splits a string between two writes.
type inertJSONWriter struct{ to io.Writer }

func (w inertJSONWriter) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("##")) || slices.ContainsFunc(text, func(b byte) bool { return b >= 0x7f }) {
		_, err := io.WriteString(w.to, InertJSON(string(text)))
		return len(text), err
	}
	return w.to.Write(text)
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
