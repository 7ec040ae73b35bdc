package jsonsite

import (
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Flow reads a flow: a key for each step in order, and one more for its capture. The flow is nil if it cannot run.
func Flow(doc *jsondoc.Document) (*site.File, *flow.Flow) {
	file := &site.File{Text: doc.File, Kind: site.Flow, Keys: keyset.New(nil), Broken: doc.Fatal() != nil}
	file.Advice = map[string]string{"multiple-matches": `add a "selector", or put the step inside a within`, "costly-strategy": "simplify it"}
	if file.Broken {
		file.Problems = func() []site.Problem { return problemsOf(doc, nil, noKey) }
		return file, nil
	}
	read, mistakes := flow.Read(doc)
	file.Problems = func() []site.Problem { return flowProblems(doc, mistakes) }
	var keys []*keyset.Key
	add := func(name, title string, node *jsondoc.Value, written []flow.Written) {
		keys = append(keys, keyset.NewKey(name, keyset.Expect{}, locatorsOf(written)...))
		file.Sites = append(file.Sites, &step{Fixed: site.Fixed{Name: title, At: Place(node, node.Span())}, doc: doc, written: written})
	}
	for i, s := range read.Steps {
		add(strconv.Itoa(i), "step "+strconv.Itoa(i), s.Node, s.Written)
	}
	if capture := read.Capture; capture != nil {
		add("capture", words.Quote("capture"), capture.Node, capture.Written)
	}
	file.Keys = keyset.New(keys)
	if len(mistakes) > 0 {
		return file, nil
	}
	return file, read
}

// flowProblems leaves out the invalid locators, which the rules find for themselves.
func flowProblems(doc *jsondoc.Document, mistakes []flow.Mistake) []site.Problem {
	var misfits []validate.Problem
	var refusals []site.Problem
	for _, m := range mistakes {
		switch {
		case m.Misfit != nil:
			misfits = append(misfits, *m.Misfit)
		case !m.InLocator:
			refusals = append(refusals, site.Problem{Rule: "schema", At: Place(m.At, m.Span), Message: m.Message, Help: m.Help})
		}
	}
	return append(refusals, problemsOf(doc, func() []validate.Problem { return misfits }, noKey)...)
}

func locatorsOf(written []flow.Written) []*locator.Locator {
	locators := make([]*locator.Locator, len(written))
	for i, w := range written {
		locators[i] = w.Locator
	}
	return locators
}

// step is the site of a step of a flow or of a recording.
type step struct {
	site.Fixed
	doc     *jsondoc.Document
	written []flow.Written
}

func (s *step) Part(index int, part call.Place) site.Place {
	if index == site.OfKey || s.written[index].Node == nil {
		return s.At
	}
	node := s.written[index].Node
	return Place(node, inString(s.doc, node, part.Span))
}
