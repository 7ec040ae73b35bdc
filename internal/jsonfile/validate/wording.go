package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// failure is a value that breaks one keyword of a schema.
type failure struct {
	// rule is the keyword's member in the schema's text.
	rule, value *jsondoc.Value
	// fallback is the validator's own message.
	fallback string
}

func (f failure) problems() []Problem {
	switch f.rule.Name {
	case "additionalProperties":
		return f.unknownMembers()
	case "required":
		var problems []Problem
		for _, name := range f.rule.Strings() {
			if f.value.Get(name) == nil {
				problems = append(problems, f.missing(name))
			}
		}
		return problems
	case "oneOf", "anyOf":
		if names := alternatives(f.rule); names != nil {
			return []Problem{f.choice(names)}
		}
	case "enum":
		return []Problem{f.notListed()}
	}
	span := f.value.Span()
	if len(f.value.Items) > 0 {
		span = f.value.NameSpan()
	}
	return []Problem{{Value: f.value, Span: span, Message: f.sentence()}}
}

func (f failure) sentence() string {
	subject, limit := f.subject(), f.rule.Text
	switch f.rule.Name {
	case "type":
		return fmt.Sprintf("%s must be %s, not %s", subject, wantedTypes(f.rule), found(f.value))
	case "const":
		return fmt.Sprintf("%s must be %s, not %s", subject, literal(f.rule), literal(f.value))
	case "minimum", "maximum":
		low, high := f.rule.Parent.Get("minimum"), f.rule.Parent.Get("maximum")
		if low != nil && high != nil {
			return fmt.Sprintf("%s must be from %s to %s, not %s", subject, low.Text, high.Text, literal(f.value))
		}
		if low != nil {
			return fmt.Sprintf("%s must be %s or more, not %s", subject, limit, literal(f.value))
		}
		return fmt.Sprintf("%s must be %s or less, not %s", subject, limit, literal(f.value))
	case "exclusiveMinimum":
		return fmt.Sprintf("%s must be above %s, not %s", subject, limit, literal(f.value))
	case "minItems", "minLength", "minProperties":
		if limit == "1" {
			return subject + " must not be empty"
		}
	case "maxItems":
		return fmt.Sprintf("%s is over the limit of %s items", subject, limit)
	case "uniqueItems":
		return subject + " must not list an item twice"
	}
	return cmp.Or(f.rule.Parent.Get("errorMessage").Str(), subject+" is not valid: "+f.fallback)
}

func (f failure) subject() string {
	v := f.value
	switch title := f.rule.Parent.Get("title").Str(); {
	case title != "":
		return "the " + title
	case v.Parent == nil:
		return "the file"
	case v.Parent.Kind == jsondoc.Object:
		return words.Quote(v.Name)
	case v.Parent.Name != "":
		return "each item of " + words.Quote(v.Parent.Name)
	}
	return "each item"
}

// members returns the names that the failing schema allows, and the members of the value that it does not.
func (f failure) members() (known []string, unknown []*jsondoc.Value) {
	properties := f.rule.Parent.Get("properties")
	for property := range properties.Members() {
		known = append(known, property.Name)
	}
	for member := range f.value.Members() {
		if properties.Get(member.Name) == nil {
			unknown = append(unknown, member)
		}
	}
	return known, unknown
}

func (f failure) unknownMembers() []Problem {
	known, unknown := f.members()
	problems := make([]Problem, len(unknown))
	for i, member := range unknown {
		p := Problem{Value: member, Span: member.NameSpan(), Unknown: true}
		p.Message = fmt.Sprintf("%s has no field %s", f.subject(), words.Quote(member.Name))
		if meant := meantField(member.Name, known); meant != "" && f.value.Get(meant) == nil {
			p.Meant, p.Help = meant, guess.Ask(meant)
		} else {
			p.Help = "its fields are " + words.List(known, "and")
		}
		problems[i] = p
	}
	return problems
}

// meantField also takes the start of a name for the whole, as "scope" for "scopeKey".
func meantField(name string, known []string) string {
	if meant := guess.Closest(name, known); meant != "" || len(name) < 4 {
		return meant
	}
	if i := slices.IndexFunc(known, func(k string) bool { return strings.HasPrefix(k, name) }); i >= 0 {
		return known[i]
	}
	return ""
}

// missing reports the lack of a member, at its misspelling if there is one.
func (f failure) missing(names ...string) Problem {
	p := Problem{Value: f.value, Span: f.value.NameSpan(), Message: fmt.Sprintf("%s needs %s", f.subject(), quotedList(names, "or"))}
	_, unknown := f.members()
	for _, member := range unknown {
		if meant := guess.Closest(member.Name, names); meant != "" {
			p.Value, p.Span, p.Meant, p.Help = member, member.NameSpan(), meant, guess.Ask(meant)
			p.Message += ", but has " + words.Quote(member.Name)
			break
		}
	}
	return p
}

// alternatives returns a and b for [{"required": [a]}, {"required": [b]}], and nil for any other list.
func alternatives(branches *jsondoc.Value) []string {
	var names []string
	for _, branch := range branches.Elements() {
		required := branch.Get("required").Strings()
		if len(branch.Items) != 1 || len(required) != 1 {
			return nil
		}
		names = append(names, required[0])
	}
	return names
}

func (f failure) choice(names []string) Problem {
	present := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return f.value.Get(name) == nil })
	if len(present) == 0 {
		return f.missing(names...)
	}
	last := f.value.Get(present[len(present)-1])
	return Problem{Value: last, Span: last.NameSpan(), Message: fmt.Sprintf("%s takes only one of %s", f.subject(), quotedList(present, "and"))}
}

func (f failure) notListed() Problem {
	allowed := make([]string, len(f.rule.Items))
	for i, item := range f.rule.Items {
		allowed[i] = literal(item)
	}
	meant := guess.Closest(f.value.Str(), f.rule.Strings())
	return Problem{
		Value: f.value, Span: f.value.Span(), Meant: meant, Help: guess.Ask(meant),
		Message: fmt.Sprintf("%s must be %s, not %s", f.subject(), words.List(allowed, "or"), literal(f.value)),
	}
}

func quotedList(names []string, conjunction string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return words.List(quoted, conjunction)
}

func wantedTypes(rule *jsondoc.Value) string {
	names := rule.Strings()
	if names == nil {
		names = []string{rule.Text}
	}
	for i, name := range names {
		switch name {
		case "boolean":
			names[i] = "true or false"
		case "integer":
			names[i] = "a whole number"
		case "array", "object":
			names[i] = "an " + name
		case "string", "number":
			names[i] = "a " + name
		}
	}
	return words.List(names, "or")
}

func found(v *jsondoc.Value) string {
	switch v.Kind {
	case jsondoc.String:
		return "the string " + literal(v)
	case jsondoc.Number:
		return "the number " + literal(v)
	}
	return literal(v)
}

func literal(v *jsondoc.Value) string {
	switch v.Kind {
	case jsondoc.String:
		return words.Quote(v.Text)
	case jsondoc.Array:
		return "an array"
	case jsondoc.Object:
		return "an object"
	}
	return words.Shorten(v.Text, 40)
}
