package source

import (
	"cmp"
	"slices"
	"strings"
)

// Edit puts Text in the place of Span.
type Edit struct {
	Span Span
	Text string
}

// Apply makes the edits, and returns how many it made. One that overlaps an
// earlier one is left out: read the result again to make it.
func (f *File) Apply(edits []Edit) (*File, int) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var text strings.Builder
	at, made := 0, 0
	for _, e := range edits {
		if e.Span.Start < at {
			continue
		}
		text.WriteString(f.Text[at:e.Span.Start])
		text.WriteString(e.Text)
		at = e.Span.End
		made++
	}
	text.WriteString(f.Text[at:])
	return f.WithText(text.String()), made
}
