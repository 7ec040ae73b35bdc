package words

import (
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
