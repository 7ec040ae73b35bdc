package validate

import (
	"encoding/binary"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// dictionary is a schema, such as that of a map, whose root takes any number of like members.
//
// A large map has few shapes of definition, and the validator is slow. So of
// the members that the schema cannot tell apart, only the first is validated.
type dictionary struct {
	member *jsonschema.Schema
	// literals has the strings that some "enum" or "const" names.
	literals map[string]bool
}

// dictionaryOf returns nil for other schemas, and for one that looks further into strings than for literals and emptiness.
func dictionaryOf(c *compiled) *dictionary {
	member, ok := c.validator.AdditionalProperties.(*jsonschema.Schema)
	d := &dictionary{member, map[string]bool{"": true}}
	if !ok || c.validator.Required != nil || !d.learn(c.root) {
		return nil
	}
	return d
}

func (d *dictionary) learn(v *jsondoc.Value) bool {
	switch v.Name {
	case "pattern", "patternProperties", "format", "maxLength", "uniqueItems":
		return false
	case "minLength":
		return v.Text == "1"
	}
	if v.Name == "const" || v.Parent != nil && v.Parent.Name == "enum" {
		d.literals[v.Text] = true
		return v.Items == nil
	}
	for _, item := range v.Items {
		if !d.learn(item) {
			return false
		}
	}
	return true
}

// appendShape appends all of a value that the schema can see.
func (d *dictionary) appendShape(shape []byte, v *jsondoc.Value) []byte {
	appendText := func(text string) { shape = append(binary.AppendUvarint(shape, uint64(len(text))), text...) }
	shape = binary.AppendUvarint(append(shape, byte(v.Kind)), uint64(len(v.Items)))
	if v.Kind != jsondoc.String || d.literals[v.Text] {
		appendText(v.Text)
	} else {
		appendText("\x00any")
	}
	for _, item := range v.Items {
		appendText(item.Name)
		shape = d.appendShape(shape, item)
	}
	return shape
}

// maxProblems bounds the memory for a file that is all mistakes.
const maxProblems = 100_000

func (c *compiled) checkDictionary(root *jsondoc.Value) (problems []Problem) {
	declared, sound := map[string]any{}, map[string]bool{}
	var shape []byte
	for member := range root.Members() {
		if len(problems) >= maxProblems {
			break
		}
		if c.validator.Properties[member.Name] != nil {
			declared[member.Name] = member.Plain()
			continue
		}
		shape = c.dictionary.appendShape(shape[:0], member)
		if !sound[string(shape)] {
			before := len(problems)
			problems = c.checkValue(c.dictionary.member, member, problems)
			if len(problems) == before {
				sound[string(shape)] = true
			}
		}
	}
	return c.check(c.validator, root, declared, problems)
}
