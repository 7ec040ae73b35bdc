package jsondoc

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Document is a JSON file, as far as it could be read.
type Document struct {
	File *source.File
	// Root is never nil.
	Root *Value
	// Mistakes are in the order of the file, and end with the first fatal one:
	// what follows that is guesswork.
	Mistakes []Mistake
	// Duplicates has each member that repeats a name in its object.
	Duplicates []Duplicate
}

// Mistake is a place where a file is not JSON.
type Mistake struct {
	Span          source.Span
	Message, Help string
	// Fatal is false where the meaning is still plain, as with a comment or a trailing comma.
	Fatal bool
	// Removable marks text that can be deleted with no loss.
	Removable bool
}

// Duplicate is two members of one name.
type Duplicate struct{ Earlier, Later *Value }

// Load reads a file. Its errors are those of the file system and *source.LimitError.
func Load(path string) (*Document, error) {
	data, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(source.Decode(path, data))
}

// Parse reads a file's text. Its only error is a *source.LimitError; see Mistakes and Err for the rest.
func Parse(file *source.File) (*Document, error) {
	if err := source.CheckSize(file.Name, int64(len(file.Text))); err != nil {
		return nil, err
	}
	p := &parser{text: file.Text, doc: &Document{File: file}}
	p.document()
	if p.limit != "" {
		return nil, &source.LimitError{Name: file.Name, Limit: p.limit}
	}
	return p.doc, nil
}

// ParseStrict is Parse for bytes that must be JSON, so that a mistake is an error too.
func ParseStrict(name string, data []byte) (*Document, error) {
	doc, err := Parse(source.Decode(name, data))
	if err != nil {
		return nil, err
	}
	return doc, doc.Err()
}

// Fatal returns the mistake after which the tree cannot be trusted, or nil.
func (d *Document) Fatal() *Mistake {
	if n := len(d.Mistakes); n > 0 && d.Mistakes[n-1].Fatal {
		return &d.Mistakes[n-1]
	}
	return nil
}

// Err returns the first mistake as an error, or nil if the file is JSON.
func (d *Document) Err() error {
	if len(d.Mistakes) == 0 {
		return nil
	}
	return d.ErrorAt(d.Mistakes[0].Span, d.Mistakes[0].Message, d.Mistakes[0].Help)
}

// Error is a fault at a place in a file.
type Error struct {
	File          *source.File
	Span          source.Span
	Message, Help string
}

func (e *Error) Error() string {
	at := e.File.Position(e.Span.Start)
	text := fmt.Sprintf("%s:%d:%d: %s", e.File.Name, at.Line, at.Column, e.Message)
	if e.Help != "" {
		text += "; " + e.Help
	}
	return text
}

// ErrorAt returns an *Error in this file. The help may be empty.
func (d *Document) ErrorAt(span source.Span, message, help string) error {
	return &Error{d.File, span, message, help}
}

// Raw returns a value as the file spells it.
func (d *Document) Raw(v *Value) string { return d.File.Text[v.start:v.end] }

// Inside returns the place in the file of the bytes start to end of a string's Text.
func (d *Document) Inside(v *Value, start, end int) source.Span {
	raw := d.Raw(v)
	offset := func(decoded int) int {
		at := 1
		for seen := 0; seen < decoded && at < len(raw)-1; {
			if raw[at] != '\\' {
				at, seen = at+1, seen+1
				continue
			}
			r, size, _ := unescape(raw[at:])
			at, seen = at+size, seen+len(string(r))
		}
		return int(v.start) + min(at, len(raw))
	}
	return source.Span{Start: offset(start), End: offset(end)}
}

// Quote returns s as a JSON string, escaping only what JSON and JavaScript require.
func Quote(s string) string {
	var b strings.Builder
	b.Grow(len(s) + 2)
	b.WriteByte('"')
	for _, r := range s {
		if i := strings.IndexRune("\"\\\b\f\n\r\t", r); i >= 0 {
			b.WriteByte('\\')
			b.WriteByte(`"\bfnrt`[i])
		} else if r < ' ' || 0x7F <= r && r <= 0x9F || r == '\u2028' || r == '\u2029' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
