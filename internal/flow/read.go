package flow

import (
	"cmp"
	"slices"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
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
	f.Timeout = timeoutOf(root)
	f.HoldsSubmissions, f.SkipsLogin = flag(root, "prevent_submit_default", false), !flag(root, "login", true)
	if capture := root.Get("capture"); capture != nil {
		f.Capture = r.capture(capture)
	}
	return f, r.sorted()
}

func (r *reader) capture(v *jsondoc.Value) *Capture {
	c := &Capture{
		Type: v.Get("type").Str(), Form: r.selector(v.Get("form_selector")), Selector: r.selector(v.Get("selector")),
		Trim: flag(v, "trim", true), Awaited: cmp.Or(v.Get("wait_for_text"), v.Get("wait_for_contains")).Str(), Timeout: timeoutOf(v), Node: v,
	}
	c.Written = r.takeWritten()
	return c
}

func flag(v *jsondoc.Value, name string, fallback bool) bool {
	return *cmp.Or(v.Get(name).OptionalBool(), &fallback)
}

func timeoutOf(v *jsondoc.Value) time.Duration {
	return time.Duration(*cmp.Or(v.Get("timeout_ms").OptionalNumber(), new(0.0))) * time.Millisecond
}

// ReadSteps returns the steps of a configured page or login; its error names the first mistake.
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
