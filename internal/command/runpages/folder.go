package runpages

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// slot is a page of the folder.
type slot struct {
	name string
	// old is nil for a new page, and for a file that is no snapshot now.
	old *stored
	// tenants are what the locators that are bound to it find there. isPinned is set if the run did not use all of those on its route.
	tenants  []*wish
	isPinned bool
	// next is the page of the run that takes its place, or nil.
	next *candidate
	// isKept is set if the file stays, since it is as good as next.
	isKept bool
}

// future returns the page as it will be, or nil.
func (at *slot) future() *stored {
	if at.next != nil && !at.isKept {
		return at.next.snapshot
	}
	return at.old
}

func (s *saver) pathOf(name string) string { return filepath.Join(s.Folder, name) }

// loadBindings reads those of the folder. Where they are damaged, only pruning may start anew, and the pages of traces are known by their format.
func (s *saver) loadBindings() (err error) {
	s.bindings, err = bindings.Load(s.pathOf(bindings.FileName))
	isMissing := errors.Is(err, fs.ErrNotExist)
	if !isMissing && (!s.Prune || !errors.Is(err, bindings.ErrDamaged)) {
		return err
	}
	s.bindings = &bindings.File{Sources: map[string][]bindings.Entry{}}
	files, _ := os.ReadDir(s.Folder) // Writing will say what is wrong with it.
	for i := 0; !isMissing && i < len(files); i++ {
		if header, _ := s.readSnapshot(files[i].Name()); header != nil && header.Format != snapfile.Live {
			s.bindings.Snapshots = append(s.bindings.Snapshots, files[i].Name())
		}
	}
	return nil
}

// readSnapshot returns a nil header for a file that is missing or no snapshot.
func (s *saver) readSnapshot(name string) (*snapfile.Header, []byte) {
	if !disk.IsRegular(s.pathOf(name)) {
		return nil, nil
	}
	data, _ := os.ReadFile(s.pathOf(name))
	header, _ := snapfile.ReadHeader(string(data))
	return header, data
}

// follow brings the records of the run's source files up to date, and gives each need its entry.
func (s *saver) follow() {
	follower := bindings.NewFollower(s.bindings, s.Folder, check.EntriesOf)
	current, texts := map[string][]bindings.Entry{}, map[string]bool{}
	for _, n := range s.needs {
		if n.origin == nil {
			continue
		}
		source := config.Relative(s.Folder, n.origin.File.Text.Name)
		if current[source] == nil {
			entries := survey.Entries(n.origin.File)
			for i := range entries {
				entries[i].Locator = s.mask(entries[i].Locator)
				texts[entries[i].Locator] = true
			}
			current[source] = follower.Follow(source, entries).Entries
		}
		n.entry = &current[source][n.origin.Index]
		s.needsOf[n.entry] = append(s.needsOf[n.entry], n)
	}
	// The record of a file that was renamed has gone over to its new name.
	for _, source := range follower.Gone() {
		if !slices.ContainsFunc(s.bindings.Sources[source], func(e bindings.Entry) bool { return len(e.Pages) > 0 && !texts[e.Locator] }) {
			delete(s.bindings.Sources, source)
		}
	}
	maps.Copy(s.bindings.Sources, current)
}

func (s *saver) entries() (all []*bindings.Entry) {
	for _, entries := range s.bindings.Sources {
		for i := range entries {
			all = append(all, &entries[i])
		}
	}
	return all
}

// usesOn returns the run's uses of a locator on the route of a page.
func (s *saver) usesOn(e *bindings.Entry, name string) []*need {
	return slices.DeleteFunc(slices.Clone(s.needsOf[e]), func(n *need) bool { return !n.mayBeOn(name) })
}

// openSlots reads the pages that the folder has, those with most locators first.
func (s *saver) openSlots() {
	// A record has only the text of a locator, so the run's setting of the test id stands for all.
	var testIDAttribute string
	for _, n := range s.needs {
		if n.origin != nil {
			testIDAttribute = cmp.Or(testIDAttribute, n.origin.Locator().TestIDAttribute)
		}
	}
	entries := s.entries()
	s.slots = make([]*slot, len(s.bindings.Snapshots))
	parallel.Each(parallel.Cores(), len(s.slots), func(_, i int) {
		at := &slot{name: s.bindings.Snapshots[i]}
		s.slots[i] = at
		header, data := s.readSnapshot(at.name)
		old, err := snapshots.Parse(at.name, data)
		if header == nil || err != nil {
			return
		}
		at.old = s.store(at.name, data, old)
		s.addWording(s.ofFolder, bridge.Page(old))
		for _, e := range entries {
			if !slices.Contains(e.Pages, at.name) {
				continue
			}
			isUsed := len(s.usesOn(e, at.name)) > 0
			l := compile.Strategy(&schema.Strategy{Type: schema.Playwright, Query: e.Locator, Attribute: &testIDAttribute}, nil)
			if w := wishOn(bridge.Page(old), l); w != nil && (isUsed || !s.Prune) {
				at.tenants, at.isPinned = append(at.tenants, w), at.isPinned || !isUsed
			}
		}
	})
	slices.SortFunc(s.slots, func(a, b *slot) int { return cmp.Or(len(b.tenants)-len(a.tenants), cmp.Compare(a.name, b.name)) })
}

// refuseOthersFiles fails if a page would go over a file that no earlier run has saved.
func (s *saver) refuseOthersFiles() (err error) {
	for _, at := range s.slots {
		if _, missing := os.Lstat(s.pathOf(at.name)); at.next == nil || missing != nil {
			continue
		}
		header, data := s.readSnapshot(at.name)
		isOwn := header != nil && slices.Contains(s.bindings.Snapshots, at.name)
		if !isOwn && !bytes.Equal(data, at.next.snapshot.data) {
			err = errors.Join(err, fmt.Errorf("%s: nothing is saved, since this file is not a page of an earlier run; move it away, or choose another folder", s.pathOf(at.name)))
		}
	}
	return err
}
