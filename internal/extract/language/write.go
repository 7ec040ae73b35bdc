package language

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Writer spells calls for one place in a file, in that file's language and style.
type Writer struct {
	Language *Language
	// Failed is set once the writer was given what the language cannot spell.
	Failed bool

	file  string
	quote rune
	// chain has the calls that the next one is made on.
	chain call.Chain
	// before is the code up to the place.
	before string
}

// NewWriter returns a writer of what is to stand in the place of a call, which comes after some others.
func NewWriter(at call.Place, before call.Chain) *Writer {
	w := &Writer{Language: Of(at.File.Name), file: at.File.Text, quote: '"', chain: slices.Clone(before)}
	w.before = w.file[:at.Span.Start]
	if w.Language.HasSingleQuotes && prefersSingleQuotes(w.file[at.Span.Start:at.Span.End], w.file) {
		w.quote = '\''
	}
	return w
}

// prefersSingleQuotes goes by the old call if that has only one kind of quote, and otherwise by the whole file.
func prefersSingleQuotes(old, file string) bool {
	hasSingle, hasDouble := strings.Contains(old, "'"), strings.Contains(old, `"`)
	if hasSingle != hasDouble {
		return hasSingle
	}
	return strings.Count(file, "('") > strings.Count(file, `("`)
}

// Chain spells calls that are each made on the last.
func (w *Writer) Chain(calls call.Chain) string {
	var texts []string
	if w.Failed = w.Failed || w.Language.Call == nil; w.Failed {
		return ""
	}
	for _, made := range calls {
		texts = append(texts, w.Language.Call(w, made))
		w.chain = append(w.chain, made)
	}
	return strings.Join(texts, ".")
}

// receiver returns the class of Playwright's that the next call is made on.
func (w *Writer) receiver() string {
	if len(w.chain) == 0 && w.startsAtFrame() {
		return "Frame"
	} else if len(w.chain) == 0 {
		return "Page"
	}
	if last := w.chain[len(w.chain)-1].Name; last == "frameLocator" || last == "contentFrame" {
		return "FrameLocator"
	}
	return "Locator"
}

// fields spells options whose names start with a capital.
func (w *Writer) fields(options call.Value, assigns string) string {
	var fields []string
	for _, option := range options.Items {
		fields = append(fields, words.Capitalized(option.Name)+assigns+w.Value(option))
	}
	return strings.Join(fields, ", ")
}

// Value spells a string, a number or a boolean.
func (w *Writer) Value(v call.Value) string {
	switch {
	case v.Kind == call.String && !v.Text.HasHole():
		return w.quoted(v.Text.Value)
	case v.Kind == call.Bool:
		return w.Language.Bool(v.Bool)
	case v.Kind == call.Number:
		return v.String()
	}
	w.Failed = true
	return ""
}

func (w *Writer) quoted(text string) string {
	if w.Language.Quote != nil {
		return w.Language.Quote(text)
	}
	if w.Language.HasSingleQuotes {
		return call.QuotePreferring(text, w.quote)
	}
	// The string has no choice of quotes, but a selector in it has: [name='q'] needs no escapes.
	if strings.Contains(text, `="`) && !strings.Contains(text, "'") {
		text = strings.ReplaceAll(text, `"`, "'")
	}
	return call.QuoteWith(text, '"')
}

var lastSubject = memo.Regexp(`(\w+)(\([^()]*\))?\s*\.\s*$`)

// startsAtFrame reports whether the call is made on page.mainFrame(), or on a variable of that class.
func (w *Writer) startsAtFrame() bool {
	const enough = 200
	subject := lastSubject().FindStringSubmatch(w.before[max(0, len(w.before)-enough):])
	if subject == nil {
		return false
	}
	isMethod := slices.Contains([]string{"mainFrame", "frame", "frameByUrl", "parentFrame", "ownerFrame"}, subject[1]) && subject[2] != ""
	return isMethod || regexp.MustCompile(`\bFrame\s+`+subject[1]+`\b`).MatchString(w.file)
}

var codingComment = memo.Regexp(`^(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)`)

// InEncodingOf writes the characters beyond ASCII in a string as escapes, if a file is not read as Unicode.
func InEncodingOf(file *source.File, text string) string {
	declared := codingComment().FindStringSubmatch(file.Text)
	if utf8.ValidString(file.Text) && (declared == nil || strings.HasPrefix(strings.ToLower(declared[1]), "utf")) {
		return text
	}
	var escaped strings.Builder
	for _, c := range text {
		switch high, low := utf16.EncodeRune(c); {
		case c < utf8.RuneSelf:
			escaped.WriteRune(c)
		case c <= 0xffff:
			fmt.Fprintf(&escaped, `\u%04x`, c)
		case Of(file.Name) == Python:
			fmt.Fprintf(&escaped, `\U%08x`, c)
		default:
			fmt.Fprintf(&escaped, `\u%04x\u%04x`, high, low)
		}
	}
	return escaped.String()
}
