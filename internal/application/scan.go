package application

import (
	"maps"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// hole stands for a part of a template that is filled in when it runs, and idHole for one that is itself a test id.
const (
	hole   = "\x00"
	idHole = "\x01"
)

// values is what some names are given.
type values struct {
	literals map[string]bool
	// templates have holes.
	templates map[string]bool
	// mentioned has the names in their expressions.
	mentioned map[string]bool
}

func newValues() *values {
	return &values{literals: map[string]bool{}, templates: map[string]bool{}, mentioned: map[string]bool{}}
}

func (v *values) merge(other *values) {
	maps.Copy(v.literals, other.literals)
	maps.Copy(v.templates, other.templates)
	maps.Copy(v.mentioned, other.mentioned)
}

func (v *values) mentions(name string) bool { return v.mentioned[name] }

func isQuote(b byte) bool { return b == '"' || b == '\'' || b == '`' }

func isNameByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '_' || b == '-'
}

// scan finds name=value, name: value and ("name", value), and adds the values of the wanted names.
func (v *values) scan(text string, wanted func(name string) bool) {
	for at := range len(text) {
		sign := text[at]
		if sign != '=' && sign != ':' && (sign != ',' || at == 0 || !isQuote(text[at-1])) {
			continue
		}
		end := at
		for end > 0 && strings.IndexByte(` "'\]`, text[end-1]) >= 0 {
			end--
		}
		start := end
		for start > 0 && isNameByte(text[start-1]) {
			start--
		}
		if start == end || !wanted(text[start:end]) || strings.HasPrefix(text[at:], "==") || isInSelector(text[:start], text[end:at]) {
			continue
		}
		// Vue's :name="…" and Angular's [attr.name]="…" hold code.
		isBound := sign == '=' && (start > 0 && text[start-1] == ':' || text[end] == ']')
		v.addValue(valueAt(text[at+1:]), isBound)
	}
}

// isInSelector reports whether a name is that of [name=value], which looks for an id and makes none.
func isInSelector(before, between string) bool {
	return strings.HasSuffix(before, "[") && between == ""
}

// valueAt returns the expression that a text starts with.
func valueAt(text string) string {
	const longest = 4000
	text = strings.TrimLeft(text[:min(len(text), longest)], " \t\r\n>\\")
	depth := 0
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case isQuote(b):
			i += quotedLength(text[i:]) - 1
			if next := strings.TrimLeft(text[i+1:], " "); depth == 0 && (next == "" || !strings.ContainsRune("+.~?|:", rune(next[0]))) {
				return text[:i+1]
			}
		case b == '(' || b == '[' || b == '{':
			depth++
		case b == ')' || b == ']' || b == '}':
			depth--
			if depth < 0 || depth == 0 && text[0] == '{' {
				return text[:i]
			}
		case depth == 0 && (b == ',' || b == ';' || b == '>' && text[i-1] != '=' || b == '\n' && !continues(text[:i], text[i:])):
			return text[:i]
		}
	}
	return text
}

func continues(before, after string) bool {
	after = strings.TrimSpace(after)
	return strings.HasSuffix(strings.TrimSpace(before), "=>") || strings.IndexAny(after, "?:+|") == 0
}

// quotedLength returns the length of the string that a text starts with. Braces in it may hold strings of their own.
func quotedLength(text string) int {
	depth := 0
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '{', strings.HasPrefix(text[i:], "<%"), strings.HasPrefix(text[i:], "<?"):
			depth++
		case text[i] == '}', strings.HasPrefix(text[i:], "%>"), strings.HasPrefix(text[i:], "?>"):
			depth--
		case text[i] == text[0] && depth <= 0, text[i] == '\n':
			return i + 1
		}
	}
	return len(text)
}

func (v *values) addValue(value string, isBound bool) {
	switch {
	case value == "":
	case isBound && isQuote(value[0]):
		v.addCode(value[1:max(1, quotedLength(value)-1)])
	case isQuote(value[0]):
		v.addCode(value)
	default:
		// HTML and its kin may leave out the quotes.
		word, _, _ := strings.Cut(value, " ")
		if strings.Contains(word, "-") && !strings.ContainsAny(word, "{(`'\"") {
			v.literals[word] = true
		}
		v.addCode(value)
	}
}

// addCode adds the strings of an expression, and notes the last name of each a.b.c in it.
func (v *values) addCode(code string) {
	for i := 0; i < len(code); {
		length := 1
		if isQuote(code[i]) {
			length = quotedLength(code[i:])
			before, after := strings.TrimSpace(code[:i]), strings.TrimSpace(code[i+length:])
			v.addString(strings.TrimSuffix(code[i+1:max(i+1, i+length-1)], `\`), before, after)
		} else if isNameByte(code[i]) {
			length = len(code[i:]) - len(strings.TrimLeftFunc(code[i:], func(r rune) bool { return r < unicode.MaxASCII && isNameByte(byte(r)) }))
			if rest := code[i+length:]; !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "?.") || isMethodCall(rest) {
				v.mentioned[code[i:i+length]] = true
			}
		}
		i += length
	}
}

// isMethodCall reports whether a text starts as .toLowerCase() does.
func isMethodCall(rest string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(strings.TrimLeft(rest, "?."), unicode.IsLetter), "(")
}

// fields finds what template languages and format strings fill in.
var fields = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{.*?\}\}|\{%.*?%\}|[$#]?\{.*?\}|<%.*?%>|<\?.*?\?>|[@$]\(.*?\)|[@$][A-Za-z_][\w.]*|%[sd]`)
})

// choice finds a field that is one of two strings, as ${isNew ? 'create' : 'update'} is.
var choice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$?\{+[^{}?]+\?\s*["']([^"']*)["']\s*:\s*["']([^"']*)["']\s*\}+`)
})

// longestChoice bounds the choices in one string, each of which doubles the work.
const longestChoice = 150

func (v *values) addString(text, before, after string) {
	if strings.ContainsAny(text, "{<@$%") {
		if at := choice().FindStringSubmatchIndex(text); at != nil && len(text) < longestChoice {
			v.addString(text[:at[0]]+text[at[2]:at[3]]+text[at[1]:], before, after)
			v.addString(text[:at[0]]+text[at[4]:at[5]]+text[at[1]:], before, after)
			return
		}
		text = fields().ReplaceAllStringFunc(text, func(field string) string {
			v.addCode(field[1:])
			if isTestIDName(strings.Trim(field, "${} ")) {
				return idHole
			}
			return hole
		})
	}
	if strings.HasSuffix(before, "+") || strings.IndexAny(text, "-_") == 0 {
		text = hole + text
	}
	if strings.HasPrefix(after, "+") || strings.HasSuffix(text, "-") || strings.HasSuffix(text, "_") {
		text += hole
	}
	if !strings.ContainsAny(text, hole+idHole) {
		v.literals[text] = true
	} else if strings.Trim(text, hole+idHole) != "" {
		v.templates[strings.ReplaceAll(text, hole+hole, hole)] = true
	}
}
