package jsonsite

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Recording reads a recording: a key for each step that has a bundle, with a locator for each tier.
// It also returns the bundle of each key. It fails only past a limit.
func Recording(doc *jsondoc.Document, tiers []resolve.Tier) (*site.File, []*schema.Bundle, error) {
	const again = "record the step again, or write a map for it with dgx-lint suggest"
	file := &site.File{
		Text:     doc.File,
		Kind:     site.Recording,
		Keys:     keyset.New(nil),
		Broken:   doc.Fatal() != nil,
		Conceals: mayHoldInput,
		Advice: map[string]string{
			"selector-miss":    again,
			"ambiguous-key":    again,
			"multiple-matches": again,
			"fallback-used":    again,
			"uncertain-match":  again,
			"hidden-element":   "save the page in the state that the step acts on",
		},
	}
	var misfits []validate.Problem
	if !file.Broken {
		misfits = validate.Check(schema.JSONSchema("recording"), doc.Root)
	}
	file.Problems = func() []site.Problem { return problemsOf(doc, func() []validate.Problem { return misfits }, noKey) }
	if file.Broken || len(misfits) > 0 {
		return file, nil, nil
	}
	recording, err := schema.RecordingOf(doc)
	if err != nil {
		return nil, nil, err
	}
	var keys []*keyset.Key
	var bundles []*schema.Bundle
	for i, node := range spelling.Steps(doc.Root).Elements() {
		bundle := recording.Steps[i].Bundle
		if bundle == nil {
			continue
		}
		node = spelling.Bundle(node)
		written := make([]flow.Written, len(tiers))
		for j, tier := range tiers {
			written[j] = tierOf(tier.Name(), bundle, node)
		}
		keys = append(keys, keyset.NewKey(strconv.Itoa(i), keyset.Expect{}, locatorsOf(written)...))
		bundles = append(bundles, bundle)
		at := site.Fixed{Name: "step " + strconv.Itoa(i), At: Place(node, node.NameSpan())}
		file.Sites = append(file.Sites, &step{Fixed: at, doc: doc, written: written})
	}
	file.Keys = keyset.New(keys)
	return file, bundles, nil
}

// tierOf returns a tier as a locator. Only those that compare a token have links, for the rules on brittle ones.
func tierOf(name string, bundle *schema.Bundle, node *jsondoc.Value) flow.Written {
	switch {
	case name == "id" && bundle.ID != "":
		return flow.Written{Locator: compile.Strategy(&schema.Strategy{Type: schema.ID, Query: bundle.ID}, nil), Node: node.Get("id")}
	case name == "name" && bundle.Name != "":
		return flow.Written{Locator: compile.Strategy(&schema.Strategy{Type: schema.Name, Query: bundle.Name}, nil), Node: node.Get("name")}
	}
	recorded := map[string]string{
		"xpath":       bundle.XPath,
		"weakId":      bundle.ID,
		"aria":        bundle.Aria,
		"placeholder": bundle.Placeholder,
		"dataAttr":    cmp.Or(bundle.DataAttrs["testid"], strings.Join(bundle.DataNames, ",")),
		"fuzzyText":   bundle.Text,
	}
	return flow.Written{Locator: &locator.Locator{Strategy: &schema.Strategy{Type: name, Query: recorded[name]}}}
}

// mayHoldInput holds for a line with what the user typed beside a bundle, which may be a password.
func mayHoldInput(line string) bool {
	const longLine = 4096
	return len(line) > longLine || strings.Contains(line, `"value"`) || strings.Contains(line, `"visibleText"`)
}
