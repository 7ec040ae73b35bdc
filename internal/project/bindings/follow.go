package bindings

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// Follower finds the pages of locators that have been edited or moved since the bindings were written. Many goroutines may use it.
type Follower struct {
	*File
	// read returns the locators that a source has now.
	read func(source string) []Entry
	// gone has the sources that are there no more, and holders those in which a locator of each text had pages.
	gone    []string
	holders map[string][]string
	left    memo.Shared[[]Entry]
}

// NewFollower takes the folder of the bindings, and a function that returns the locators of the file at a path.
func NewFollower(file *File, folder string, read func(path string) []Entry) *Follower {
	pathOf := func(source string) string { return filepath.Join(folder, filepath.FromSlash(source)) }
	f := &Follower{File: file, read: func(source string) []Entry { return read(pathOf(source)) }, holders: map[string][]string{}}
	for _, source := range slices.Sorted(maps.Keys(file.Sources)) {
		if _, err := os.Stat(pathOf(source)); errors.Is(err, fs.ErrNotExist) {
			f.gone = append(f.gone, source)
		}
		for _, e := range file.Sources[source] {
			if e.isBound() {
				f.holders[e.Locator] = append(f.holders[e.Locator], source)
			}
		}
	}
	return f
}

func (e Entry) isBound() bool { return len(e.Pages) > 0 }

// Gone returns the sources that have been deleted or renamed.
func (f *Follower) Gone() []string { return f.gone }

// Followed is what became of the bindings of one file.
type Followed struct {
	// Entries are the file's locators, with their pages.
	Entries []Entry
	// Unknown has the indexes of those that the bindings do not know, and Lost the bound locators that none of them took the place of.
	Unknown []int
	Lost    []Entry
}

// Follow returns the pages of the locators that a source has now. Those that its own record lacks may have left another file.
func (f *Follower) Follow(source string, now []Entry) Followed {
	followed := Followed{Entries: slices.Clone(now)}
	for i := range now {
		followed.Unknown = append(followed.Unknown, i)
	}
	followed.Lost = followed.take(f.Sources[source])
	for _, other := range f.origins(followed.unknown()) {
		left := f.leftIn(other)
		if other == source || !areRelated(left, followed.unknown()) {
			continue
		}
		if lost := followed.take(left); slices.Contains(f.gone, other) {
			followed.Lost = append(followed.Lost, lost...)
		}
	}
	return followed
}

// origins returns the sources that some locators may have come from, the likeliest first.
func (f *Follower) origins(entries []Entry) []string {
	if len(entries) == 0 {
		return nil
	}
	shared := map[string]int{}
	for _, source := range f.gone {
		shared[source]++
	}
	for _, e := range entries {
		for _, source := range f.holders[e.Locator] {
			shared[source]++
		}
	}
	return slices.SortedFunc(maps.Keys(shared), func(a, b string) int { return cmp.Or(shared[b]-shared[a], cmp.Compare(a, b)) })
}

// leftIn returns the recorded locators that a source has no more.
func (f *Follower) leftIn(source string) []Entry {
	left, _ := f.left.Get(source, func() ([]Entry, error) { return pair(f.Sources[source], f.read(source)).left(), nil })
	return left
}

// areRelated reports whether half of the shorter list is in the other, slips aside. Any two tests may share a locator or two.
func areRelated(recorded, now []Entry) bool {
	shared := 0
	for _, e := range now[:min(len(now), mostCompared/(len(recorded)+1))] {
		if slices.ContainsFunc(recorded, func(old Entry) bool { return old.Locator == e.Locator || isSlip(old.Locator, e.Locator) }) {
			shared++
		}
	}
	return shared > 0 && 2*shared >= min(len(recorded), len(now))
}

func (f *Followed) unknown() (entries []Entry) {
	for _, i := range f.Unknown {
		entries = append(entries, f.Entries[i])
	}
	return entries
}

// take gives the unknown locators the pages of their partners among some recorded ones, and returns the bound ones that are left.
func (f *Followed) take(recorded []Entry) []Entry {
	p := pair(recorded, f.unknown())
	var still []int
	for n, i := range f.Unknown {
		if p.partner[n] < 0 {
			still = append(still, i)
		} else {
			f.Entries[i].Pages = slices.Clone(recorded[p.partner[n]].Pages)
		}
	}
	f.Unknown = still
	return slices.DeleteFunc(p.left(), func(e Entry) bool { return !e.isBound() })
}
