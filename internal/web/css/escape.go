package css

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Escape writes name as an identifier, as CSS.escape does.
func Escape(name string) string {
	var out strings.Builder
	for i, r := range name {
		digit := '0' <= r && r <= '9'
		switch {
		case r < ' ' || r == 0x7f || digit && (i == 0 || i == 1 && name[0] == '-'):
			writeCode(&out, r)
		case name != "-" && (r >= 0x80 || digit || r == '-' || r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z'):
			out.WriteRune(r)
		default:
			out.WriteByte('\\')
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Quote writes text as a string in double quotes.
func Quote(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r < ' ' || r == 0x7f:
			writeCode(&out, r)
		case r == '"' || r == '\\':
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

func writeCode(out *strings.Builder, r rune) {
	if r == 0 {
		out.WriteRune(utf8.RuneError)
	} else {
		fmt.Fprintf(out, `\%x `, r)
	}
}
