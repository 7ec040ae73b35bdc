package heal

import (
	"io"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/schema"
)

type jsonResult struct {
	Key         string            `json:"key"`
	Status      Status            `json:"status"`
	Old         *string           `json:"old"`
	Element     *string           `json:"element"`
	Found       *string           `json:"found"`
	Confidence  float64           `json:"confidence"`
	Reasons     []string          `json:"reasons"`
	Tries       []schema.Strategy `json:"tries"`
	LeavesScope bool              `json:"leavesScope,omitempty"`
	Written     bool              `json:"written"`
	File        string            `json:"file"`
	Line        int               `json:"line"`
	Column      int               `json:"column"`
	From        string            `json:"from,omitempty"`
	To          string            `json:"to,omitempty"`
	Replacement string            `json:"replacement,omitempty"`
}

// WriteJSON writes a result for every key.
func (report *Report) WriteJSON(w io.Writer) error {
	results := make([]jsonResult, len(report.results))
	for i, r := range report.results {
		at := r.text.Position(r.span.Start)
		results[i] = jsonResult{
			Key: report.mask(r.key.Name), Status: r.Status, Old: r.old.path, Element: r.element.path, Found: r.found.path,
			Confidence: r.Confidence, Reasons: []string{}, Tries: append([]schema.Strategy{}, r.Tries...), LeavesScope: r.LeavesScope,
			Written: report.applied(r), File: filepath.ToSlash(r.text.Name), Line: at.Line, Column: at.Column,
			From: r.from, To: r.to, Replacement: r.replacement(),
		}
		for _, reason := range r.Reasons {
			results[i].Reasons = append(results[i].Reasons, report.mask(reason))
		}
		if r.Objection != "" {
			results[i].Reasons = append(results[i].Reasons, report.mask(r.Objection+"; "+mayBeABug))
		}
	}
	return words.WriteJSON(w, struct {
		Version int          `json:"version"`
		Results []jsonResult `json:"results"`
	}{1, results})
}
