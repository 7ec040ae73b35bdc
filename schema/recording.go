package schema

import (
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
)

// Recording is the steps that a record-and-replay tool saved.
type Recording struct {
	// Steps are in the order of the file; a step's key is its index.
	Steps []*Step
	// Shipped is set if the file has the spelling of the recorder that ships, such as "visibleText" for "text".
	Shipped bool
}

// Step is one recorded action.
type Step struct {
	Event string
	// Bundle is nil for a step that acts on no element, such as opening a page.
	Bundle *Bundle

	place
}

// Bundle is what was recorded of one element. A field that was not recorded is empty.
type Bundle struct {
	// Tag is in lower case.
	Tag, ID, Name, Placeholder string
	// Aria is the aria-label, or else the aria-labelledby.
	Aria string
	// DataAttrs has the data-* attributes without that prefix.
	DataAttrs map[string]string
	// DataNames has the keys of DataAttrs in the order of the file.
	DataNames []string
	Text      string
	// Value is what a field held, which may be a password.
	Value   string
	Classes []string
	// XPath is absolute within the innermost document or shadow root.
	XPath    string
	PageURL  string
	Bounding *Box
	// IframeChain has each frame's index among its parent's frames, from the top.
	IframeChain []int
	// Frames is set, beside IframeChain, where the recorder also named each frame.
	Frames []Frame
	// ShadowHosts has each host's XPath within the tree that holds it, from the outside in.
	ShadowHosts []string
	// InClosedShadow is set if the last of those hosts has a closed root.
	InClosedShadow bool

	raw string
}

// Frame has the id and the name attribute of an iframe. Either may be "".
type Frame struct{ ID, Name string }

// Box is a rectangle in the viewport of the element's frame, in CSS pixels.
type Box struct{ X, Y, Width, Height float64 }

// JSON returns the bundle as its file spells it, with the fields that dgx-lint does not know.
func (b *Bundle) JSON() []byte { return []byte(b.raw) }

// LoadRecording reads the recording in a file, as ParseRecording does.
func LoadRecording(path string) (*Recording, error) {
	data, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseRecording(path, data)
}

// ParseRecording reads an object with "recorded_steps", or a bare array of
// steps or of bundles, in UTF-8 or UTF-16; name is for errors.
func ParseRecording(name string, data []byte) (*Recording, error) {
	doc, err := jsondoc.ParseStrict(name, data)
	if err != nil {
		return nil, err
	}
	// A frame index of the wrong type, read as none, would resolve in the wrong document.
	if problems := validate.Check(JSONSchema("recording"), doc.Root); len(problems) > 0 {
		return nil, doc.ErrorAt(problems[0].Span, problems[0].Message, problems[0].Help)
	}
	return RecordingOf(doc)
}

// RecordingOf is MapOf for a recording that fits its schema.
func RecordingOf(doc *jsondoc.Document) (*Recording, error) {
	steps := spelling.Steps(doc.Root).Elements()
	if len(steps) > maxKeys {
		return nil, &source.LimitError{Name: doc.File.Name, Limit: "200,000 steps in a recording"}
	}
	r := &Recording{Steps: make([]*Step, len(steps)), Shipped: spelling.IsShipped(steps)}
	for i, step := range steps {
		r.Steps[i] = &Step{Event: step.Get("event").Str(), place: place{doc.File, step.Span().Start}}
		if bundle := spelling.Bundle(step); bundle != nil {
			r.Steps[i].Bundle = readBundle(bundle, doc.Raw(bundle))
		}
	}
	return r, nil
}
