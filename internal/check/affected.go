package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addContext adds the files of a full check, of which some may depend on one of s.inputs.
func (s *selection) addContext() error {
	if len(s.inputs) == 0 {
		return nil
	}
	candidates, err := s.wholeProjects()
	for _, t := range candidates {
		if i, seen := s.index[config.Absolute(t.path)]; seen {
			s.targets[i].named = s.targets[i].named || t.named
		} else {
			t.isContext = true
			s.add(t)
		}
	}
	return err
}

// takeAffected sees that the jobs which depend on one of s.inputs are checked.
func (s *selection) takeAffected(jobs []job) error {
	if len(s.inputs) == 0 {
		return nil
	}
	changes := newChanges(s.inputs, jobs)
	bearing := make([][]string, len(jobs))
	parallel.Each(parallel.Cores(), len(jobs), func(_, i int) {
		bearing[i] = changes.bearingOn(s.configs, &jobs[i])
		jobs[i].isContext = jobs[i].isContext && len(bearing[i]) == 0
	})
	for _, path := range s.inputs {
		if !s.changed && !slices.Contains(slices.Concat(bearing...), config.Absolute(path)) {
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
	// tests are those that may use, or have used, the locators of a page object.
	tests   []string
	links   *linkFinder
	imports *extract.Graph
}

func newChanges(paths []string, jobs []job) *changes {
	c, hasLocators := &changes{}, map[string]bool{}
	for _, j := range jobs {
		hasLocators[config.Absolute(j.path)] = j.code != nil
	}
	for _, path := range paths {
		path = config.Absolute(path)
		c.paths = append(c.paths, path)
		if _, err := os.Stat(path); extract.IsSource(path) && (err != nil || hasLocators[path] || language.IsTest(path)) {
			c.tests = append(c.tests, path)
		}
		if mayBeLinked(path) {
			c.linkable = append(c.linkable, path)
		}
	}
	c.links = newLinkFinder(c.linkable)
	c.imports = extract.NewGraph(c.paths)
	return c
}

// bearingOn returns the changes on which the findings of a file may depend.
func (c *changes) bearingOn(configs *config.Finder, j *job) (paths []string) {
	file := j.path
	project, err := configs.For(file)
	if err != nil {
		return c.paths // Its check says what is wrong.
	}
	for _, path := range c.paths {
		isConfig := filepath.Base(path) == config.FileName && config.Within(filepath.Dir(path), file)
		isBaseline := project.Baseline != "" && path == config.Absolute(project.Baseline)
		// A listed folder is a target itself once its last file is gone.
		if config.Holds(config.Absolute(file), path) || isConfig || isBaseline || project.MayBind(file, path) || project.Informs(path, file) {
			paths = append(paths, path)
		}
	}
	if len(c.linkable) > 0 {
		pages, _ := project.PagesFor(file) // It fails where the last page of a glob is gone, which MayBind has seen.
		for _, entry := range pages {
			paths = append(paths, c.links.loadedBy(entry)...)
		}
	}
	return slices.Concat(paths, c.bearingOnFlow(file), c.bearingOnCode(j))
}

// bearingOnCode returns what a source file imports, its pages, and the tests that say what its locators may find there.
func (c *changes) bearingOnCode(j *job) []string {
	if j.code == nil {
		return nil
	}
	f, err := j.read()
	if err != nil {
		return c.paths // Its check says what is wrong.
	}
	paths := c.imports.Dependencies(config.Absolute(j.path))
	if f == nil {
		return paths
	}
	needed := slices.Clone(f.sought)
	for _, entry := range f.Pages {
		needed = append(append(needed, config.Absolute(entry.Snapshot)), c.links.loadedBy(entry)...)
	}
	if len(f.Pages) > 0 && extract.MayBeDependency(config.Absolute(j.path)) {
		needed = append(needed, c.tests...)
	}
	return append(paths, slices.DeleteFunc(slices.Clone(c.paths), func(path string) bool { return !slices.Contains(needed, path) })...)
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
