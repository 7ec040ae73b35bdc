package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Mistake is what makes a flow invalid.
type Mistake struct {
	At            *jsondoc.Value
	Span          source.Span
	Message, Help string
	// Misfit is set where the file does not fit the schema, and InLocator where a locator is invalid.
	Misfit    *validate.Problem
	InLocator bool
}

// Is reports whether a JSON file is a flow.
func Is(root *jsondoc.Value) bool {
	if path := root.Get("initial_path"); path != nil && path.Get("tries") == nil {
		return true
	}
	steps := root.Get("steps").Elements()
	return len(steps) > 0 && slices.Contains([]string{Visit, Within, FillIn, ClickButton}, steps[0].Get("op").Str())
}

// Read returns as much of a flow as a JSON file holds, and its mistakes in the order of the file. One with mistakes cannot run.
func Read(doc *jsondoc.Document) (*Flow, []Mistake) {
	r := reader{doc: doc}
	r.checkSchema(doc.Root, doc.Root)
	root := doc.Root
	f := &Flow{BaseURL: root.Get("base_url").Str(), InitialPath: root.Get("initial_path").Str(), Map: root.Get("map").Str(), Steps: r.steps(root.Get("steps"))}
	if capture := root.Get("capture"); capture != nil {
		f.Capture = &Capture{Form: r.selector(capture.Get("form_selector")), IsSubmit: capture.Get("type").Str() == "submit_result", Node: capture}
		f.Capture.Written = r.takeWritten()
	}
	return f, r.sorted()
}

// ReadSteps returns the steps of a configured page; its error names the first mistake.
func ReadSteps(doc *jsondoc.Document, page *jsondoc.Value) ([]Step, error) {
	if page.Get("steps") == nil {
		return nil, nil
	}
	r := reader{doc: doc}
	r.checkSchema(page, page.Get("steps"))
	steps := r.steps(page.Get("steps"))
	if len(r.mistakes) > 0 {
		first := r.sorted()[0]
		return nil, doc.ErrorAt(first.Span, first.Message, first.Help)
	}
	return steps, nil
}

// Refusal returns the error with which a flow that has this mistake is refused: an *Error if it is in a step or the capture.
func (m Mistake) Refusal(doc *jsondoc.Document) error {
	err := doc.ErrorAt(m.Span, m.Message, m.Help)
	steps := doc.Root.Get("steps")
	for at := m.At; at != nil && steps.Is(jsondoc.Array); at = at.Parent {
		if at.Parent == steps {
			return &Error{Code: InvalidStep, Step: int(at.Index), Message: err.Error()}
		}
		if at == doc.Root.Get("capture") {
			return &Error{Code: InvalidStep, Step: len(steps.Items), Message: err.Error()}
		}
	}
	return err
}

type reader struct {
	doc      *jsondoc.Document
	mistakes []Mistake
	// written has the locators of the step that is being read.
	written []Written
}

// checkSchema validates value as a flow, and keeps the problems that lie in part.
func (r *reader) checkSchema(value, part *jsondoc.Value) {
	for _, p := range validate.Check(schema.JSONSchema("flow"), value) {
		if part == value || part.Span().Contains(p.Span.Start) {
			r.mistakes = append(r.mistakes, Mistake{At: p.Value, Span: p.Span, Message: p.Message, Help: p.Help, Misfit: &p})
		}
	}
}

func (r *reader) sorted() []Mistake {
	slices.SortStableFunc(r.mistakes, func(a, b Mistake) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return r.mistakes
}

func (r *reader) refuse(at *jsondoc.Value, message string) {
	r.mistakes = append(r.mistakes, Mistake{At: at, Span: at.NameSpan(), Message: message})
}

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
		Options: v.Get("option").Strings(), ExactOption: *cmp.Or(v.Get("exact_option").OptionalBool(), new(true)),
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
	ways := func(names ...string) (count int) {
		for _, name := range names {
			if v.Get(name) != nil {
				count++
			}
		}
		return count
	}
	switch {
	case s.Op == Within && s.Pop && ways("selector", "key") > 0:
		r.refuse(v, `a pop takes no "selector" or "key"`)
	case s.Op == Within && v.Get("mode").Str() == "push" && ways("selector", "key") != 1:
		r.refuse(v, `a push needs either "selector" or "key"`)
	case s.Op == Click && ways("key", "role", "text", "label", "selector") == 0:
		r.refuse(v, `the click step needs "key", "role", "text", "label" or "selector"`)
	case s.Op == Click && (ways("key", "label")+min(ways("role", "text"), 1) > 1 || ways("name", "text") > 1 || ways("name") > ways("role")):
		r.refuse(v, `the click step takes one of "key", "text", "label", and "role" with its "name"`)
	}
	return s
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
