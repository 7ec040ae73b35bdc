// Package facts reads what one file of an application may put on a page: texts, attributes, classes, tags and messages.
// Its readers scan and do not parse, so that one serves many languages and none needs a whole, valid file.
package facts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Kind is what sort of thing a fact is.
type Kind uint8

// The kinds of fact.
const (
	// Text stands between tags. Joined is all the text of an element that has other elements inside.
	Text Kind = iota
	Joined
	// Attribute is the value of an attribute or a prop. One with no value has only its Name.
	Attribute
	// Class is one of an element's classes.
	Class
	// Tag is the name of an element or a component.
	Tag
	// String is a string of code or data, which may end up anywhere.
	String
	// Selected is a class or an id that a style sheet names, with its sign.
	Selected
	// Message is an entry of a catalogue.
	Message
)

// Fact is one thing that a file says.
type Fact struct {
	Kind Kind
	// Name is that of the attribute, the property or the variable that has the value, or a message's key. It may be "".
	Name string
	// Value has its white space collapsed, and a call.Hole for each part that is filled in later.
	Value string
	// Callee is the function that a string is passed to, or "".
	Callee string
	// Element bears the fact, or is around it. It may be nil.
	Element *Element
	Span    source.Span
}

// Element is an element or a component in markup.
type Element struct {
	// Tag is as it is written, and Role the value of that attribute.
	Tag, Role string
	Parent    *Element

	// texts has the pieces of all the text inside it.
	texts []string
	start int
}

// File is the facts of one file, in their order.
type File struct {
	Facts []Fact
	// IsBroken is set if the text breaks off or is no valid data, as in the middle of an edit.
	IsBroken bool
}

// reader gathers the facts of one text.
type reader struct {
	File
	text   string
	syntax *syntax
	depth  int
}

// mostDepth bounds the nesting that is followed. What lies deeper is still scanned, without its context.
const mostDepth = 200

// Read returns no facts for a file that CanRead refuses. The strings of a catalogue are messages.
func Read(file *source.File, isCatalogue bool) File {
	r := &reader{text: file.Text, syntax: syntaxOf(file.Name)}
	all := source.Span{End: len(file.Text)}
	switch {
	case r.syntax == nil:
	case r.syntax.format == data:
		r.data(file, isCatalogue)
	case r.syntax.format == style:
		r.style(all)
	case r.syntax.format == markup:
		r.markup(all, nil)
	case r.syntax.format == script:
		r.code(all, 0, context{})
	default:
		r.lines()
	}
	slices.SortStableFunc(r.Facts, func(a, b Fact) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return r.File
}

// CanRead reports by a file's name whether it may hold facts.
func CanRead(path string) bool { return syntaxOf(path) != nil }

// IsData reports by a file's name whether it has keys and values, as a catalogue does.
func IsData(path string) bool { return CanRead(path) && syntaxOf(path).format == data }

func (r *reader) add(f Fact) {
	const longest = 1000
	if f.Value = Collapse(f.Value); len(f.Value) > longest {
		f.Value = strings.ToValidUTF8(f.Value[:longest], "") + call.Hole
	}
	if strings.Trim(f.Value, call.Hole+" ") != "" || f.Kind == Attribute || f.Name != "" && f.Value != "" {
		r.Facts = append(r.Facts, f)
	}
}

// addValue adds the value of an attribute, a property or a variable. A list of classes is a fact for each.
func (r *reader) addValue(f Fact) {
	if !IsClassName(f.Name) {
		r.add(f)
		return
	}
	f.Kind = Class
	for class := range strings.FieldsSeq(f.Value) {
		f.Value = class
		r.add(f)
	}
}

// IsClassName knows class, className, ngClass, activeClass and their kin.
func IsClassName(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "list"), "name"), "es")
	return strings.HasSuffix(name, "class")
}

// Collapse trims a text and makes one space of each run, as every framework does before it compares.
func Collapse(text string) string {
	if strings.IndexFunc(text, unicode.IsSpace) < 0 {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

var placeholder = memo.Regexp(`\{\{[^{}]*\}\}|[%#$]?\{[\w.,:!\[\] ()-]*\}|%(\(\w+\)|\d\$)?[sdvq]\b`)

// withHoles marks what a message or a format fills in, such as {name} and %s.
func withHoles(text string) string {
	if !strings.ContainsAny(text, "{%") {
		return text
	}
	return placeholder().ReplaceAllLiteralString(text, call.Hole)
}

// lines reads a language that has no reader, such as Pug. Any line may be a text, and any word anything else.
func (r *reader) lines() {
	at := 0
	for line := range strings.Lines(r.text) {
		span := source.Span{Start: at, End: at + len(strings.TrimRight(line, "\r\n"))}
		r.add(Fact{Kind: Joined, Value: call.Hole + withHoles(line), Span: span})
		for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return c < utf8.RuneSelf && !jstext.IsNameByte(byte(c)) && c != '-' }) {
			r.add(Fact{Kind: String, Value: word, Span: span})
		}
		at += len(line)
	}
}

var selectedName = memo.Regexp(`/\*(?s:.*?)\*/|//.*|[.#][A-Za-z_][\w-]*`)

// style notes the classes and ids that rules name. Colours and the like come along, and do no harm.
func (r *reader) style(span source.Span) {
	for _, at := range selectedName().FindAllStringIndex(r.text[span.Start:span.End], -1) {
		if found := (source.Span{Start: span.Start + at[0], End: span.Start + at[1]}); r.text[found.Start] != '/' {
			r.add(Fact{Kind: Selected, Value: r.text[found.Start:found.End], Span: found})
		}
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// skip returns the offset of the first byte in a span that fails a test, or its end.
func (r *reader) skip(at, end int, test func(byte) bool) int {
	for at < end && test(r.text[at]) {
		at++
	}
	return at
}

// find returns the offset of a text in a span, or the span's end.
func (r *reader) find(at, end int, text string) int {
	if i := strings.Index(r.text[min(at, end):end], text); i >= 0 {
		return at + i
	}
	return end
}

func (r *reader) has(at, end int, prefix string) bool {
	return at < end && strings.HasPrefix(r.text[at:end], prefix)
}
