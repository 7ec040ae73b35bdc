package check

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// target is a file to check.
type target struct {
	path string
	// given is set if the command line names the file, and named if it must then be checked whatever it holds.
	given, named bool
}

// selection gathers the files of a run, each once.
type selection struct {
	configs *config.Finder
	// changed says that the paths are changed files, of which any may have no bearing on a map.
	changed bool
	// pages has the paths that stand for the maps bound to them.
	pages   []string
	targets []target
	index   map[string]int
}

func selectTargets(configs *config.Finder, paths []string, changed bool) ([]target, error) {
	s := &selection{configs: configs, changed: changed, index: map[string]int{}}
	if len(paths) == 0 && !changed {
		project, err := configs.Working()
		if err != nil {
			return nil, err
		}
		if err := s.addProject(project); err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if err := s.addPath(filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	err := s.addMapsOfPages()
	return s.targets, err
}

func (s *selection) add(t target) {
	key := config.Absolute(t.path)
	if i, seen := s.index[key]; !seen {
		s.index[key], s.targets = len(s.targets), append(s.targets, t)
	} else if t.named {
		s.targets[i] = t
	}
}

func (s *selection) addPath(path string) error {
	info, err := os.Stat(path)
	deleted := s.changed && os.IsNotExist(err)
	switch {
	case err != nil && !deleted:
		return err
	case !deleted && info.IsDir():
		return s.addFolder(path)
	case config.IsSnapshot(path) || s.changed && !config.IsJSON(path):
		s.pages = append(s.pages, path)
		return nil
	case deleted:
		return nil
	case filepath.Base(path) == config.FileName || s.configs.Path != "" && config.Absolute(path) == config.Absolute(s.configs.Path):
		project, err := s.configs.Load(path)
		if err != nil {
			return err
		}
		return s.addProject(project)
	}
	project, err := s.configs.For(path)
	if err == nil && (!s.changed || !project.Ignores(path)) {
		s.add(target{path: path, given: !s.changed, named: !s.changed})
	}
	return err
}

// addProject adds the files that a configuration lists, or if it lists none, those in its folder.
func (s *selection) addProject(project *config.Config) error {
	if len(project.Bindings) == 0 {
		return s.addFolder(filepath.Clean(project.Dir))
	}
	files, err := project.Files()
	for _, file := range files {
		s.add(target{path: file.Path, named: file.Named})
	}
	return err
}

func (s *selection) addFolder(dir string) error {
	paths, err := config.Walk(dir, config.IsJSON)
	if err != nil {
		return err
	}
	outer, err := s.configs.For(filepath.Join(dir, config.FileName))
	if err != nil {
		return err
	}
	for _, path := range slices.DeleteFunc(paths, outer.Ignores) {
		project, err := s.configs.For(path)
		if err != nil {
			return err
		}
		if !project.Ignores(path) {
			s.add(target{path: path})
		}
	}
	// A listed file that is missing, or lies where the walk does not go, must not pass in silence.
	files, err := outer.Files()
	for _, file := range files {
		if config.Within(dir, file.Path) {
			s.add(target{path: file.Path, named: file.Named})
		}
	}
	return err
}
