package validate

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// compiled is a schema in two forms: one that validates, and its text, which messages quote.
type compiled struct {
	validator *jsonschema.Schema
	root      *jsondoc.Value
	// dictionary may be nil.
	dictionary *dictionary
}

var cache struct {
	sync.Mutex
	byText map[string]*compiled
}

// compile panics on a bad schema, since schemas are part of the program.
func compile(text string) *compiled {
	cache.Lock()
	defer cache.Unlock()
	if c := cache.byText[text]; c != nil {
		return c
	}
	const url = "dgx:///schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(url string) (io.ReadCloser, error) { return nil, fmt.Errorf("%s is not embedded", url) }
	if err := compiler.AddResource(url, strings.NewReader(text)); err != nil {
		panic(err)
	}
	doc, err := jsondoc.Parse(source.Decode(url, []byte(text)))
	if err != nil {
		panic(err)
	}
	c := &compiled{validator: compiler.MustCompile(url), root: doc.Root}
	c.dictionary = dictionaryOf(c)
	installSwitches(c.validator, map[*jsonschema.Schema]bool{})
	if cache.byText == nil {
		cache.byText = map[string]*compiled{}
	}
	cache.byText[text] = c
	return c
}

// memberSwitch picks a subschema by one member's value. It stands in for an
// allOf of if-then pairs, which the validator would try one by one, at seven
// times the cost for a map.
type memberSwitch struct {
	member string
	cases  map[string]*jsonschema.Schema
}

func (s memberSwitch) Validate(ctx jsonschema.ValidationContext, instance any) error {
	object, _ := instance.(map[string]any)
	value, _ := object[s.member].(string)
	if chosen := s.cases[value]; chosen != nil {
		return ctx.Validate(chosen, "allOf", instance, "")
	}
	return nil
}

// switchOf recognises [{"if": {"properties": {M: {"const": C}}, "required": [M]}, "then": S}, ...].
func switchOf(allOf []*jsonschema.Schema) (s memberSwitch, ok bool) {
	s.cases = map[string]*jsonschema.Schema{}
	for _, pair := range allOf {
		if pair.If == nil || pair.Then == nil || pair.Else != nil || len(pair.If.Required) != 1 || len(pair.If.Properties) != 1 {
			return s, false
		}
		member := pair.If.Required[0]
		test := pair.If.Properties[member]
		if test == nil || len(test.Constant) == 0 || s.member != "" && s.member != member {
			return s, false
		}
		value, isString := test.Constant[0].(string)
		if !isString || s.cases[value] != nil {
			return s, false
		}
		s.member, s.cases[value] = member, pair.Then
	}
	return s, len(allOf) > 0
}

func installSwitches(s *jsonschema.Schema, seen map[*jsonschema.Schema]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
	items, _ := s.Items.(*jsonschema.Schema)
	inner := append([]*jsonschema.Schema{s.Ref, s.Then, s.Else, additional, items}, s.AllOf...)
	for _, property := range s.Properties {
		inner = append(inner, property)
	}
	for _, next := range inner {
		installSwitches(next, seen)
	}
	if choice, ok := switchOf(s.AllOf); ok {
		s.AllOf, s.Extensions = nil, map[string]jsonschema.ExtSchema{"switch": choice}
	}
}
