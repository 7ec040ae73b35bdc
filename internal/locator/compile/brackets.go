package compile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// bracket is one [name=value] of the role, attribute and test id engines.
type bracket struct {
	name string
	// value is nil for a bare [name].
	value *locator.Pattern
	// quoted tells "true" from true.
	quoted bool
	at     call.Place
}

// bracketReader reads a word and the brackets after it. After an error it is at the end of the text.
type bracketReader struct {
	*compiler
	text call.Text
	pos  int
}

func (r *bracketReader) rest() string { return r.text.Value[r.pos:] }

func (r *bracketReader) skip(passes func(rune) bool) call.Text {
	start := r.pos
	r.pos = len(r.text.Value) - len(strings.TrimLeftFunc(r.rest(), passes))
	return r.text.Slice(start, r.pos)
}

func (r *bracketReader) take(mark string) bool {
	r.skip(jstext.IsSpace)
	found := strings.HasPrefix(r.rest(), mark)
	if found {
		r.pos += len(mark)
	}
	return found
}

func (r *bracketReader) expected(what, hint string) {
	found := "the end"
	if c, size := utf8.DecodeRuneInString(r.rest()); size > 0 {
		found = strconv.Quote(string(c))
	}
	r.Reject(r.text, r.pos, hint, "expected %s, found %s", what, found)
	r.pos = len(r.text.Value)
}

func isNameCharacter(c rune) bool {
	return c >= utf8.RuneSelf || c == '_' || c == '-' || unicode.IsLetter(c) || unicode.IsDigit(c)
}

func (r *bracketReader) all() (word call.Text, brackets []bracket) {
	r.skip(jstext.IsSpace)
	word = r.skip(isNameCharacter)
	for r.take("[") {
		start := r.pos - 1
		var next bracket
		if name, _ := r.word(); name.Value == "" {
			r.expected("a name", "")
		} else {
			next.name = name.Value
		}
		if !r.take("]") {
			r.comparison(&next)
		}
		next.at = r.text.Place(start, r.pos)
		brackets = append(brackets, next)
	}
	if r.rest() != "" {
		r.expected(`"["`, "")
	}
	return word, brackets
}

func (r *bracketReader) word() (text call.Text, quoted bool) {
	r.skip(jstext.IsSpace)
	if strings.IndexAny(r.rest(), `"'`) != 0 {
		return r.skip(func(c rune) bool { return isNameCharacter(c) || c == '+' || c == '.' }), false
	}
	start, length := r.pos, call.QuotedLength(r.rest())
	if length == 0 {
		r.pos = len(r.text.Value)
		r.expected("a closing quote", "")
		return call.Text{}, true
	}
	r.pos += length
	return r.text.Slice(start, r.pos).Unquote(call.PlainEscape), true
}

func (r *bracketReader) comparison(b *bracket) {
	operator := slices.IndexFunc(locator.Operators, r.take)
	if operator < 0 {
		r.expected(`"]" or an operator such as "="`, "")
		return
	}
	if r.skip(jstext.IsSpace); strings.HasPrefix(r.rest(), "/") && locator.Operators[operator] == "=" {
		b.value = r.regexpValue()
	} else {
		b.value = &locator.Pattern{Comparison: locator.Comparison(operator)}
		b.value.Text, b.quoted = r.word()
	}
	if b.quoted && !r.take("s") && !r.take("S") {
		b.value.IgnoreCase = r.take("i") || r.take("I")
	}
	if !r.take("]") {
		r.expected(`"]"`, "put the value in quotes")
	}
}

func (r *bracketReader) regexpValue() *locator.Pattern {
	start, length := r.pos, call.RegexpLength(r.rest())
	if length == 0 {
		r.pos = len(r.text.Value)
		r.expected(`a closing "/"`, "")
		return nil
	}
	r.pos += length
	return r.Regexp(r.text.Slice(start+1, start+length-1), r.skip(unicode.IsLetter).Value)
}

// attributeEngine reads the one [name=value] of internal:attr and internal:testid.
func (c *compiler) attributeEngine(body call.Text) (name string, value *locator.Pattern) {
	word, brackets := (&bracketReader{compiler: c, text: body}).all()
	if word.Value != "" || len(brackets) != 1 || brackets[0].value == nil {
		c.Reject(body, 0, "", "expected one [name=value]")
		return "", literal(body, true)
	}
	value = brackets[0].value
	if value.Regexp == nil {
		value = literal(value.Text, !value.IgnoreCase)
	}
	return brackets[0].name, value
}

// roleEngine reads button[name="Pay"i][pressed]. In the internal engine, a name in any case is a substring.
func (c *compiler) roleEngine(body call.Text, internal bool) locator.Link {
	role, brackets := (&bracketReader{compiler: c, text: body}).all()
	if body.HasHole() {
		brackets = slices.DeleteFunc(brackets, func(b bracket) bool { return b.name != "name" || b.value == nil })
	}
	if role.Value == "" {
		c.Reject(body, 0, "", "the role is empty")
	}
	var name *locator.Pattern
	options := &locator.RoleOptions{}
	states := []string{"checked", "disabled", "expanded", "include-hidden", "pressed", "selected"}
	for _, b := range brackets {
		switch {
		case b.name == "name":
			name = c.phrase(b, internal)
		case b.name == "description":
			options.Description = c.phrase(b, internal)
		case b.name == "level" && b.value != nil:
			c.state(options, role, locator.RoleState{Name: b.name, Value: c.level(b.value.Text)}, b.at)
		case slices.Contains(states, b.name):
			c.state(options, role, locator.RoleState{Name: b.name, Value: b.state()}, b.at)
		default:
			c.failAt(b.at, guess.Help(b.name, append(states, "name", "description", "level")), "a role has no option [%.40s]", b.name)
		}
	}
	return byRole(role, name, options)
}

// state returns "" for a value that no state has.
func (b bracket) state() string {
	switch {
	case b.value == nil:
		return "true"
	case b.value.Comparison != locator.Equals || b.quoted && b.value.Text.Value != "mixed":
		return ""
	}
	return b.value.Text.Value
}

func (c *compiler) phrase(b bracket, internal bool) *locator.Pattern {
	if b.value == nil || b.value.Regexp == nil && !b.quoted && (b.value.Text.Value == "true" || b.value.Text.Value == "false") {
		c.failAt(b.at, "", "%q must be a string or a regular expression", b.name)
		return nil
	}
	if internal && b.value.IgnoreCase && b.value.Comparison == locator.Equals {
		b.value.Comparison = locator.Contains
	}
	return b.value
}

func (c *compiler) level(text call.Text) string {
	level, err := strconv.ParseFloat(text.Value, 64)
	if err != nil {
		c.Reject(text, 0, "", `"level" must be a number`)
	}
	return strconv.FormatFloat(level, 'f', -1, 64)
}
