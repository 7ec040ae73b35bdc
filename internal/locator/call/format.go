package call

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
)

// String returns the chain in JavaScript, without "page.". A hole is written as an ellipsis.
func (c Chain) String() string {
	calls := make([]string, len(c))
	for i := range c {
		calls[i] = c[i].Name + "(" + joinValues(c[i].Args) + ")"
		if c[i].Name == "" {
			calls[i] = "…"
		}
	}
	return strings.Join(calls, ".")
}

func joinValues(values []Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		if texts[i] = v.String(); v.Name != "" {
			texts[i] = v.Name + ": " + texts[i]
		}
	}
	return strings.Join(texts, ", ")
}

func (v Value) String() string {
	switch v.Kind {
	case String:
		return Quote(strings.ReplaceAll(v.Text.Value, Hole, "…"))
	case Regexp:
		return (&jsregexp.Regexp{Source: strings.ReplaceAll(v.Text.Value, Hole, "…"), Flags: v.Flags}).String()
	case Number:
		return strconv.FormatFloat(v.Number, 'f', -1, 64)
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Object:
		return "{ " + joinValues(v.Items) + " }"
	case Array:
		return "[" + joinValues(v.Items) + "]"
	case Locator:
		return "page." + v.Chain.String()
	default:
		return "…"
	}
}

// Quote returns a JavaScript string, in single quotes unless double ones need fewer escapes.
func Quote(text string) string { return QuotePreferring(text, '\'') }

// QuotePreferring quotes with a mark, unless the other kind of quote needs fewer escapes.
func QuotePreferring(text string, mark rune) string {
	switch singles, doubles := strings.Count(text, "'"), strings.Count(text, `"`); {
	case singles > doubles:
		mark = '"'
	case doubles > singles:
		mark = '\''
	}
	return QuoteWith(text, mark)
}

// QuoteWith returns a string between two marks, with escapes that JavaScript, Python and Java all read.
func QuoteWith(text string, mark rune) string {
	var out strings.Builder
	out.WriteRune(mark)
	for _, c := range text {
		switch {
		case c == mark || c == '\\':
			out.WriteString(`\` + string(c))
		case c == '\n':
			out.WriteString(`\n`)
		case c == '\r':
			out.WriteString(`\r`)
		case unicode.IsControl(c) || c == '\u2028' || c == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, c)
		default:
			out.WriteRune(c)
		}
	}
	out.WriteRune(mark)
	return out.String()
}
