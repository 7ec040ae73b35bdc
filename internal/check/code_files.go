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
	if !isTestFile(path) || project.Uses(path) {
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

// isTestFile knows by its name a file that a runner takes, and so no other file imports.
func isTestFile(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, "test_") ||
		slices.ContainsFunc([]string{".spec.", ".test.", ".cy.", "_test.py"}, func(mark string) bool { return strings.Contains(name, mark) })
}

// bearingOnCode returns the changed files that a source file may import, by whether it mentions their names.
func (c *changes) bearingOnCode(file string) []string {
	importable := slices.DeleteFunc(slices.Clone(c.paths), func(path string) bool { return !extract.IsSource(path) && !config.IsJSON(path) })
	if !extract.IsSource(file) || len(importable) == 0 {
		return nil
	}
	data, err := extract.Limit.ReadFile(file)
	if err != nil {
		return nil
	}
	text := source.Decode(file, data).Text
	return slices.DeleteFunc(importable, func(path string) bool {
		return !mayImport(text, path)
	})
}

// mayImport reports whether a text has a file's name as an import in that file's language would.
func mayImport(text, path string) bool {
	name := config.Stem(path)
	if name == "index" || name == "__init__" {
		name = filepath.Base(filepath.Dir(path))
	}
	if extension := filepath.Ext(path); extension == ".py" || extension == ".java" {
		return strings.Contains(text, name)
	}
	return slices.ContainsFunc([]string{"'", `"`, ".js", ".ts", ".mjs", ".cjs", "/index"}, func(end string) bool { return strings.Contains(text, "/"+name+end) })
}
