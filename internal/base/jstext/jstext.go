// Package jstext has JavaScript's rules for white space and case, by which
// Playwright compares names and text.
package jstext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// IsSpace reports whether \s matches r.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	switch r {
	case 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff:
		return true
	}
	return 0x2000 <= r && r <= 0x200a
}

// Trim is String.prototype.trim.
func Trim(s string) string { return strings.TrimFunc(s, IsSpace) }

// IsBlank reports whether s is all white space.
func IsBlank(s string) bool { return strings.TrimLeftFunc(s, IsSpace) == "" }

// Collapse trims s and makes each run of white space one space.
func Collapse(s string) string { return strings.Join(strings.FieldsFunc(s, IsSpace), " ") }

// Normalize is Collapse after dropping soft hyphens and zero-width spaces.
func Normalize(s string) string {
	var buffer [128]byte
	normal := AppendNormalized(buffer[:0], s)
	if last := len(normal) - 1; last >= 0 && normal[last] == ' ' {
		normal = normal[:last]
	}
	if string(normal) == s {
		return s
	}
	return string(normal)
}

// AppendNormalized continues the normalized text in out with s. It may end in a space.
func AppendNormalized(out []byte, s string) []byte {
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if ' ' < r && r < utf8.RuneSelf {
			out = append(out, s[i])
			i++
			continue
		}
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		switch {
		case r == '\u200b' || r == '\u00ad':
		case !IsSpace(r):
			out = append(out, s[i:i+size]...)
		case len(out) > 0 && out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
		i += size
	}
	return out
}

// Lower is String.prototype.toLowerCase.
func Lower(s string) string {
	// Only these two letters have more than a one-to-one mapping.
	if strings.Contains(s, "Σ") || strings.Contains(s, "İ") {
		return cases.Lower(language.Und).String(s)
	}
	return strings.ToLower(s)
}

// Upper is String.prototype.toUpperCase.
func Upper(s string) string {
	upper := strings.ToUpper(s)
	// What is left in lower case, such as ß, becomes several letters.
	if strings.ContainsFunc(upper, unicode.IsLower) {
		return cases.Upper(language.Und).String(s)
	}
	return upper
}

// Fold gives equal results for strings that a regular expression with the i flag takes as equal.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if upper := unicode.ToUpper(r); r <= 0xffff && (r < utf8.RuneSelf || upper >= utf8.RuneSelf) {
			return upper
		}
		return r
	}, s)
}

// IsNameByte reports whether a byte may be part of a variable's name. Any byte outside ASCII counts.
func IsNameByte(b byte) bool {
	isLetter := 'a' <= b|0x20 && b|0x20 <= 'z'
	isDigit := '0' <= b && b <= '9'
	return isLetter || isDigit || b == '_' || b == '$' || b >= utf8.RuneSelf
}
