package check

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addMapsOfPages adds the files that are checked against one of s.pages, or against a page that may load it.
func (s *selection) addMapsOfPages() error {
	candidates, err := s.candidates()
	if err != nil {
		return err
	}
	changed, found := make([]string, len(s.pages)), make([]bool, len(s.pages))
	for i, path := range s.pages {
		changed[i] = config.Absolute(path)
	}
	for _, file := range candidates {
		project, err := s.configs.For(file.Path)
		if err != nil {
			return err
		}
		pages, err := project.PagesFor(file.Path)
		if err != nil {
			return err
		}
		if !project.Ignores(file.Path) && markAffecting(changed, pages, found) {
			s.add(target{path: file.Path, named: file.Named})
		}
	}
	if i := slices.Index(found, false); i >= 0 && !s.changed {
		return fmt.Errorf("%s: no map is bound to this page; to check a map against it, write -s before it", s.pages[i])
	}
	return nil
}

// markAffecting marks the changed files that are one of the pages, or may be
// among their style sheets or saved frames, and reports whether there is any.
func markAffecting(changed []string, pages []config.Page, marks []bool) (found bool) {
	for _, page := range pages {
		if page.Snapshot == "" {
			continue
		}
		snapshot := config.Absolute(page.Snapshot)
		folder, assets := filepath.Dir(snapshot), strings.TrimSuffix(snapshot, filepath.Ext(snapshot))+"_files"
		for i, path := range changed {
			if path == snapshot || config.Holds(assets, path) || strings.EqualFold(filepath.Ext(path), ".css") && config.Holds(folder, path) {
				marks[i], found = true, true
			}
		}
	}
	return found
}

// candidates returns the files that may be bound to s.pages: those that their projects list, and those near enough to be bound by name.
func (s *selection) candidates() ([]config.File, error) {
	var files []config.File
	projects, near := map[*config.Config]bool{}, nearby{}
	for _, path := range s.pages {
		project, err := s.configs.For(path)
		if err != nil {
			return nil, err
		}
		if !projects[project] {
			listed, err := project.Files()
			if err != nil {
				return nil, err
			}
			files, projects[project] = append(files, listed...), true
		}
		near.addAround(path)
	}
	for _, dir := range slices.Sorted(maps.Keys(near)) {
		for _, path := range config.List(dir, config.IsJSON) {
			files = append(files, config.File{Path: path})
		}
	}
	return files, nil
}

// nearby is a set of folders. Those that have been climbed through are true.
type nearby map[string]bool

func (n nearby) addAround(path string) {
	// The farthest file is a style sheet in snapshots/shop/cart_files.
	const levels = 4
	dir := filepath.Dir(path)
	for range levels {
		parent := filepath.Join(dir, "..")
		if !n[dir] && filepath.Base(config.Absolute(dir)) == config.SnapshotFolder {
			siblings, _ := os.ReadDir(parent) // A folder that cannot be read holds nothing to check.
			for _, sibling := range siblings {
				if folder := filepath.Join(parent, sibling.Name()); sibling.IsDir() && !n[folder] {
					n[folder] = false
				}
			}
		}
		if n[dir] = true; config.Repository(dir) == config.Absolute(dir) {
			return
		}
		dir = parent
	}
}
