package check

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// target is a file to check.
type target struct {
	path string
	// given is set if the command line names the file, and named if it must then be checked whatever it holds.
	given, named bool
	// isPlain is set if it was reached through no link, and so cannot lie outside the repository.
	isPlain bool
	// isContext is set for a file that is checked only if a change bears on it. Code is read anyway, since it uses the locators of others.
	isContext bool
}

// selection gathers the files of a run, each once.
type selection struct {
	configs *config.Finder
	// changed says that the paths are changed files, of which any may have no bearing on a map.
	changed bool
	// source takes the source files in every folder that is searched.
	source bool
	// inputs has the paths that stand for the files that depend on them, as a page does for its maps.
	inputs []string
	// folders are those of which every file is taken.
	folders  []string
	targets  []target
	index    map[string]int
	projects map[string]bool
}

func newSelection(configs *config.Finder, o Options) *selection {
	return &selection{
		configs:  configs,
		changed:  o.Changed,
		source:   o.Source,
		index:    map[string]int{},
		projects: map[string]bool{},
	}
}

func selectTargets(configs *config.Finder, o Options) (*selection, error) {
	s := newSelection(configs, o)
	if len(o.Paths) == 0 && !o.Changed {
		project, err := configs.Working()
		if err != nil {
			return nil, err
		}
		if err := s.addProject(project); err != nil {
			return nil, err
		}
	}
	for _, path := range o.Paths {
		if err := s.addPath(filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	return s, s.addContext()
}

func (s *selection) add(t target) {
	key := config.Absolute(t.path)
	if i, seen := s.index[key]; !seen {
		s.index[key] = len(s.targets)
		s.targets = append(s.targets, t)
	} else if t.named {
		s.targets[i] = t
	}
}

func (s *selection) addPath(path string) error {
	info, err := os.Stat(path)
	deleted := s.changed && os.IsNotExist(err)
	if err != nil && !deleted {
		return err
	}
	if !deleted && info.IsDir() {
		return s.addFolder(path)
	}
	if s.changed && extract.IsSource(path) {
		s.inputs = append(s.inputs, path)
		return nil
	}
	if project, err := s.configs.For(path); err == nil && s.changed && project.Uses(path) {
		s.inputs = append(s.inputs, path)
	}
	if config.IsSnapshot(path) || s.changed && (facts.CanRead(path) || mayBeLinked(path)) {
		s.inputs = append(s.inputs, path)
	}
	switch {
	case deleted, config.IsSnapshot(path), s.changed && !config.IsJSON(path) && !selectorfile.Is(path):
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

// addProject adds the files that a configuration lists, or if it lists none, those in its folder. The projects inside it follow.
func (s *selection) addProject(project *config.Config) error {
	if s.projects[project.Path] {
		return nil
	}
	s.projects[project.Path] = true
	dir := filepath.Clean(project.Dir)
	s.folders = append(s.folders, dir)
	if !project.ListsMaps() || s.source {
		if err := s.addFolder(dir); err != nil {
			return err
		}
	}
	if err := s.addListed(project, ""); err != nil || !project.ListsMaps() {
		return err
	}
	nested, err := config.Walk(dir, isConfiguration)
	if err != nil {
		return err
	}
	return s.addProjects(slices.DeleteFunc(nested, project.Ignores))
}

func isConfiguration(path string) bool { return filepath.Base(path) == config.FileName }

// addProjects adds nothing where one configuration serves every file.
func (s *selection) addProjects(configurations []string) error {
	if s.configs.Path != "" {
		return nil
	}
	for _, path := range configurations {
		project, err := s.configs.Load(path)
		if err != nil {
			return err
		}
		if err := s.addProject(project); err != nil {
			return err
		}
	}
	return nil
}

// addListed adds the files that a configuration lists. With a folder, it adds only those in it.
func (s *selection) addListed(project *config.Config, dir string) error {
	files, err := project.Files()
	for _, file := range files {
		if dir == "" || config.Within(dir, file.Path) {
			s.add(target{path: file.Path, named: file.Named})
		}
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
	s.folders = append(s.folders, dir)
	paths = slices.DeleteFunc(paths, outer.Ignores)
	projects := []*config.Config{outer}
	for _, path := range paths {
		project, err := s.configs.For(path)
		if err != nil {
			return err
		}
		if !project.Ignores(path) {
			s.add(target{path: path})
		}
		if isConfiguration(path) && project != outer {
			projects = append(projects, project)
		}
	}
	// A listed file that is missing, or lies where the walk does not go, must not pass in silence.
	for _, project := range projects {
		if err := s.addListed(project, dir); err != nil {
			return err
		}
	}
	return s.addCodeIn(dir, outer)
}
