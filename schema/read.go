package schema

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
)

const (
	maxKeys       = 200_000
	maxStrategies = 1_000_000
	// maxListed bounds the strategies and the tags of one key, which rules compare with each other.
	maxListed = 10_000
)

// LoadMap reads the selector map in a file, as ParseMap does.
func LoadMap(path string) (*Map, error) {
	data, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseMap(path, data)
}

// ParseMap reads a selector map in UTF-8 or UTF-16; name is for errors. It
// fails on what is not a JSON object or is past a limit. A strategy that cannot
// be run does not fail the map: it has its Err set.
func ParseMap(name string, data []byte) (*Map, error) {
	doc, err := jsondoc.ParseStrict(name, data)
	if err != nil {
		return nil, err
	}
	if doc.Root.Kind != jsondoc.Object {
		return nil, doc.ErrorAt(doc.Root.Span(), "a selector map must be an object from keys to definitions", "")
	}
	return MapOf(doc)
}

// MapOf returns as much of a map as a parsed file holds, and fails only past a
// limit. It serves the dgx-lint command, which alone can make its argument.
func MapOf(doc *jsondoc.Document) (*Map, error) {
	var definitions []*Definition
	strategies := 0
	for member := range doc.Root.Members() {
		if member.Name == "$schema" {
			continue
		}
		limit := ""
		switch strategies += len(member.Get("tries").Elements()); {
		case len(definitions) == maxKeys:
			limit = "200,000 keys in a map"
		case hasLongList(member):
			limit = "10,000 strategies or tags in a key"
		case strategies > maxStrategies:
			limit = "1,000,000 strategies in a map"
		}
		if limit != "" {
			return nil, &source.LimitError{Name: doc.File.Name, Limit: limit}
		}
		definitions = append(definitions, readDefinition(doc.File, member))
	}
	return NewMap(definitions...), nil
}

func hasLongList(v *jsondoc.Value) bool {
	return len(v.Elements()) > maxListed || slices.ContainsFunc(v.Items, hasLongList)
}

func readDefinition(file *source.File, v *jsondoc.Value) *Definition {
	tries := v.Get("tries").Elements()
	d := &Definition{
		Key:            v.Name,
		Description:    v.Get("description").Str(),
		ScopeKey:       v.Get("scopeKey").OptionalString(),
		Tags:           v.Get("tags").Strings(),
		StabilityScore: v.Get("stabilityScore").OptionalNumber(),
		Expect:         v.Get("expect").Str(),
		Tries:          make([]Strategy, len(tries)),
		place:          place{file, v.NameSpan().Start},
	}
	for i, try := range tries {
		s := &d.Tries[i]
		s.place = place{file, try.Span().Start}
		s.Err = s.read(try)
		s.StabilityScore = try.Get("stabilityScore").OptionalNumber()
		unique := try.Get("uniqueInScope").OptionalBool()
		s.Many = slices.Contains(try.Get("tags").Strings(), "multiple") || unique != nil && !*unique
	}
	for param := range v.Get("params").Members() {
		if d.Params == nil {
			d.Params = map[string]string{}
		}
		d.Params[param.Name] = param.Text
	}
	return d
}

func (s *Strategy) read(v *jsondoc.Value) error {
	if v.Kind != jsondoc.Object {
		return errors.New("a strategy must be an object")
	}
	if !v.Get("type").Is(jsondoc.String) {
		return errors.New(`a strategy needs a string in "type"`)
	}
	s.Type = v.Get("type").Text
	usual, _ := spelling.Of(s.Type)
	if usual == "" {
		return fmt.Errorf("%q is not a type of strategy", s.Type)
	}
	query := spelling.Query(v)
	if !query.Is(jsondoc.String) {
		return fmt.Errorf("the %s strategy needs a string in %q", s.Type, usual)
	}
	s.Query = query.Text
	s.IsSelector = s.Type == Playwright && query.Name != usual
	if err := readFields(v, s.textFields(), (*jsondoc.Value).OptionalString, "a string"); err != nil {
		return err
	}
	return readFields(v, s.flagFields(), (*jsondoc.Value).OptionalBool, "true or false")
}

func readFields[T any](v *jsondoc.Value, fields []field[T], read func(*jsondoc.Value) *T, want string) error {
	for _, f := range fields {
		member := v.Get(f.name)
		if *f.value = read(member); member != nil && *f.value == nil {
			return fmt.Errorf("%q must be %s", f.name, want)
		}
	}
	return nil
}
