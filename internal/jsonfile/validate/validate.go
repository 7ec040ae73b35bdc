// Package validate checks JSON against a JSON Schema, and words each mistake
// as one plain sentence at its place.
//
// The sentences come from the schema itself (draft-07). A "title" names an
// object ("the css strategy needs..."), and an "errorMessage" replaces the
// wording for "pattern", "not" and any other keyword that has none here.
package validate

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// Problem is one mistake.
type Problem struct {
	Value         *jsondoc.Value
	Span          source.Span
	Message, Help string
	// Unknown marks a member that the schema lacks, which readers can pass over.
	Unknown bool
	// Meant is a guess at the string in Span, or "".
	Meant string
}

// Check returns the mistakes of a value, in the order of the file.
func Check(schemaText string, root *jsondoc.Value) []Problem {
	var problems []Problem
	if c := compile(schemaText); c.dictionary != nil && root.Kind == jsondoc.Object {
		problems = c.checkDictionary(root)
	} else {
		problems = c.checkValue(c.validator, root, nil)
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), compareBool(a.Unknown, b.Unknown), cmp.Compare(a.Message, b.Message))
	})
	// A misspelt required member is one mistake, not a missing member and an unknown one.
	var kept []Problem
	for _, p := range problems {
		if n := len(kept); n == 0 || kept[n-1].Span != p.Span || !p.Unknown && kept[n-1].Message != p.Message {
			kept = append(kept, p)
		}
	}
	return kept
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// maxValues bounds the memory of the validator, which takes a kilobyte for each mistake and cannot be stopped.
const maxValues = 500_000

// checkValue appends the mistakes of a value.
func (c *compiled) checkValue(s *jsonschema.Schema, v *jsondoc.Value, problems []Problem) []Problem {
	if countValues(v) > maxValues {
		return append(problems, Problem{Value: v, Span: v.NameSpan(), Message: "this is over the limit of 500,000 values"})
	}
	return c.check(s, v, v.Plain(), problems)
}

func countValues(v *jsondoc.Value) int {
	n := 1
	for _, item := range v.Items {
		n += countValues(item)
	}
	return n
}

// check is checkValue for the part of a value that is given as an instance.
func (c *compiled) check(s *jsonschema.Schema, v *jsondoc.Value, instance any, problems []Problem) []Problem {
	if failure, failed := errors.AsType[*jsonschema.ValidationError](s.Validate(instance)); failed {
		return c.explain(failure, v, problems)
	}
	return problems
}

func (c *compiled) explain(e *jsonschema.ValidationError, root *jsondoc.Value, problems []Problem) []Problem {
	_, location, _ := strings.Cut(e.AbsoluteKeywordLocation, "#")
	rule := follow(c.root, location)
	isChoice := rule.Is(jsondoc.Array) && (rule.Name == "oneOf" || rule.Name == "anyOf")
	if len(e.Causes) == 0 || isChoice {
		f := failure{rule: rule, value: follow(root, e.InstanceLocation), fallback: e.Message}
		return append(problems, f.problems()...)
	}
	for _, cause := range e.Causes {
		problems = c.explain(cause, root, problems)
	}
	return problems
}

// follow walks a percent-encoded JSON pointer, as far as it leads.
func follow(v *jsondoc.Value, pointer string) *jsondoc.Value {
	for _, token := range strings.Split(pointer, "/")[1:] {
		if plain, err := url.PathUnescape(token); err == nil {
			token = plain
		}
		next := v.Step(token)
		if next == nil {
			break
		}
		v = next
	}
	return v
}
