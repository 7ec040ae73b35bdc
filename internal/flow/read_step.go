package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/schema"
)

func (r *reader) steps(list *jsondoc.Value) []Step {
	var steps []Step
	scopes := 0
	for _, v := range list.Elements() {
		step := r.step(v)
		switch {
		case step.Op == Visit:
			scopes = 0
		case step.Op == Within && !step.Pop:
			scopes++
		case step.Op == Within && scopes == 0:
			r.refuse(v, "there is no scope to pop")
		case step.Op == Within:
			scopes--
		}
		steps = append(steps, step)
	}
	return steps
}

func (r *reader) step(v *jsondoc.Value) Step {
	s := Step{
		Op: v.Get("op").Str(), Path: v.Get("path").Str(), Pop: v.Get("mode").Str() == "pop", Value: spelled(v.Get("value")),
		Options: v.Get("option").Strings(), ExactOption: flag(v, "exact_option", true), State: cmp.Or(v.Get("state").Str(), "visible"),
		Form: r.selector(v.Get("form_selector")), Submitter: r.selector(v.Get("submitter_selector")), Node: v,
	}
	if option := v.Get("option"); option.Is(jsondoc.String) {
		s.Options = []string{option.Text}
	}
	s.Target = Target{Key: v.Get("key").OptionalString(), Locator: r.locator(s.Op, v), Selector: r.selector(v.Get("selector"))}
	if key := v.Get("key"); s.Target.Key != nil {
		// The key's own locators are judged in its map.
		named := &locator.Locator{Strategy: &schema.Strategy{Type: "key", Query: key.Text}}
		r.written = slices.Insert(r.written, 0, Written{Locator: named, Node: key})
	}
	s.Written = r.takeWritten()
	if keys := v.Get("keys"); keys.Is(jsondoc.String) {
		var err error
		if s.Chord, err = parseChord(keys.Text); err != nil {
			r.mistakes = append(r.mistakes, Mistake{At: keys, Span: keys.Span(), Message: err.Error()})
		}
	}
	r.checkWays(&s, v)
	return s
}

// takesAnyElement holds for the ops that may name their element by role, text or label.
func takesAnyElement(op string) bool {
	return slices.Contains([]string{Click, DoubleClick, RightClick, Hover, Press, WaitFor}, op)
}

// checkWays refuses a step that names its element in no way, or in two.
func (r *reader) checkWays(s *Step, v *jsondoc.Value) {
	ways := func(names ...string) (count int) {
		for _, name := range names {
			if v.Get(name) != nil {
				count++
			}
		}
		return count
	}
	switch {
	case s.Op == Within && s.Pop && ways("selector", "key", "locator") > 0:
		r.refuse(v, `a pop takes no "selector", "key" or "locator"`)
	case s.Op == Within && v.Get("mode").Str() == "push" && ways("selector", "key", "locator") != 1:
		r.refuse(v, `a push needs one of "selector", "key" and "locator"`)
	case s.Op == Submit && ways("key", "locator")+min(ways("form_selector", "submitter_selector"), 1) > 1:
		r.refuse(v, `the submit step takes one of "key", "locator", and its two selectors`)
	case !takesAnyElement(s.Op):
	case s.Op != Press && ways("key", "locator", "role", "text", "label", "selector") == 0:
		r.refuse(v, "the "+s.Op+` step needs "key", "locator", "role", "text", "label" or "selector"`)
	case ways("key", "locator", "label")+min(ways("role", "text"), 1) > 1 || ways("name", "text") > 1 || ways("name") > ways("role"):
		r.refuse(v, "the "+s.Op+` step takes one of "key", "locator", "text", "label", and "role" with its "name"`)
	}
}

// spelled returns a value as JavaScript's String does, so that 1.50 is typed as 1.5.
func spelled(v *jsondoc.Value) string {
	number := v.OptionalNumber()
	switch {
	case v == nil:
		return ""
	case number == nil:
		return v.Text
	case *number == 0:
		return "0"
	}
	if size := max(*number, -*number); size >= 1e-6 && size < 1e21 {
		return strconv.FormatFloat(*number, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(*number, 'e', -1, 64), "e-0", "e-", 1)
}
