package check

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// BindingsNear returns the files of bindings that a source file can have: those up to
// two folders below its own, and below each above it in its repository or project.
func (c *Checker) BindingsNear(file string) []string {
	dir := filepath.Dir(config.Absolute(file))
	paths, _ := c.bindingsNear.Get(dir, func() ([]string, error) { return c.bindingsAround(dir), nil })
	return paths
}

func (c *Checker) bindingsAround(dir string) (paths []string) {
	const levels = 2
	top := config.Repository(dir)
	if top == "" {
		top = cmp.Or(survey.ProjectOf(dir), ".")
	}
	for top = config.Absolute(top); ; dir = filepath.Dir(dir) {
		below, _ := c.bindingsBelow.Get(dir, func() ([]string, error) { return bindingsBelow(dir, levels), nil })
		paths = append(paths, below...)
		if dir == top || !config.Holds(top, dir) {
			return distinct(paths)
		}
	}
}

func bindingsBelow(dir string, levels int) (paths []string) {
	path := filepath.Join(dir, bindings.FileName)
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		paths = append(paths, path)
	}
	if levels == 0 {
		return paths
	}
	entries, _ := os.ReadDir(dir) // A folder that cannot be read holds none.
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "node_modules" && !strings.HasPrefix(entry.Name(), ".git") {
			paths = append(paths, bindingsBelow(filepath.Join(dir, entry.Name()), levels-1)...)
		}
	}
	return paths
}

// bindAsTraced binds each locator that nothing else binds to the snapshots of the pages on which a run used it.
func (f *File) bindAsTraced() error {
	bound, added := map[*keyset.Key][]string{}, map[string]bool{}
	for _, path := range f.checker.BindingsNear(f.Text.Name) {
		file, err := f.checker.followerOf(path)
		if err != nil {
			return err
		}
		f.sought = append(f.sought, path)
		dir := config.FromWorkingDir(filepath.Dir(path))
		followed := file.Follow(config.Relative(dir, f.Text.Name), survey.Entries(f.Code))
		for i, e := range followed.Entries {
			k := f.Keys.Keys[i]
			isBound := slices.ContainsFunc(f.Pages, func(entry config.Page) bool { return !added[entry.Name] && f.binds(entry)(k) })
			for _, name := range e.Pages {
				if !isBound && slices.Contains(file.Snapshots, name) {
					bound[k] = append(bound[k], f.addSnapshot(filepath.Join(dir, name), added))
				}
			}
			if isBound {
				followed.Unknown = slices.DeleteFunc(followed.Unknown, func(unknown int) bool { return unknown == i })
			}
		}
		f.reportLost(followed, config.FromWorkingDir(path))
	}
	otherwise := f.binds
	f.binds = func(entry config.Page) func(*keyset.Key) bool {
		bindsOtherwise := otherwise(entry)
		return func(k *keyset.Key) bool { return slices.Contains(bound[k], entry.Name) || bindsOtherwise(k) }
	}
	// A locator that the run did not use is for no page that it is known to have seen.
	f.admits = func(_ *File, entry config.Page, _ *keyset.Key) bool { return !added[entry.Name] }
	return nil
}

func (c *Checker) followerOf(path string) (*bindings.Follower, error) {
	return c.bindings.Get(path, func() (*bindings.Follower, error) {
		file, err := bindings.Load(config.FromWorkingDir(path))
		if err != nil {
			return nil, err
		}
		return bindings.NewFollower(file, filepath.Dir(path), EntriesOf), nil
	})
}

// EntriesOf returns the locators of a source file as bindings know them, or none if it cannot be read.
func EntriesOf(path string) []bindings.Entry {
	if !extract.IsSource(path) || !disk.IsRegular(path) {
		return nil
	}
	data, err := extract.Limit.ReadFile(path)
	if err != nil {
		return nil
	}
	return survey.Entries(extract.Read([]extract.Input{{Text: source.Decode(path, data)}}, nil)[0])
}

// reportLost says so where locators that had pages are gone, and others have come that may be those.
func (f *File) reportLost(followed bindings.Followed, path string) {
	if len(followed.Lost) == 0 || len(followed.Unknown) == 0 {
		return
	}
	first, lost := followed.Unknown[0], followed.Lost[0]
	f.addProblems(site.Problem{
		Rule: "lost-binding", At: f.Sites[first].Whole(site.OfKey), Key: f.Keys.Keys[first].Name,
		Message: fmt.Sprintf("the file has %s that %s does not know, and lacks %d that had pages there, such as %s",
			words.Count(len(followed.Unknown), "locator"), filepath.ToSlash(path), len(followed.Lost), words.Shorten(lost.Locator, 100)),
		Help: "these are checked against no page; run the tests, and then dgx-lint snapshot --trace",
	})
}

// addSnapshot returns the name of a saved page, which it adds to the file's unless they have it.
func (f *File) addSnapshot(path string, added map[string]bool) string {
	for _, entry := range f.Pages {
		if entry.Snapshot != "" && config.Absolute(entry.Snapshot) == config.Absolute(path) {
			return entry.Name
		}
	}
	entry := config.Page{Name: filepath.ToSlash(path), Snapshot: path, Root: f.Config.Dir}
	f.Pages, added[entry.Name] = append(f.Pages, entry), true
	return entry.Name
}
