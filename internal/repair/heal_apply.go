package repair

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
)

// ApplyHealings returns the map's file with the sure repairs made, and nothing else changed.
func ApplyHealings(doc *jsondoc.Document, healings []*Healing, runtime predict.Runtime) (*source.File, error) {
	editor := NewMapEditor(doc, runtime)
	var edits []source.Edit
	for _, h := range healings {
		if !h.IsRepair() || !h.Sure {
			continue
		}
		edits = append(edits, editor.ReplaceTries(h.Definition, h.Tries))
		if h.LeavesScope {
			edits = append(edits, jsonedit.Remove(doc.Root.Get(h.Definition.Key).Get("scopeKey")))
		}
	}
	file, made := doc.File.Apply(edits)
	if made < len(edits) {
		return nil, fmt.Errorf("%s: two repairs overlap, so none was written", doc.File.Name)
	}
	return file, nil
}
