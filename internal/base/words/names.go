package words

import (
	"slices"
	"strings"
	"unicode"
)

// Capitalized returns a word with its first letter in upper case.
func Capitalized(word string) string {
	letters := []rune(word)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// CamelCase turns get_by_role into getByRole.
func CamelCase(name string) string {
	parts := strings.Split(name, "_")
	for i := 1; i < len(parts); i++ {
		parts[i] = Capitalized(parts[i])
	}
	return strings.Join(parts, "")
}

// SnakeCase turns getByRole into get_by_role.
func SnakeCase(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// ContainsAny reports whether a text has one of some parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// SplitHumps puts a separator before each capital that follows a small letter, as in "login Button".
func SplitHumps(name, separator string) string {
	var out strings.Builder
	previous := rune(0)
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			out.WriteString(separator)
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}

// WithoutDigits returns a text less its digits, so that a count in it makes no difference.
func WithoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}
