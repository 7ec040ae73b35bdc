package live

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Job is a page to save, and the file to save it in.
type Job struct {
	Target
	Path string
	// Force writes the file even if nothing that matters has changed.
	Force bool
}

// Saved is the outcome of a job.
type Saved struct {
	// Unchanged is set if the file held the same bytes already, and Kept if it is left alone as good as new.
	Unchanged, Kept bool
	// Warning is a sign that the page was not ready.
	Warning string
	Notes   []string
	Err     error
}

// Save saves a page. Unless all goes well, the old file stays as it is.
func (s *Session) Save(ctx context.Context, job Job) (saved Saved) {
	saved.Err = s.Visit(ctx, job.Target, func(v *Visit) error {
		page, err := v.Linger(ctx)
		if err != nil {
			return err
		}
		if v.wanted == nil && bridge.Page(page).IsShell() {
			return evidence.ErrBlank
		}
		snapshot, err := v.freeze(ctx)
		if err != nil {
			return err
		}
		saved.Notes = page.Notes()
		for _, m := range job.Maps {
			for _, d := range evidence.Differences(m, bridge.Page(page), bridge.Page(snapshot.Page)) {
				saved.Notes = append(saved.Notes, fmt.Sprintf("%s %s on the live page but %s on the snapshot, which leaves out scripts, secrets and what is redacted",
					words.Quote(d.Key.Name), d.Live, d.Other))
			}
		}
		width, height := v.tab.Viewport()
		if splash := splashScreen(v.view.Page, width, height); splash != nil {
			saved.Warning = "a splash screen covers the page: " + v.secrets.Masker()(v.view.Page.Excerpt(splash))
		}
		return saved.write(job, snapshot)
	})
	return saved
}

// write puts a snapshot in the job's file, unless the one that is there is as good, or the page does not look ready.
func (saved *Saved) write(job Job, snapshot *freeze.Snapshot) error {
	r := renewal{new: snapshot.Page, maps: job.Maps}
	// A file that cannot be read is as good as none.
	var old []byte
	if disk.IsRegular(job.Path) {
		old, _ = os.ReadFile(job.Path)
		r.old, _ = snapshots.Parse(job.Path, old)
	}
	saved.Warning, saved.Unchanged = cmp.Or(saved.Warning, r.warning()), bytes.Equal(old, snapshot.Data)
	header, _, _ := bytes.Cut(snapshot.Data, []byte("\n"))
	saved.Kept = !saved.Unchanged && !job.Force && bytes.HasPrefix(old, header) && r.changesNothing()
	if saved.Unchanged || saved.Kept {
		return nil
	}
	if saved.Warning != "" && r.old != nil && !job.Force {
		return fmt.Errorf("%s is not replaced, since %s; if the page was not ready, say when it is with --wait-for, and if it was, pass --force", job.Path, saved.Warning)
	}
	if err := os.MkdirAll(filepath.Dir(job.Path), 0o777); err != nil {
		return err
	}
	return disk.Write(job.Path, snapshot.Data)
}

// ConfiguredJobs returns a job for each page of a project that has both an address and a snapshot.
// With names, it takes only the pages that are called so.
func ConfiguredJobs(project *config.Config, names []string, flags Settings) (jobs []Job, err error) {
	var pages []config.Page
	for _, binding := range project.Bindings {
		for _, page := range binding.Pages {
			if page.URL != "" && page.Snapshot != "" && (len(names) == 0 || slices.Contains(names, page.Name)) {
				pages = append(pages, page)
			}
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(pages, func(page config.Page) bool { return page.Name == name }) {
			return nil, fmt.Errorf("%s is neither an http:// or https:// address, nor the name of a page with a url and a snapshot", words.Quote(name))
		}
	}
	for _, page := range pages {
		job := Job{Path: page.Snapshot}
		if err := checkDestination(project, page); err != nil {
			return nil, err
		}
		if job.Target, err = TargetOf(project, page, flags); err != nil {
			return nil, err
		}
		job.Maps = mapsOf(project, page)
		// Several bindings may list one page.
		switch i := slices.IndexFunc(jobs, func(earlier Job) bool { return earlier.Path == job.Path }); {
		case i < 0:
			jobs = append(jobs, job)
		case jobs[i].URL == job.URL:
			jobs[i].Maps = append(jobs[i].Maps, job.Maps...)
		default:
			return nil, project.Document.ErrorAt(page.Node.Get("snapshot").Span(), "two addresses are saved to this file", "")
		}
	}
	return jobs, nil
}

// checkDestination keeps a configuration, which a pull request can change, from writing anything but a page of its project.
func checkDestination(project *config.Config, page config.Page) error {
	at := page.Node.Get("snapshot")
	if extension := strings.ToLower(filepath.Ext(at.Text)); extension != ".html" && extension != ".htm" || strings.ContainsAny(at.Text, "*?{") {
		return project.Document.ErrorAt(at.Span(), "a page with a url is saved to one file whose name ends in .html", "")
	}
	root := config.Repository(project.Dir)
	if root == "" {
		root = project.Dir
	}
	if !config.Within(disk.RealSoFar(root), disk.RealSoFar(page.Snapshot)) {
		return project.Document.ErrorAt(at.Span(), "the snapshot lies outside the project", "save it with dgx-lint snapshot URL -o FILE")
	}
	return nil
}

// mapsOf returns the maps that are bound to a page. One that cannot be read is for check to report.
func mapsOf(project *config.Config, page config.Page) (maps []*keyset.Set) {
	files, _ := project.Files()
	for _, file := range files {
		pages, _ := project.PagesFor(file.Path)
		if !slices.ContainsFunc(pages, func(p config.Page) bool { return p.Node == page.Node }) {
			continue
		}
		if m, err := schema.LoadMap(file.Path); err == nil {
			maps = append(maps, keyset.Compile(m))
		}
	}
	return maps
}
