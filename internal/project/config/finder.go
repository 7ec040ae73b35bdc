package config

import (
	"fmt"
	"path/filepath"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/git"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// Finder finds the configuration of each file in a run, and reads each configuration once.
// It is safe to use from many goroutines.
type Finder struct {
	// Path is a configuration that serves every file, or "".
	Path string
	// OtherRules has the ids of the rules that run besides the built-in ones.
	OtherRules []string

	mutex  sync.Mutex
	byPath map[string]*Config
	// none serves the files that have no configuration.
	none Config
	// nearest has what Find gave for each folder.
	nearest      sync.Map
	repositories memo.Shared[*git.Repository]
}

// Working returns the configuration of the working directory.
func (f *Finder) Working() (*Config, error) {
	if f.Path != "" {
		return f.Load(f.Path)
	}
	return f.Load(f.find("."))
}

// For returns the configuration nearest above a file, or else that of the working directory.
func (f *Finder) For(file string) (*Config, error) {
	if f.Path == "" {
		if path := f.find(filepath.Dir(file)); path != "" {
			return f.Load(path)
		}
	}
	return f.Working()
}

// find is Find, and looks into each folder once.
func (f *Finder) find(dir string) string {
	dir = Absolute(dir)
	if path, known := f.nearest.Load(dir); known {
		return path.(string)
	}
	var path string
	if exists(filepath.Join(dir, FileName)) || isRepository(dir) || dir == filepath.Dir(dir) {
		path = Find(dir)
	} else {
		path = f.find(filepath.Dir(dir))
	}
	f.nearest.Store(dir, path)
	return path
}

// Git is git.Open, once for the run, so that a repository's files are listed once.
func (f *Finder) Git(root string, isOwn bool) *git.Repository {
	isOwn = isOwn && git.IsInHook()
	repository, _ := f.repositories.Get(fmt.Sprint(isOwn, root), func() (*git.Repository, error) { return git.Open(root, isOwn), nil })
	return repository
}

// Load is the package's Load, with the zero Config for "".
func (f *Finder) Load(path string) (*Config, error) {
	if path == "" {
		return &f.none, nil
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if c := f.byPath[Absolute(path)]; c != nil {
		return c, nil
	}
	c, err := Load(path, f.OtherRules...)
	if err != nil {
		return nil, err
	}
	if f.byPath == nil {
		f.byPath = map[string]*Config{}
	}
	f.byPath[Absolute(path)] = c
	return c, nil
}

// Pages returns the pages of a map: the given ones if there are any, and otherwise its own.
func (c *Config) Pages(file string, given []Page) ([]Page, error) {
	if len(given) == 0 {
		return c.PagesFor(file)
	}
	pages := make([]Page, len(given))
	for i, page := range given {
		page.Root = c.Dir
		pages[i] = page
	}
	return pages, nil
}
