package facts

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// literal reads a string of code, and returns the offset after it.
func (r *reader) literal(rest source.Span, s *scan) int {
	quote := r.text[rest.Start : rest.Start+1]
	if triple := strings.Repeat(quote, 3); !r.syntax.isJavaScript && r.has(rest.Start, rest.End, triple) {
		quote = triple
	}
	start, known := rest.Start+len(quote), len(r.Facts)
	value, end := r.unquote(source.Span{Start: start, End: rest.End}, quote, s.context)
	if end < 0 {
		r.Facts, s.word, s.sign = r.Facts[:known], "", quote[0]
		return start // It is an apostrophe, or a lifetime in Rust.
	}
	inside, after := source.Span{Start: start, End: end}, min(end+len(quote), rest.End)
	next := r.skip(after, rest.End, isSpace)
	isDocstring := len(quote) == 3 && r.syntax.lineComment == "#" && s.sign != '=' && s.callee == ""
	isKey := r.has(next, rest.End, ":") && s.questions == 0 && !IsClassName(s.name)
	isCompared := r.has(next, rest.End, "==") || r.has(next, rest.End, "!=")
	// Styles in scripts have selectors for keys.
	if isClassOrID := len(value) > 1 && strings.IndexByte(".#", value[0]) >= 0 && isLetter(value[1]); isClassOrID || strings.HasPrefix(value, "&") {
		r.style(inside)
	}
	switch {
	case s.skipsString, isDocstring, isKey, isCompared, s.callee == "require", s.callee == "import":
	case holdsMarkup().MatchString(value) && r.depth < mostDepth:
		r.Facts = r.Facts[:known]
		r.markup(inside, s.element)
	default:
		r.addString(Fact{Value: withHoles(value), Span: inside}, s, source.Span{Start: next, End: rest.End})
	}
	s.word, s.sign, s.skipsString = cmp.Or(value, quote), 0, false
	return after
}

var holdsMarkup = memo.Regexp(`</[A-Za-z]|<[a-z][\w-]*\s+[\w:@\[(*-]+[\])]?=`)

// addString looks at the code around a string for what is joined to it, and for a function that takes it.
func (r *reader) addString(f Fact, s *scan, rest source.Span) {
	f.Kind, f.Name, f.Callee, f.Element = String, s.name, s.callee, s.element
	if s.inAttribute {
		f.Kind = Attribute
	}
	if s.sign == '+' {
		f.Value = call.Hole + f.Value
	}
	if r.has(rest.Start, rest.End, "+") {
		f.Value += call.Hole
	}
	isTagged := s.sign == 0 && (s.inMarkup || r.text[f.Span.Start-1] == '`')
	if isTagged && !s.expectsValue() {
		f.Callee = s.word
	}
	if r.has(rest.Start, rest.End, "|") {
		filter := r.skip(rest.Start+1, rest.End, isSpace)
		f.Callee = cmp.Or(r.text[filter:r.skip(filter, rest.End, jstext.IsNameByte)], f.Callee)
	}
	r.addValue(f)
}

// unquote returns the value of a string up to its closing quote, and that quote's offset, or -1.
func (r *reader) unquote(rest source.Span, quote string, outer context) (string, int) {
	var value strings.Builder
	spansLines := quote == "`" || len(quote) == 3 || r.syntax.format == markup && !outer.inMarkup
	for at := rest.Start; at < rest.End; {
		switch c := r.text[at]; {
		case r.has(at, rest.End, quote):
			return value.String(), at
		case c == '\n' && !spansLines:
			return "", -1
		case c == '\\' && (quote != "`" || r.syntax.isJavaScript):
			decoded, size := unescape(r.text[at:rest.End])
			value.WriteString(decoded)
			at += size
		case quote == "`" && r.syntax.isJavaScript && r.has(at, rest.End, "${") && r.depth < mostDepth:
			value.WriteString(call.Hole)
			// What stands in a hole is only a part of the value, but for a class.
			outer.inAttribute = outer.inAttribute && IsClassName(outer.name)
			at = r.code(source.Span{Start: at + 2, End: rest.End}, '}', outer)
		default:
			value.WriteByte(c)
			at++
		}
	}
	r.IsBroken = r.IsBroken || spansLines && rest.End == len(r.text)
	return "", -1
}

// unescape decodes the escape at the start of a text.
func unescape(text string) (decoded string, size int) {
	if c, _, rest, err := strconv.UnquoteChar(text, 0); err == nil {
		return string(c), len(text) - len(rest)
	}
	size = min(2, len(text))
	return text[1:size], size
}
