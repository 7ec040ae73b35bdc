package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addAffected adds those files of a full check whose findings may depend on one of s.inputs.
func (s *selection) addAffected() error {
	if len(s.inputs) == 0 {
		return nil
	}
	candidates, err := s.wholeProjects()
	if err != nil {
		return err
	}
	changes := newChanges(s.inputs)
	bearing := make([][]string, len(candidates))
	parallel.Each(parallel.Cores(), len(candidates), func(_, i int) {
		bearing[i] = changes.bearingOn(s.configs, candidates[i].path)
	})
	used := map[string]bool{}
	for i, paths := range bearing {
		for _, path := range paths {
			used[path] = true
			s.add(candidates[i])
		}
	}
	for _, path := range s.inputs {
		if !s.changed && !used[config.Absolute(path)] {
			return fmt.Errorf("%s: no map is bound to this page; to check a map against it, write -s before it", path)
		}
	}
	return nil
}

// wholeProjects returns what a full check would take: from the working directory, and in each project that holds one of s.inputs.
func (s *selection) wholeProjects() ([]target, error) {
	whole := newSelection(s.configs, Options{Source: s.source})
	for _, path := range s.inputs {
		project, err := s.configs.For(path)
		if err != nil {
			return nil, err
		}
		if err := whole.addProject(project); err != nil {
			return nil, err
		}
		// A page that lies outside may still share its name with a map near it.
		for _, near := range config.NearPage(path) {
			if !config.Within(project.Dir, near) || !s.changed {
				whole.add(target{path: near})
			}
		}
	}
	working, err := s.configs.Working()
	if err == nil && s.changed {
		err = whole.addProject(working)
	}
	return whole.targets, err
}

// changes are the absolute paths of files that were changed, added or deleted.
type changes struct {
	paths []string
	// linkable are those that a page may load, as a style sheet or a frame.
	linkable []string
	links    *linkFinder
	imports  *extract.Graph
}

func newChanges(paths []string) *changes {
	c := &changes{}
	for _, path := range paths {
		path = config.Absolute(path)
		c.paths = append(c.paths, path)
		if mayBeLinked(path) {
			c.linkable = append(c.linkable, path)
		}
	}
	c.links = newLinkFinder(c.linkable)
	c.imports = extract.NewGraph(c.paths)
	return c
}

// bearingOn returns the changes on which the findings of a file may depend.
func (c *changes) bearingOn(configs *config.Finder, file string) (paths []string) {
	project, err := configs.For(file)
	if err != nil {
		return c.paths // Its check says what is wrong.
	}
	for _, path := range c.paths {
		isConfig := filepath.Base(path) == config.FileName && config.Within(filepath.Dir(path), file)
		isBaseline := project.Baseline != "" && path == config.Absolute(project.Baseline)
		if path == config.Absolute(file) || isConfig || isBaseline || project.MayBind(file, path) || project.Informs(path, file) {
			paths = append(paths, path)
		}
	}
	if len(c.linkable) > 0 {
		pages, _ := project.PagesFor(file) // It fails where the last page of a glob is gone, which MayBind has seen.
		for _, entry := range pages {
			paths = append(paths, c.links.loadedBy(entry)...)
		}
	}
	return slices.Concat(paths, c.bearingOnFlow(file), c.bearingOnCode(file))
}

// bearingOnFlow returns a flow's map, and the pages that it may come to. For any other file it returns nothing.
func (c *changes) bearingOnFlow(file string) []string {
	if !config.IsJSON(file) {
		return nil
	}
	data, err := source.ReadFile(file)
	if err != nil {
		return nil
	}
	text := source.Decode(file, data)
	if !strings.Contains(text.Text, `"initial_path"`) {
		return nil
	}
	doc, err := jsondoc.Parse(text)
	if err != nil || !flow.Is(doc.Root) {
		return nil
	}
	folder := config.Absolute(filepath.Dir(file))
	itsMap := filepath.Join(folder, filepath.FromSlash(doc.Root.Get("map").Str()))
	usesConfiguredPages := doc.Root.Get("base_url") != nil
	return slices.DeleteFunc(slices.Clone(c.paths), func(path string) bool {
		isItsPage := mayBeLinked(path) && (usesConfiguredPages || config.Holds(folder, path))
		return path != itsMap && !isItsPage
	})
}
