package heal

import (
	"errors"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// changes returns the files as the sure repairs leave them.
func (report *Report) changes() []source.Change {
	var edits []source.Edit
	for _, r := range report.results {
		if r.Sure {
			edits = append(edits, r.edits...)
		}
	}
	changes, _ := source.Changes(edits) // Those that overlap are not sure.
	return changes
}

// readBack leaves a repair for review unless its file then parses, and has the links that were resolved.
func (report *Report) readBack(checker *check.Checker) {
	for _, change := range report.changes() {
		f, _ := checker.Read(change.After, true) // A file of constants is of no kind.
		for _, r := range report.results {
			isInFile := r.Sure && r.edits != nil && r.text.Name == change.Before.Name
			if isInFile && f != nil && (f.Broken || r.isCode() && !r.isReworded() && !r.isAmong(f.Keys)) {
				r.review("the file would not read back as that locator")
			}
		}
	}
}

// isAmong reports whether some locator has the links that the repair writes.
func (r *result) isAmong(keys *keyset.Set) bool {
	written := r.Change.Links[r.Change.Start : r.Change.End+len(r.Change.Links)-len(r.key.Locators[0].Links)]
	return slices.ContainsFunc(keys.Keys, func(k *keyset.Key) bool {
		return !slices.ContainsFunc(written, func(link locator.Link) bool {
			return !slices.ContainsFunc(k.Locators[0].Links, func(read locator.Link) bool { return asksTheSame(&read, &link) })
		})
	})
}

// asksTheSame allows for a selector that says what a method does, as page.click(selector) needs.
func asksTheSame(a, b *locator.Link) bool {
	valuesOf := func(link *locator.Link) (values []string) {
		for _, t := range link.Terms() {
			if t.Kind != locator.AttributeNameTerm {
				values = append(values, t.Text.Value)
			}
		}
		return values
	}
	return a.Kind == b.Kind && slices.Equal(valuesOf(a), valuesOf(b))
}

// Write applies the sure repairs.
func (report *Report) Write() (err error) {
	for _, change := range report.changes() {
		err = errors.Join(err, disk.Save(change))
	}
	report.isWritten = err == nil
	return err
}
