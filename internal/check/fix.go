package check

import (
	"context"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/rules"
)

// maxFixRounds is far more than real files need: edits that overlap wait a round, and a fix may uncover another.
const maxFixRounds = 32

// fixAll applies fixes up to a degree of safety until none is left. It returns the check of the fixed text, and the number of edits.
func (c *Checker) fixAll(ctx context.Context, f *File, upTo rules.Safety) (*File, int, error) {
	total := 0
	for range maxFixRounds {
		edits := editsOf(f.Findings, upTo)
		if len(edits) == 0 || f.Broken {
			break
		}
		text, made := f.Text.Apply(edits)
		fixed, err := c.File(ctx, text, true)
		if err != nil || fixed == nil || fixed.Broken {
			return f, total, err
		}
		f, total = fixed, total+made
	}
	return f, total, nil
}

// editsOf takes one unsafe fix for a key at a time, since each was verified with the key's other strategies as they are.
func editsOf(findings []rules.Finding, upTo rules.Safety) []source.Edit {
	var edits []source.Edit
	changed := map[string]bool{}
	for _, f := range findings {
		if f.Fix == nil || f.Fix.Safety > upTo || f.Fix.Safety != rules.Safe && changed[f.Key] {
			continue
		}
		changed[f.Key] = true
		edits = append(edits, source.Edit{Span: source.Span{Start: f.Fix.Range.Start.Offset, End: f.Fix.Range.End.Offset}, Text: f.Fix.Text})
	}
	return edits
}
