package runpages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Options say which run is saved, and where.
type Options struct {
	Traces []string
	Folder string
	// Redact selects the elements whose text and values are left out.
	Redact []*css.Selector
	// Force writes a snapshot even if nothing that matters has changed.
	Force bool
}

// Result is what was saved.
type Result struct {
	// Jobs and Saved have an entry for each snapshot.
	Jobs  []live.Job
	Saved []live.Saved
	// Removed has the snapshots of an earlier run that are needed no more.
	Removed []string
	// Locators counts those that found something, and Bound the places in the source that have a page now.
	Locators, Bound int
	Notes           []string
}

// Save writes the fewest snapshots on which a run's locators find what they found, and their bindings.
func Save(ctx context.Context, checker *check.Checker, o Options) (*Result, error) {
	run, err := survey.Of(ctx, o.Traces, survey.Options{Answers: true})
	if err != nil {
		return nil, err
	}
	sources, err := check.SourcesOf(checker.Configs, run, o.Traces)
	if err := errors.Join(append(run.Failures, err)...); err != nil {
		return nil, err
	}
	needs := make([]*need, len(run.Queries))
	parallel.Each(parallel.Cores(), len(needs), func(_, i int) { needs[i] = needOf(run.Queries[i], sources) })
	if needs = slices.DeleteFunc(needs, func(n *need) bool { return n == nil }); len(needs) == 0 {
		return nil, fmt.Errorf("nothing to save: no call in %s passed with a locator that found something", o.Traces[0])
	}
	chosen, err := choose(needs)
	if err != nil {
		return nil, err
	}
	mask := run.Secrets.Masker()
	name(chosen, mask)
	r := &Result{Jobs: make([]live.Job, len(chosen)), Saved: make([]live.Saved, len(chosen)), Locators: len(needs)}
	parallel.Each(parallel.Cores(), len(chosen), func(_, i int) {
		r.Jobs[i] = live.Job{Path: filepath.Join(o.Folder, chosen[i].name), Force: o.Force}
		r.Saved[i] = chosen[i].save(r.Jobs[i], freeze.Input{Secrets: run.Secrets, Redact: o.Redact}, mask)
	})
	if slices.ContainsFunc(r.Saved, func(s live.Saved) bool { return s.Err != nil }) {
		r.Notes = append(r.Notes, "the bindings are not written, since a page is not saved")
		return r, nil
	}
	return r, r.bind(checker, chosen, o.Folder, mask)
}

// save writes one snapshot, and drops the needs that it no longer meets once it is redacted.
func (c *choice) save(job live.Job, in freeze.Input, mask func(string) string) live.Saved {
	moment, err := c.page.Moment()
	if err != nil {
		return live.Saved{Err: err}
	}
	view, err := moment.View()
	if err != nil {
		return live.Saved{Err: err}
	}
	in.Page, in.Sheets = view.Page, map[*dom.Tree][]style.Sheet{}
	in.Viewport = snapfile.Header{Width: max(moment.Width, 1), Height: max(moment.Height, 1), Unmeasured: true}
	for _, tree := range view.Page.DOM().Trees {
		in.Sheets[tree] = view.Styling.Loaded(tree)
	}
	snapshot, err := freeze.Freeze(in)
	if err != nil {
		return live.Saved{Err: err}
	}
	saved := live.Saved{Notes: view.Page.Notes()}
	var keys []*keyset.Key
	c.needs = slices.DeleteFunc(c.needs, func(n *need) bool {
		isLost := !n.isMetOn(bridge.Page(snapshot.Page))
		if isLost {
			saved.Notes = append(saved.Notes, n.title(mask)+" is not bound, since it leans on what a snapshot leaves out")
		} else {
			keys = append(keys, keyset.NewKey(n.id, keyset.Expect{Count: keyset.First}, n.Locator))
		}
		return isLost
	})
	job.Maps = []*keyset.Set{keyset.New(keys)}
	saved.Err = saved.Write(job, snapshot)
	// The warnings compare two visits of one address, and a name may now stand for another state.
	saved.Warning = ""
	return saved
}

// bind writes the bindings, and removes the snapshots that only the earlier ones had.
func (r *Result) bind(checker *check.Checker, chosen []*choice, folder string, mask func(string) string) error {
	path := filepath.Join(folder, bindings.FileName)
	file := &bindings.File{Sources: map[string][]bindings.Entry{}}
	var sources []string
	for _, c := range chosen {
		file.Snapshots = append(file.Snapshots, c.name)
		for _, n := range c.needs {
			if n.origin == nil {
				continue
			}
			written := n.origin.File.Text.Name
			source := config.Relative(folder, written)
			if file.Sources[source] == nil {
				file.Sources[source], sources = maskedEntries(n.origin, mask), append(sources, written)
			}
			r.add(&file.Sources[source][n.origin.Index], c.name)
		}
	}
	slices.Sort(file.Snapshots)
	earlier, _ := bindings.Load(path) // Damaged ones are replaced, and leave their snapshots be.
	if err := disk.Write(path, file.Bytes()); err != nil {
		return err
	}
	if i := slices.IndexFunc(sources, func(s string) bool { return !slices.Contains(checker.BindingsNear(s), config.Absolute(path)) }); i >= 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("a check of %s will not find %s; keep it at most two folders below one that holds the tests", sources[i], path))
	}
	if earlier == nil {
		return nil
	}
	return r.remove(folder, slices.DeleteFunc(earlier.Snapshots, func(name string) bool { return slices.Contains(file.Snapshots, name) }))
}

func maskedEntries(origin *survey.Origin, mask func(string) string) []bindings.Entry {
	entries := survey.Entries(origin.File)
	for i := range entries {
		entries[i].Locator = mask(entries[i].Locator)
	}
	return entries
}

func (r *Result) add(entry *bindings.Entry, page string) {
	if entry.Pages == nil {
		r.Bound++
	}
	entry.Pages = append(entry.Pages, page)
	slices.Sort(entry.Pages)
	entry.Pages = slices.Compact(entry.Pages)
}

// remove takes only files that start as a snapshot does, whatever the bindings say.
func (r *Result) remove(folder string, names []string) error {
	for _, name := range names {
		path := filepath.Join(folder, name)
		data, err := os.ReadFile(path)
		if header, _ := snapfile.ReadHeader(string(data)); header != nil {
			err = os.Remove(path)
			r.Removed = append(r.Removed, path)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
