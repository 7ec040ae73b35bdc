// Package runpages saves few pages of a run on which its locators find what they found in it, and merges them into a folder.
package runpages

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

// Options say which run is saved, and where.
type Options struct {
	Traces []string
	Folder string
	// Redact selects the elements whose text and values are left out.
	Redact []*css.Selector
	// Force writes a snapshot even if nothing that matters has changed. Prune drops the pages and bindings that the run does not need.
	Force, Prune bool
}

// Result is what was saved.
type Result struct {
	// Jobs and Saved have an entry for each snapshot.
	Jobs  []live.Job
	Saved []live.Saved
	// Removed has the snapshots that were pruned.
	Removed []string
	// Locators counts those that found something, and Bound the places in the source that have a page for those.
	Locators, Bound int
	Notes           []string
}

// saver merges one run into a folder.
type saver struct {
	Options
	mask  func(string) string
	input freeze.Input

	// needs are in the order of their ids.
	needs      []*need
	needsOf    map[*bindings.Entry][]*need
	isMet      map[*need]bool
	candidates []*candidate
	bindings   *bindings.File
	slots      []*slot
	openPages
	// ofRun is the wording of all candidates, and ofFolder that of all old pages.
	ofRun, ofFolder wording
	mutex           sync.Mutex
}

// Save writes the snapshots of a run, and their bindings. It writes nothing unless it can make them all.
func Save(ctx context.Context, checker *check.Checker, o Options) (*Result, error) {
	run, err := survey.Of(ctx, o.Traces, survey.Options{Answers: true})
	if err != nil {
		return nil, err
	}
	s := &saver{
		Options: o, mask: run.Secrets.Masker(), input: freeze.Input{Secrets: run.Secrets, Redact: o.Redact},
		needs: make([]*need, len(run.Queries)), needsOf: map[*bindings.Entry][]*need{}, isMet: map[*need]bool{},
		openPages: newOpenPages(), ofRun: wording{}, ofFolder: wording{},
	}
	sources, err := check.SourcesOf(checker.Configs, run, o.Traces)
	if err := errors.Join(append(run.Failures, err, s.loadBindings())...); err != nil {
		return nil, err
	}
	parallel.Each(parallel.Cores(), len(s.needs), func(_, i int) { s.needs[i] = s.needOf(run.Queries[i], sources) })
	if s.needs = slices.DeleteFunc(s.needs, func(n *need) bool { return n == nil }); len(s.needs) == 0 {
		return nil, fmt.Errorf("nothing to save: no call in %s passed with a locator that found something", o.Traces[0])
	}
	slices.SortStableFunc(s.needs, func(a, b *need) int { return cmp.Compare(a.id, b.id) })
	s.follow()
	s.openSlots()
	for _, step := range []func() error{s.findCandidates, s.choose, s.refuseOthersFiles} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r := &Result{Locators: len(s.needs)}
	err = s.write(r)
	for _, n := range s.needs {
		path := s.pathOf(bindings.FileName)
		if n.origin != nil && !slices.Contains(checker.BindingsNear(n.origin.File.Text.Name), config.Absolute(path)) {
			r.Notes = append(r.Notes, fmt.Sprintf("a check of %s will not find %s; keep it at most two folders below one that holds the tests", n.origin.File.Text.Name, path))
			break
		}
	}
	return r, err
}

func (s *saver) write(r *Result) error {
	isNeeded, notes := s.bind()
	var spare []string
	s.bindings.Snapshots, r.Notes = nil, notes
	slices.SortFunc(s.slots, func(a, b *slot) int { return cmp.Compare(a.name, b.name) })
	for _, at := range s.slots {
		isSpare := at.next == nil && !isNeeded[at.name]
		if isSpare && at.old != nil {
			spare = append(spare, s.pathOf(at.name))
		}
		if !isSpare || !s.Prune {
			s.bindings.Snapshots = append(s.bindings.Snapshots, at.name)
		}
		if at.next != nil {
			r.Jobs, r.Saved = append(r.Jobs, live.Job{Path: s.pathOf(at.name)}), append(r.Saved, s.save(at))
		}
	}
	if slices.ContainsFunc(r.Saved, func(saved live.Saved) bool { return saved.Err != nil }) {
		r.Notes = append(r.Notes, "the bindings are not written, since a page is not saved")
		return nil
	}
	for e := range s.needsOf {
		r.Bound += min(len(e.Pages), 1)
	}
	maps.DeleteFunc(s.bindings.Sources, func(_ string, entries []bindings.Entry) bool {
		return !slices.ContainsFunc(entries, func(e bindings.Entry) bool { return len(e.Pages) > 0 })
	})
	if err := disk.Write(s.pathOf(bindings.FileName), s.bindings.Bytes()); err != nil || len(spare) == 0 {
		return err
	}
	if !s.Prune {
		r.Notes = append(r.Notes, fmt.Sprintf("this run did not need %s of the folder; after a whole green run, --prune removes such", words.Count(len(spare), "page")))
		return nil
	}
	for _, path := range spare {
		if err := os.Remove(path); err != nil {
			return err
		}
		r.Removed = append(r.Removed, path)
	}
	return nil
}

func (s *saver) save(at *slot) live.Saved {
	_, old := s.readSnapshot(at.name)
	saved := live.Saved{Notes: at.next.notes, Unchanged: bytes.Equal(old, at.next.snapshot.data), Kept: at.isKept}
	if !saved.Unchanged && !saved.Kept {
		saved.Err = cmp.Or(os.MkdirAll(s.Folder, 0o777), disk.Write(s.pathOf(at.name), at.next.snapshot.data))
	}
	return saved
}
