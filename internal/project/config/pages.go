package config

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Page is a page that maps are checked against. It has a Snapshot, a URL or both.
type Page struct {
	Name string
	// Snapshot is a path from the working directory.
	Snapshot, URL string
	// Route is the path of the address of a page in a trace.
	Route string
	// Keys and Tags choose the keys that must hold on the page.
	Keys, Tags []string
	// Root is the project's folder, or "" for none.
	Root string
	// Given is set for a page that the command line names.
	Given bool
	// Node is the page's entry in the configuration, or nil.
	Node *jsondoc.Value
}

// Binds reports whether a key must hold on the page.
func (p Page) Binds(d *schema.Definition) bool {
	return slices.ContainsFunc(p.Tags, func(tag string) bool { return slices.Contains(d.Tags, tag) }) ||
		slices.ContainsFunc(p.Keys, func(pattern string) bool { return matchesKey(pattern, d.Key) })
}

func matchesKey(pattern, key string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		return pattern == key
	}
	// Keys are not paths: a slash or a bracket in one is an ordinary character.
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, `\`, `\\`), "[", `\[`)
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(key, "/", "\x00"))
	return matched
}

// File is a file that the configuration lists.
type File struct {
	Path string
	// Named is false for a file that a glob or a folder takes in, which need not be a map.
	Named bool
}

// Files returns the files that the configuration lists.
func (c *Config) Files() ([]File, error) {
	var files []File
	for _, binding := range c.Bindings {
		for _, pattern := range binding.Files {
			paths, err := c.expandFor(binding, pattern)
			if err != nil {
				return nil, err
			}
			for _, path := range paths {
				named := path == c.resolve(pattern)
				if named || !c.Ignores(path) {
					files = append(files, File{path, named})
				}
			}
		}
	}
	return files, nil
}

// Names reports whether the configuration lists a file by its path.
func (c *Config) Names(file string) bool {
	named := pattern{path: Absolute(file)}
	return slices.ContainsFunc(c.Bindings, func(b Binding) bool { return slices.Contains(b.patterns, named) })
}

// Lists reports whether the configuration lists a file by its path, its folder or a glob.
func (c *Config) Lists(file string) bool {
	absolute := Absolute(file)
	return slices.ContainsFunc(c.Bindings, func(b Binding) bool {
		// A folder of test code also holds fixtures.
		return (!b.isSource || language.IsSource(file)) && anyMatches(b.patterns, absolute)
	})
}

// MayBind reports whether a page at an absolute path is one of a file's, or would be if it existed.
func (c *Config) MayBind(file, page string) bool {
	file = Absolute(file)
	bound := false
	for _, binding := range c.Bindings {
		if binding.Pages == nil || !anyMatches(binding.patterns, file) {
			continue
		}
		bound = true
		if anyMatches(binding.pagePatterns, page) {
			return true
		}
	}
	return !bound && mayShareName(file, page)
}

// expand returns the files of a path, a folder or a glob. A plain path need not exist.
func (c *Config) expand(pattern string, wanted func(string) bool) (files []string, err error) {
	switch path := c.resolve(pattern); {
	case IsFolder(path):
		files, err = Walk(path, wanted)
	case isGlob(pattern) && !exists(path):
		files = glob(c.Dir, pattern)
	default:
		return []string{path}, nil
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: %q matches no file", c.Path, pattern)
	}
	return files, err
}

// PagesFor returns the pages of a map: those that the configuration binds it to, or else those that share its name.
func (c *Config) PagesFor(file string) ([]Page, error) {
	var pages []Page
	bound, absolute := false, Absolute(file)
	for _, binding := range c.Bindings {
		if binding.Pages == nil || !anyMatches(binding.patterns, absolute) {
			continue
		}
		bound = true
		for _, page := range binding.Pages {
			several, err := c.spread(page)
			if err != nil {
				return nil, err
			}
			pages = append(pages, several...)
		}
	}
	if bound {
		return pages, nil
	}
	// The working directory's configuration also serves files outside its project.
	root := c.Dir
	if !Within(root, file) {
		root = ""
	}
	for _, path := range c.byName(file) {
		pages = append(pages, Page{Name: filepath.ToSlash(path), Snapshot: path, Root: root})
	}
	return pages, nil
}

// spread gives a page its name, and makes several of one whose snapshot is a glob or a folder.
func (c *Config) spread(page Page) ([]Page, error) {
	if page.Snapshot == "" {
		page.Name = cmp.Or(page.Name, page.URL)
		return []Page{page}, nil
	}
	paths, err := c.expand(page.Node.Get("snapshot").Str(), IsSnapshot)
	pages := make([]Page, len(paths))
	for i, path := range paths {
		pages[i] = page
		if page.Name == "" || path != page.Snapshot {
			pages[i].Name, pages[i].Snapshot = Relative(c.Dir, path), path
		}
	}
	return pages, err
}

// GivenPages returns the pages of files and folders that the command line names.
func GivenPages(paths []string) ([]Page, error) {
	var pages []Page
	for _, path := range paths {
		files := []string{path}
		file, _ := CutMoment(path)
		info, err := os.Stat(file)
		if err == nil && info.IsDir() {
			files, err = PagesIn(path)
		}
		if err != nil {
			return nil, err
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s: the folder holds no saved page", path)
		}
		for _, file := range files {
			if !slices.ContainsFunc(pages, func(p Page) bool { return p.Snapshot == file }) {
				pages = append(pages, Page{Name: filepath.ToSlash(file), Snapshot: file, Given: true})
			}
		}
	}
	return pages, nil
}
