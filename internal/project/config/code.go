package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
)

// ListsMaps reports whether the configuration has entries under "maps".
func (c *Config) ListsMaps() bool {
	return slices.ContainsFunc(c.Bindings, func(b Binding) bool { return !b.isSource })
}

// TestIDAttribute returns the attribute that an entry of "sources" sets for a file, or "".
func (c *Config) TestIDAttribute(file string) string {
	for _, binding := range c.Bindings {
		if binding.testIDAttribute != "" && anyMatches(binding.patterns, Absolute(file)) {
			return binding.testIDAttribute
		}
	}
	return ""
}

// HasApplication reports whether the configuration says where the application's own source is.
func (c *Config) HasApplication() bool { return len(c.application) > 0 }

// ApplicationFiles returns those files of the application that are wanted.
func (c *Config) ApplicationFiles(wanted func(string) bool) ([]string, error) {
	return c.expandCode(c.Document.Root.Get("application").Strings(), wanted)
}

// Users returns the source files that ask for the keys of a map.
func (c *Config) Users(mapFile string) ([]string, error) {
	return c.expandCode(c.usedBy(mapFile), language.IsSource)
}

// MapsUsedWith returns, in order, the files besides one map whose keys a source file may be asking for.
func (c *Config) MapsUsedWith(mapFile, code string) ([]string, error) {
	files, err := c.Files()
	own := c.usedBy(mapFile)
	var maps []string
	for _, file := range files {
		patterns := c.usedBy(file.Path)
		isUsed := len(patterns) > 0 && (slices.Equal(patterns, own) || anyMatches(c.patterns(patterns), Absolute(code)))
		if isUsed && Absolute(file.Path) != Absolute(mapFile) && Absolute(file.Path) != Absolute(c.Path) {
			maps = append(maps, file.Path)
		}
	}
	slices.Sort(maps)
	return maps, err
}

func (c *Config) usedBy(mapFile string) (patterns []string) {
	for _, binding := range c.Bindings {
		if len(binding.usedBy) > 0 && anyMatches(binding.patterns, Absolute(mapFile)) {
			patterns = append(patterns, binding.usedBy...)
		}
	}
	return patterns
}

// Uses reports whether a file is a part of the application, or asks for the keys of a map.
func (c *Config) Uses(path string) bool {
	lists := func(patterns []string) bool { return anyMatches(c.patterns(patterns), Absolute(path)) }
	return anyMatches(c.application, Absolute(path)) || slices.ContainsFunc(c.Bindings, func(b Binding) bool { return lists(b.usedBy) })
}

// Informs reports whether the check of a file reads the one at an absolute path, as application or as user of its keys.
func (c *Config) Informs(path, file string) bool {
	return anyMatches(c.application, path) || anyMatches(c.patterns(c.usedBy(file)), path)
}

func (c *Config) expandFor(binding Binding, pattern string) ([]string, error) {
	if binding.isSource {
		return c.expandCode([]string{pattern}, language.IsSource)
	}
	return c.expand(pattern, func(path string) bool { return IsJSON(path) || selectorfile.Is(path) })
}

// expandCode is expand for code, where a folder or a glob takes in no file that Git or the configuration ignores.
func (c *Config) expandCode(patterns []string, wanted func(string) bool) ([]string, error) {
	var files []string
	for _, text := range patterns {
		start := c.resolve(text)
		if isGlob(text) && !exists(start) {
			base, _ := doublestar.SplitPattern(globOf(slashed(text)))
			start = c.resolve(base)
		} else if !IsFolder(start) {
			files = append(files, start)
			continue
		}
		matching := c.patterns([]string{text})
		found, err := new(Finder).WalkCode(start, func(path string) bool { return wanted(path) && anyMatches(matching, Absolute(path)) })
		if len(found) == 0 && (err == nil || !exists(start)) {
			err = fmt.Errorf("%s: %q matches no source file", c.Path, text)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(found, c.Ignores)...)
	}
	return files, nil
}

// InApplication returns the part of an absolute path below the entry of "application" that takes it in, or "".
func (c *Config) InApplication(file string) string {
	for _, p := range c.application {
		if !anyMatches([]pattern{p}, file) || c.Ignores(file) {
			continue
		}
		base, _ := doublestar.SplitPattern(p.glob)
		// A library is listed for its built files.
		if p.path == file || strings.Contains(file, "node_modules") {
			return filepath.Base(file)
		}
		return Relative(filepath.Join(p.path, base), file)
	}
	return ""
}
