package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
)

// Recording is the steps that a record-and-replay tool saved.
type Recording struct {
	// Steps are in the order of the file; a step's key is its index.
	Steps []*Step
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
	Text      string
	Classes   []string
	// XPath is absolute within the innermost document or shadow root.
	XPath    string
	PageURL  string
	Bounding *Box
	// IframeChain has each frame's index among its parent's frames, from the top.
	IframeChain []int
	// ShadowHosts has each host's XPath within the tree that holds it, from the outside in.
	ShadowHosts []string

	raw string
}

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
	doc, err := jsondoc.Parse(source.Decode(name, data))
	if err != nil {
		return nil, err
	}
	if err := doc.Err(); err != nil {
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
	r := &Recording{Steps: make([]*Step, len(steps))}
	for i, step := range steps {
		r.Steps[i] = &Step{Event: step.Get("event").Str(), place: place{doc.File, step.Span().Start}}
		if bundle := spelling.Bundle(step); bundle != nil {
			r.Steps[i].Bundle = readBundle(bundle, doc.Raw(bundle))
		}
	}
	return r, nil
}

func readBundle(v *jsondoc.Value, raw string) *Bundle {
	b := &Bundle{
		Tag: strings.ToLower(v.Get("tag").Str()), ID: v.Get("id").Str(), Name: v.Get("name").Str(),
		Placeholder: v.Get("placeholder").Str(), Aria: v.Get("aria").Str(), DataAttrs: readDataAttrs(v.Get("dataAttrs")),
		Text: v.Get("text").Str(), Classes: v.Get("classes").Strings(), XPath: v.Get("xpath").Str(),
		PageURL: v.Get("pageUrl").Str(), ShadowHosts: v.Get("shadowHosts").Strings(), raw: raw,
	}
	if len(b.Classes) == 0 {
		b.Classes = strings.Fields(v.Get("css").Str())
	}
	for _, index := range v.Get("iframeChain").Elements() {
		b.IframeChain = append(b.IframeChain, int(min(number(index), maxKeys)))
	}
	if box := v.Get("bounding"); box.Is(jsondoc.Object) {
		b.Bounding = &Box{number(box.Get("x")), number(box.Get("y")), number(box.Get("width")), number(box.Get("height"))}
	}
	return b
}

func readDataAttrs(v *jsondoc.Value) map[string]string {
	written := map[string]string{}
	for member := range v.Members() {
		if member.Kind != jsondoc.Null {
			written[member.Name] = member.Text
		}
	}
	attributes := make(map[string]string, len(written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		attributes[strings.ToLower(strings.TrimPrefix(name, "data-"))] = written[name]
	}
	return attributes
}

func number(v *jsondoc.Value) float64 {
	if n := v.OptionalNumber(); n != nil {
		return *n
	}
	return 0
}
