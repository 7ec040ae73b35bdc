// Package schema holds the JSON Schemas of dgx-lint's files, and reads those
// files into typed values that remember their positions.
package schema

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Map is a selector map.
type Map struct {
	// Definitions are in the order of the file, one for each key.
	Definitions []*Definition

	index map[string]int
}

// NewMap returns a map of definitions that no file holds.
func NewMap(definitions ...*Definition) *Map {
	m := &Map{Definitions: definitions, index: make(map[string]int, len(definitions))}
	for i, d := range definitions {
		m.index[d.Key] = i
	}
	return m
}

// Lookup returns the definition of a key, or nil.
func (m *Map) Lookup(key string) *Definition {
	if i, known := m.index[key]; known && i < len(m.Definitions) && m.Definitions[i].Key == key {
		return m.Definitions[i]
	}
	if len(m.index) == len(m.Definitions) {
		return nil
	}
	// The map is a literal, or its owner has changed the list.
	for _, d := range slices.Backward(m.Definitions) {
		if d.Key == key {
			return d
		}
	}
	return nil
}

// Keys returns the keys in the order of the file.
func (m *Map) Keys() []string {
	keys := make([]string, len(m.Definitions))
	for i, d := range m.Definitions {
		keys[i] = d.Key
	}
	return keys
}

// Definition says how to find the element of one key.
type Definition struct {
	Key         string
	Description string
	// ScopeKey names the key whose element is the root of this one; nil for the whole page.
	ScopeKey       *string
	Tags           []string
	StabilityScore *float64
	Tries          []Strategy
	// Params has sample values for {name} in the strings of Tries.
	Params map[string]string
	// Expect says what the key is for: "one", "first", "many", "either", "optional" or "absent". "" is "one".
	Expect string

	place
}

// The types of strategy.
const (
	Role     = "role"
	Text     = "text"
	Label    = "label"
	DataAttr = "dataAttr"
	TestID   = "testId"
	ID       = "id"
	Name     = "name"
	CSS      = "css"
	XPath    = "xpath"
	// Playwright is a locator in Playwright's own language.
	Playwright = "playwright"
)

// Strategy is one way to find an element, the same for both spellings of its
// fields. A nil field is one that the file leaves out.
type Strategy struct {
	Type string
	// Query is the required field: the role, text, label, test id, id, name,
	// selector or expression, or the attribute's name in a dataAttr.
	Query string
	// Name, Label and Text narrow a role.
	Name, Label, Text *string
	// Value is the value that a dataAttr asks for.
	Value *string
	// Attribute is the attribute that holds a testId, in place of data-testid.
	Attribute *string
	// IsSelector is set if the Query of a playwright strategy is a selector string, and not an expression.
	IsSelector bool

	Exact, CaseSensitive, NormalizeWhitespace *bool

	// Err says why the strategy cannot be run, such as an unknown type or a missing field.
	Err error
	// Many is set if the strategy is meant to match several elements: it has the tag "multiple", or "uniqueInScope" is false.
	Many bool
	// StabilityScore is the score that the strategy states.
	StabilityScore *float64

	place
}

// place is where a value stands in its file.
type place struct {
	file   *source.File
	offset int
}

// Position returns the line and the column in code points, both from 1, at
// which the value starts in its file. Both are 0 for a value that no file holds.
func (p place) Position() (line, column int) {
	if p.file == nil {
		return 0, 0
	}
	at := p.file.Position(p.offset)
	return at.Line, at.Column
}
