package application

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// bearingOfWords returns the best that a fact can fit words that a person reads, by where it stands.
func (s *sought) bearingOfWords(f *Fact) fit {
	onElement := f.Element != nil && isNative(f.Element.Tag)
	switch f.Kind {
	case facts.Class, facts.Tag, facts.Selected:
		return none
	case facts.Text, facts.Joined:
		if onElement && s.Attribute != "" {
			return none
		}
	case facts.Attribute:
		if onElement && !s.reads(f.Name) {
			return none
		}
	}
	if isCode := f.Kind == facts.String || f.Kind == facts.Attribute; isCode && f.message == nil && !isTranslated(&f.Fact) && !isProseName(f.Name) {
		switch {
		case isLogged(f.Callee), isMachineName(f.Name) && isToken(f.Value), isToken(f.Value) && len(wordsOf(words.SplitHumps(f.Value, " "))) > 1:
			return none
		case isToken(f.Value), isMachineName(f.Name):
			return remote
		}
	}
	if own := partOf(f.Element); s.part != anyPart && own != anyPart && own != s.part {
		return remote
	}
	return whole
}

// reads reports whether the term can be compared with an attribute of one of HTML's own elements.
func (s *sought) reads(attribute string) bool {
	switch {
	case strings.HasPrefix(attribute, "data-"), strings.HasPrefix(attribute, "v-"), strings.HasPrefix(attribute, "@"):
		return !traits.IsTestAttribute(attribute) // Scripts show these, as tooltips and the like.
	case s.Attribute != "":
		return attribute == s.Attribute
	case s.Kind == locator.TextTerm:
		return attribute == "value"
	}
	return attribute == "value" || isProseName(attribute)
}

// isNative is false for a component, which may do anything with what it is given.
func isNative(tag string) bool {
	return atom.Lookup([]byte(tag)) != 0
}

// isToken reports whether a string looks like a name in a program, and not like words for people.
func isToken(value string) bool {
	first, _ := utf8.DecodeRuneInString(value)
	return !strings.Contains(value, " ") && first < unicode.MaxASCII && (!unicode.IsUpper(first) || strings.ContainsAny(value, "_/"))
}

func isLogged(callee string) bool {
	return slices.Contains([]string{"log", "debug", "warn", "trace", "print", "Printf", "Println", "Fprintf", "Fprintln", "Debugf", "Infof", "Warnf", "Tracef"}, callee)
}

// isMachineName knows the attributes and properties whose values nobody reads.
func isMachineName(name string) bool {
	return isTestIDName(name) || slices.Contains([]string{"id", "key", "type", "icon", "variant", "href", "to", "path", "src", "for", "htmlFor", "role", "displayName"}, name)
}

// isTestIDName knows data-testid, dataTest, TEST_ID, confirmButtonTestId and their kin.
func isTestIDName(name string) bool {
	if len(name) < len("v-cy") {
		return false
	}
	plain := plainName(name)
	return strings.Contains(plain, "testid") || strings.HasSuffix(plain, "datatest") || slices.Contains(plainTestAttributes(), plain)
}

var plainTestAttributes = sync.OnceValue(func() []string {
	return strings.Fields(plainName("v-cy " + strings.Join(traits.TestAttributes, " ")))
})

func plainName(name string) string {
	return strings.Map(func(c rune) rune {
		if c == '-' || c == '_' {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// bearingOfToken returns the best that a fact can fit an id, a class, a tag or another attribute's value.
func (s *sought) bearingOfToken(f *Fact) fit {
	switch f.Kind {
	case facts.Selected:
		if s.Kind == locator.ClassTerm && f.Value[0] == '.' || s.Kind == locator.IDTerm && f.Value[0] == '#' {
			return remote
		}
	case facts.Class:
		if s.Kind == locator.ClassTerm {
			return whole
		}
	case facts.Tag:
		if s.Kind == locator.TagTerm {
			return whole
		}
	case facts.Attribute, facts.String:
		if f.message == nil {
			return s.bearingOfValue(f)
		}
	}
	return none
}

func (s *sought) bearingOfValue(f *Fact) fit {
	name, isTestID := plainName(f.Name), isTestIDName(f.Name)
	switch {
	case s.Kind == locator.TagTerm && (f.Name == "selector" || f.Callee == "define" || f.Callee == "customElement"):
		return none // It is defined, which is no use of it.
	case name == plainName(s.Attribute) && name != "", s.Kind == locator.TestIDTerm && isTestID:
		return whole
	case f.Kind == facts.Attribute && f.Element != nil && isNative(f.Element.Tag), isTestID && strings.HasPrefix(f.Name, "data-"):
		return none
	case s.Kind == locator.IDTerm && (name == "for" || name == "htmlfor"):
		return none
	case s.Kind == locator.IDTerm && strings.HasSuffix(name, "id") && f.Kind == facts.Attribute:
		return whole
	case s.Kind == locator.ClassTerm && strings.ToLower(f.Value) != f.Value && strings.Contains(f.Value, " "):
		return none // It is a sentence.
	case s.Kind == locator.ClassTerm && len(wordsOf(f.Value)) == 1:
		return remote
	}
	return partial
}

// part is what an element is for, as far as both a locator and markup tell it.
type part uint8

const (
	anyPart part = iota
	control
	heading
	field
	prose
)

// partOfName takes a role, a tag, or the last word of a component's name.
func partOfName(name string) part {
	switch name {
	case "button", "btn", "a", "link", "tab", "menuitem", "option", "trigger", "summary":
		return control
	case "heading", "title", "h1", "h2", "h3", "h4", "h5", "h6":
		return heading
	case "label", "textbox", "combobox", "checkbox", "radio", "switch", "spinbutton", "searchbox", "input", "textarea":
		return field
	case "p", "description":
		return prose
	}
	return anyPart
}

func partOfTerm(t locator.Term) part {
	if !t.IsWords() {
		return anyPart
	}
	return partOfName(cmp.Or(t.Role, t.Tag))
}

// partOf lets a control around an element decide, since that takes all the text inside for its name.
func partOf(e *facts.Element) (nearest part) {
	const mostLevels = 4
	for level := 0; e != nil && level < mostLevels; e, level = e.Parent, level+1 {
		name := strings.ToLower(words.SplitHumps(cmp.Or(e.Role, e.Tag), "-"))
		own := partOfName(name[strings.LastIndexAny(name, "-.")+1:])
		switch {
		case own == control:
			return control
		case own == anyPart && nearest == anyPart && !isNative(e.Tag) && e.Tag != "Trans":
			return anyPart
		}
		nearest = cmp.Or(nearest, own)
	}
	return nearest
}

func isProseName(attribute string) bool {
	return attribute == "placeholder" || volatile.IsProse(attribute)
}
