package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addCodeIn adds the source files of a folder that has been searched for maps, if they are asked for or it has no map.
// A project that lists its files gets no others unasked.
func (s *selection) addCodeIn(dir string, project *config.Config, found []string) error {
	if !s.source && (len(project.Bindings) > 0 || slices.ContainsFunc(found, isOwnFile)) {
		return nil
	}
	paths, err := config.WalkCode(dir, extract.IsSource)
	for _, path := range paths {
		if !project.Ignores(path) {
			s.add(target{path: path, isPlain: true})
		}
	}
	return err
}

// isOwnFile reports whether a JSON file is a map, a recording or a flow.
func isOwnFile(path string) bool {
	data, err := source.ReadFile(path)
	if err != nil {
		return startHasClue(path)
	}
	text := source.Decode(path, data)
	if !HasClue(text.Text) && !strings.Contains(text.Text, "selector-map") && !strings.Contains(text.Text, `"steps"`) && !strings.Contains(path, ".map.") {
		return false
	}
	doc, err := jsondoc.Parse(text)
	return err != nil || KindOf(doc) != ""
}

// addChangedCode adds a changed source file if a full check would take it.
func (s *selection) addChangedCode(path string) error {
	project, err := s.configs.For(path)
	if err != nil {
		return err
	}
	if extract.MayBeDependency(config.Absolute(path)) || project.Uses(path) {
		s.inputs = append(s.inputs, path)
	}
	if _, err := os.Stat(path); err == nil && !project.Ignores(path) && (s.source || project.Lists(path) || s.hasOnlyCode(project)) {
		s.add(target{path: path})
	}
	return nil
}

// hasOnlyCode reports whether a project lists no files, and a search of it finds no map.
func (s *selection) hasOnlyCode(project *config.Config) bool {
	only, known := s.onlyCode[project.Path]
	if !known && len(project.Bindings) == 0 {
		found, _ := config.Walk(filepath.Clean(project.Dir), config.IsJSON) // A folder that cannot be read holds no map.
		only = !slices.ContainsFunc(found, isOwnFile)
		s.onlyCode[project.Path] = only
	}
	return only
}

// bearingOnCode returns the changed files that the locators of a source file depend on.
func (c *changes) bearingOnCode(file string) []string {
	if !extract.IsSource(file) {
		return nil
	}
	data, err := extract.Limit.ReadFile(file)
	if err != nil || !extract.MayHaveLocators(source.Decode(file, data)) {
		return nil
	}
	return c.imports.Dependencies(config.Absolute(file))
}
