package application

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/git"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
)

// Change is what has happened to an application since a commit. It is safe to use from many goroutines.
type Change struct {
	app *Application
	// removed are facts as they were, and added as they are. One that has only moved within its file is in neither.
	removed, added []*Fact
	edits          []*edit
	// dropsDependency is set if some library has gone, or has another version.
	dropsDependency bool

	removedText string
	successors  memo.Shared[*Fact]
	spellings   func() *spellings
	fates       memo.Shared[*fate]
}

// edit is one file before and after. Either may be nil.
type edit struct {
	before, after  *file
	removed, added []*Fact
	// isUnfinished reports whether the file has stopped parsing, and so has lost nothing yet.
	isUnfinished func() bool
}

// hunk is a run of facts, and those that took their place.
type hunk struct {
	*edit
	removed, added []*Fact
	// at is where that is in the file as it is now.
	at source.Span
}

// SizeLimit is the most bytes that the older version of a file need have.
func SizeLimit() int64 { return sizeLimit.Bytes() }

// Bears reports by a file's path whether Since needs to know of its change.
func (a *Application) Bears(path string) bool {
	return a.Includes(path) || filepath.Base(path) == "package.json"
}

// Since compares the application with what some of its files were.
func (a *Application) Since(older []git.Older) *Change {
	c, olderFiles := &Change{app: a}, map[string]*file{}
	for _, o := range older {
		// A file that cannot be read has lost nothing that is known.
		after, err := a.file(o.Path)
		e := &edit{after: after}
		if o.Data != nil {
			e.before = a.newFile(o.Path, source.Decode(a.Name(a.absolute(o.Path)), o.Data))
		}
		switch {
		case err != nil, e.before == e.after, e.before != nil && after != nil && e.before.text.Text == after.text.Text:
		case !a.Includes(o.Path):
			c.dropsDependency = c.dropsDependency || dropsDependency(e)
		default:
			olderFiles[o.Path], c.edits = e.before, append(c.edits, e)
		}
	}
	olderMessages := a.messages
	if slices.ContainsFunc(c.edits, func(e *edit) bool { return cmp.Or(e.before, e.after).isCatalogue }) {
		olderMessages = sync.OnceValue(func() catalogue { return newCatalogue(a.catalogues(olderFiles)) })
	}
	c.edits = pairRenamed(c.edits)
	parallel.Each(parallel.Cores(), len(c.edits), func(_, i int) { c.edits[i].compare(olderMessages, a.messages) })
	var removedText strings.Builder
	for _, e := range c.edits {
		c.removed, c.added = append(c.removed, e.removed...), append(c.added, e.added...)
		for _, f := range e.removed {
			removedText.WriteString(strings.ToLower(f.Value) + "\n")
		}
	}
	c.removedText = removedText.String()
	c.spellings = sync.OnceValue(func() *spellings { return newSpellings(c.removed) })
	return c
}

// RemovesAnything reports whether the change can have broken a locator at all.
func (c *Change) RemovesAnything() bool { return len(c.removed) > 0 }

func dropsDependency(e *edit) bool {
	if e.before == nil || e.after == nil {
		return false
	}
	for line := range strings.Lines(e.before.text.Text) {
		name, version, _ := strings.Cut(strings.TrimRight(line, ", \r\n"), `": "`)
		major, _, _ := strings.Cut(version, ".")
		if strings.ContainsAny(major, "0123456789") && !strings.Contains(e.after.text.Text, name+`": "`+major) {
			return true
		}
	}
	return false
}

// pairRenamed joins each deleted file with the new one that has most of its lines.
func pairRenamed(edits []*edit) []*edit {
	const leastShared, leastLength, mostHolders = 0.4, 12, 8
	linesOf := func(f *file) (lines []string) {
		for line := range strings.Lines(f.text.Text) {
			if line = strings.TrimSpace(line); len(line) >= leastLength {
				lines = append(lines, line)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(lines)))
	}
	holders := map[string][]*edit{}
	for _, e := range edits {
		if e.before == nil {
			for _, line := range linesOf(e.after) {
				holders[line] = append(holders[line], e)
			}
		}
	}
	for _, gone := range edits {
		if gone.after != nil || len(holders) == 0 {
			continue
		}
		lines, shared := linesOf(gone.before), map[*edit]int{}
		var best *edit
		for _, line := range lines {
			for _, e := range holders[line][:min(len(holders[line]), mostHolders)] {
				if shared[e]++; e.before == nil && shared[e] > shared[best] {
					best = e
				}
			}
		}
		if best != nil && float64(shared[best]) >= leastShared*float64(len(lines)) {
			best.before, gone.before = gone.before, nil
		}
	}
	return slices.DeleteFunc(edits, func(e *edit) bool { return e.before == nil && e.after == nil })
}

func (e *edit) compare(olderMessages, messages func() catalogue) {
	var before, after []*Fact
	if e.before != nil {
		before = e.before.facts(olderMessages)
	}
	if e.after != nil {
		after = e.after.facts(messages)
	}
	e.isUnfinished = sync.OnceValue(func() bool { return e.after != nil && !parses(e.after) && parses(e.before) })
	beforeIDs, afterIDs := identities(before), identities(after)
	differences := align(beforeIDs, afterIDs)
	// What is removed in one place and added in another has moved.
	wasRemoved, wasAdded := map[string]int{}, map[string]int{}
	for _, d := range differences {
		count(wasRemoved, beforeIDs[d.Start:d.End])
		count(wasAdded, afterIDs[d.ReplStart:d.ReplEnd])
	}
	for _, d := range differences {
		h := &hunk{edit: e}
		h.removed = h.take(before[d.Start:d.End], beforeIDs[d.Start:d.End], wasAdded)
		h.added = h.take(after[d.ReplStart:d.ReplEnd], afterIDs[d.ReplStart:d.ReplEnd], wasRemoved)
		if len(after) > 0 {
			h.at = after[min(d.ReplStart, len(after)-1)].Span
		}
		e.removed, e.added = append(e.removed, h.removed...), append(e.added, h.added...)
	}
	// Until a key had an entry, a page showed the key.
	for _, f := range e.added {
		if f.Kind == facts.Message && e.before != nil && f.file.language == "" && !looksLikeKey(f.Name) && olderMessages()[f.Name] == nil {
			shown := *f
			shown.Value, shown.sketch, e.removed = f.Name, sketchOf(f.Name), append(e.removed, &shown)
		}
	}
}

func count(counts map[string]int, ids []string) {
	for _, id := range ids {
		counts[id]++
	}
}

// take returns copies of the facts that are not matched on the other side, tied to the hunk.
func (h *hunk) take(all []*Fact, ids []string, otherSide map[string]int) (taken []*Fact) {
	for i, f := range all {
		if otherSide[ids[i]] > 0 {
			otherSide[ids[i]]--
			continue
		}
		copied := *f
		copied.hunk, taken = h, append(taken, &copied)
	}
	return taken
}

func identities(all []*Fact) []string {
	ids := make([]string, len(all))
	for i, f := range all {
		ids[i] = string('0'+rune(f.Kind)) + f.Name + "\x00" + f.Value
	}
	return ids
}

// align returns the runs in which two lists differ. The library gives up after a hundred edits, so what it leaves is aligned again.
func align(before, after []string) (differences []lcs.Diff) {
	const largest = 50
	for _, d := range lcs.DiffLines(before, after) {
		isSmall := min(d.End-d.Start, d.ReplEnd-d.ReplStart) == 0 || d.End-d.Start+d.ReplEnd-d.ReplStart < largest
		if isWhole := d.End-d.Start == len(before) && d.ReplEnd-d.ReplStart == len(after); isSmall || isWhole {
			differences = append(differences, d)
			continue
		}
		for _, inner := range align(before[d.Start:d.End], after[d.ReplStart:d.ReplEnd]) {
			differences = append(differences, lcs.Diff{
				Start: d.Start + inner.Start, End: d.Start + inner.End, ReplStart: d.ReplStart + inner.ReplStart, ReplEnd: d.ReplStart + inner.ReplEnd,
			})
		}
	}
	return differences
}

// parses asks a real parser where there is one, since the scanners forgive much.
func parses(f *file) bool {
	if language.Of(f.path) == language.JavaScript {
		_, err := language.JavaScript.Parse(f.text)
		return err == nil
	}
	return !f.read().IsBroken
}
