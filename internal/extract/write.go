package extract

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Replace returns the edit of at.File that puts other calls in the place of one of the locator's, in the language and
// style of that file. It returns nil if they cannot be written there, or if the old call has arguments from elsewhere.
func (l *Locator) Replace(at call.Place, calls call.Chain) *source.Edit {
	i := slices.IndexFunc(l.Calls, func(old call.Call) bool { return old.At == at })
	if i < 0 || at.File == nil || len(calls) == 0 || !isWrittenOut(l.Calls[i].Args, at) {
		return nil
	}
	w := newWriter(at, l.Calls[:i])
	text, span := "", at.Span
	switch old := &l.Calls[i]; {
	case l.Framework == eval.Selenium:
		text = w.by(calls)
	case l.TakesOnlySelector(i):
		if len(calls) == 1 && calls[0].Name == old.Name && len(calls[0].Args) == 1 {
			text, span = w.value(calls[0].Args[0]), old.Args[0].At.Span
		}
	default:
		text = w.chain(calls)
	}
	if text == "" || w.failed {
		return nil
	}
	return &source.Edit{Span: span, Text: text}
}

// TakesOnlySelector reports whether a call is written as page.click(selector) is, so that only its string can change.
func (l *Locator) TakesOnlySelector(index int) bool {
	made := l.Calls[index]
	written := made.At.File.Text[made.At.Span.Start:made.At.Span.End]
	return made.Name == "locator" && !strings.HasPrefix(written, "locator") || strings.HasPrefix(written, "Cypress")
}

func isWrittenOut(values []call.Value, at call.Place) bool {
	return !slices.ContainsFunc(values, func(v call.Value) bool {
		elsewhere := func(place call.Place) bool { return place.File != at.File || !at.Span.Contains(place.Span.Start) }
		return elsewhere(v.At) || !isWrittenOut(v.Items, at) ||
			slices.ContainsFunc(v.Text.Pieces, func(piece call.Piece) bool { return elsewhere(piece.Written) })
	})
}

// writer spells calls for one place in a file.
type writer struct {
	language syntax.Language
	// file is all of the text, and old that of the call which goes.
	file, old string
	quote     rune
	// receiver is the Java class that the next call is made on.
	receiver string
	failed   bool
}

func newWriter(at call.Place, before call.Chain) *writer {
	w := &writer{file: at.File.Text, old: at.File.Text[at.Span.Start:at.Span.End], quote: '"', receiver: "Page"}
	w.language, _ = module.LanguageOf(at.File.Name)
	// A string in which the other quote stands has had no choice.
	sample := w.old
	if strings.Contains(sample, "'") == strings.Contains(sample, `"`) {
		sample = w.file
	}
	if w.language != syntax.Java && strings.Count(sample, "('") > strings.Count(sample, `("`) || strings.Contains(sample, "'") && !strings.Contains(sample, `"`) {
		w.quote = '\''
	}
	for _, made := range before {
		w.follow(made)
	}
	return w
}

func (w *writer) follow(made call.Call) {
	w.receiver = "Locator"
	if made.Name == "frameLocator" || made.Name == "contentFrame" {
		w.receiver = "FrameLocator"
	}
}

func (w *writer) chain(calls call.Chain) string {
	var texts []string
	for _, made := range calls {
		switch w.language {
		case syntax.Python:
			texts = append(texts, w.pythonCall(made))
		case syntax.Java:
			texts = append(texts, w.javaCall(made))
		default:
			texts = append(texts, made.Name+"("+strings.Join(w.values(made.Args), ", ")+")")
		}
		w.follow(made)
	}
	return strings.Join(texts, ".")
}

func (w *writer) values(values []call.Value) (texts []string) {
	for _, v := range values {
		texts = append(texts, w.value(v))
	}
	return texts
}

func (w *writer) value(v call.Value) string {
	switch {
	case v.Kind == call.String && !v.Text.HasHole():
		return w.quoted(v.Text.Value)
	case v.Kind == call.Bool && w.language == syntax.Python:
		return capitalized(v.String())
	case v.Kind == call.Bool, v.Kind == call.Number, v.Kind == call.Regexp && w.language == syntax.JavaScript:
		return v.String()
	case v.Kind == call.Object && w.language == syntax.JavaScript:
		members := w.values(v.Items)
		for i := range members {
			members[i] = v.Items[i].Name + ": " + members[i]
		}
		return "{ " + strings.Join(members, ", ") + " }"
	}
	w.failed = true
	return ""
}

// quoted takes the other quote where that spares escapes, as formatters do. Java has only one.
func (w *writer) quoted(text string) string {
	quote, other := w.quote, '"'+'\''-w.quote
	if w.language == syntax.Java && !strings.Contains(text, "'") && strings.Contains(text, `="`) {
		text = strings.ReplaceAll(text, `"`, "'")
	}
	if w.language != syntax.Java && strings.Count(text, string(quote)) > strings.Count(text, string(other)) {
		quote = other
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return string(quote) + out.String() + string(quote)
}

func (w *writer) pythonCall(made call.Call) string {
	name := snakeCase(made.Name)
	switch name {
	case "first", "last", "content_frame", "owner":
		return name
	case "and", "or":
		name += "_"
	}
	var arguments []string
	for _, argument := range made.Args {
		if argument.Kind != call.Object {
			arguments = append(arguments, w.value(argument))
		}
		for _, option := range argument.Items {
			arguments = append(arguments, snakeCase(option.Name)+"="+w.value(option))
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

func (w *writer) javaCall(made call.Call) string {
	var arguments []string
	for i, argument := range made.Args {
		switch {
		case made.Name == "getByRole" && i == 0:
			arguments = append(arguments, w.javaClass("com.microsoft.playwright.options", "AriaRole")+"."+strings.ToUpper(argument.Text.Value))
		case argument.Kind == call.Object:
			options := "new " + w.javaClass("com.microsoft.playwright", w.receiver) + "." + capitalized(made.Name) + "Options()"
			for _, option := range argument.Items {
				options += ".set" + capitalized(option.Name) + "(" + w.value(option) + ")"
			}
			arguments = append(arguments, options)
		default:
			arguments = append(arguments, w.value(argument))
		}
	}
	return made.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// javaClass names a class in full unless the file imports it.
func (w *writer) javaClass(inPackage, name string) string {
	if strings.Contains(w.file, "import "+inPackage+"."+name+";") || strings.Contains(w.file, "import "+inPackage+".*;") {
		return name
	}
	return inPackage + "." + name
}

// by spells one of Selenium's locators in the form that the old one has, or returns "".
func (w *writer) by(calls call.Chain) string {
	method, text := calls[0].Name, w.value(calls[0].Args[0])
	longName := method
	if method == "css" && w.language != syntax.JavaScript {
		longName = "cssSelector"
	}
	qualifier, _, usesBy := strings.Cut(strings.TrimPrefix(w.old, "new "), "By.")
	switch {
	case len(calls) > 1:
		return ""
	case strings.HasPrefix(w.old, "@FindBy("):
		return "@FindBy(" + method + " = " + text + ")"
	case !usesBy || strings.ContainsAny(qualifier, "(= "):
		return ""
	case w.language == syntax.Python:
		return qualifier + "By." + strings.ToUpper(snakeCase(longName)) + ", " + text
	}
	return qualifier + "By." + longName + "(" + text + ")"
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func snakeCase(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
