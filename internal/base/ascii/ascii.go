// Package ascii has the case and white space rules of the web's standards,
// which unlike those of package strings leave other scripts alone.
package ascii

import "strings"

// Space is the set of ASCII white space characters.
const Space = " \t\n\f\r"

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'
}

// Trim removes ASCII white space from both ends of s.
func Trim(s string) string { return strings.Trim(s, Space) }

// Fields splits s at runs of ASCII white space.
func Fields(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' && IsSpace(byte(r)) })
}

// Cut returns the first field of s and what follows it, without allocating.
func Cut(s string) (field, rest string) {
	start := 0
	for start < len(s) && IsSpace(s[start]) {
		start++
	}
	end := start
	for end < len(s) && !IsSpace(s[end]) {
		end++
	}
	return s[start:end], s[end:]
}

// Lower returns s with A to Z in lower case.
func Lower(s string) string {
	for i := range len(s) {
		if lower(s[i]) != s[i] {
			b := []byte(s)
			for ; i < len(b); i++ {
				b[i] = lower(b[i])
			}
			return string(b)
		}
	}
	return s
}

// EqualFold reports whether a and b differ only in the case of A to Z.
func EqualFold(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
