package check

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/project/bindings"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// BindingsNear returns the files of bindings that a source file can have: those up to
// two folders below its own, and below each above it in its repository or project.
func (c *Checker) BindingsNear(file string) (paths []string) {
	const levels = 2
	dir := filepath.Dir(config.Absolute(file))
	top := config.Absolute(cmp.Or(config.Repository(dir), survey.ProjectOf(dir), "."))
	for ; ; dir = filepath.Dir(dir) {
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
		file, err := f.checker.bindings.Get(path, func() (*bindings.File, error) { return bindings.Load(config.FromWorkingDir(path)) })
		if err != nil {
			return err
		}
		f.sought = append(f.sought, path)
		dir := config.FromWorkingDir(filepath.Dir(path))
		recorded := file.Sources[config.Relative(dir, f.Text.Name)]
		for i, names := range bindings.Follow(recorded, survey.Entries(f.Code)) {
			k := f.Keys.Keys[i]
			isBound := slices.ContainsFunc(f.Pages, func(entry config.Page) bool { return !added[entry.Name] && f.binds(entry)(k) })
			for _, name := range names {
				if !isBound && slices.Contains(file.Snapshots, name) {
					bound[k] = append(bound[k], f.addSnapshot(filepath.Join(dir, name), added))
				}
			}
		}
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
