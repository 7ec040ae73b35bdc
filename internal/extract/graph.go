package extract

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
)

// Graph tells which of some paths the locators of a source file depend on. It finds imports as Read does, but
// evaluates nothing, and scans each file once. It is safe to use from many goroutines.
type Graph struct {
	mutex  sync.Mutex
	loader *module.Loader
	// configuration has, for a folder, those of the paths that configure the tests in and below it.
	configuration  map[string][]string
	files, folders map[string]*node
}

// node is a source file, or the configuration that a folder has.
type node struct {
	// paths are those of the graph's paths that it depends on directly.
	paths []string
	next  []*node
}

// NewGraph returns the Graph for some absolute paths, which need not exist. It takes them beforehand because a file's
// dependencies cannot all be listed: any name with "config" in it would be one, if a file had it.
func NewGraph(paths []string) *Graph {
	g := &Graph{
		loader:        module.NewLoader(nil),
		configuration: map[string][]string{},
		files:         map[string]*node{},
		folders:       map[string]*node{},
	}
	for _, path := range paths {
		g.loader.Watch(path)
		for _, folder := range eval.FoldersConfiguredBy(path) {
			g.configuration[folder] = append(g.configuration[folder], path)
		}
	}
	return g
}

// MayBeDependency reports by a source file's name whether the locators of another may depend on it.
func MayBeDependency(path string) bool {
	return !language.IsTest(path) || language.Of(path).ImportsTests || len(eval.FoldersConfiguredBy(path)) > 0
}

// Dependencies returns, in order, those of the graph's paths that the file at an absolute path depends on: the files
// that it imports, also through others, the paths that were tried in vain for those, and the configuration of
// TypeScript and of the frameworks.
func (g *Graph) Dependencies(file string) (paths []string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	queue := []*node{g.file(file)}
	seen := map[*node]bool{queue[0]: true}
	for i := 0; i < len(queue); i++ {
		paths = append(paths, queue[i].paths...)
		for _, next := range queue[i].next {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (g *Graph) file(path string) *node {
	if known := g.files[path]; known != nil {
		return known
	}
	n := &node{}
	g.files[path] = n
	imported, watched := g.loader.Imports(path)
	n.paths = watched
	n.next = append(n.next, g.folder(filepath.Dir(path)))
	for _, other := range imported {
		n.next = append(n.next, g.file(other))
	}
	return n
}

func (g *Graph) folder(path string) *node {
	if known := g.folders[path]; known != nil {
		return known
	}
	n := &node{paths: g.configuration[path]}
	g.folders[path] = n
	if folders := g.loader.Folders(path); len(folders) > 1 {
		n.next = append(n.next, g.folder(folders[1]))
	}
	// A setting or a custom command may take its strings from an import.
	for _, file := range eval.ConfigurationIn(g.loader, path) {
		n.next = append(n.next, g.file(file))
	}
	return n
}
