package source

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Edit puts Text in the place of Span.
type Edit struct {
	// File is nil for the file at hand.
	File *File
	Span Span
	Text string
}

// Apply makes the edits, and returns those that it made. One that overlaps an
// earlier one is left out: read the result again to make it.
func (f *File) Apply(edits []Edit) (_ *File, made []Edit) {
	var text strings.Builder
	at := 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) }) {
		if e.Span.Start >= at {
			text.WriteString(f.Text[at:e.Span.Start] + e.Text)
			at, made = e.Span.End, append(made, e)
		}
	}
	text.WriteString(f.Text[at:])
	return f.WithText(text.String()), made
}

// Change is a file before and after some edits.
type Change struct{ Before, After *File }

// Changes makes edits that all name their files. It returns those that were made too.
func Changes(edits []Edit) (changes []Change, made []Edit) {
	byName := map[string][]Edit{}
	for _, e := range edits {
		name, _ := filepath.Abs(e.File.Name)
		byName[name] = append(byName[name], e)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		before := byName[name][0].File
		after, madeHere := before.Apply(byName[name])
		changes, made = append(changes, Change{before, after}), append(made, madeHere...)
	}
	return changes, made
}

// Err refuses a change that would lose a part of its file.
func (c Change) Err() error {
	if c.Before.IsDamaged {
		return fmt.Errorf("%s: not fixed, since it is not valid UTF-16 and some of it would be lost", c.Before.Name)
	}
	return nil
}
