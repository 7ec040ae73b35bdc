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
	loader module.Loader
	// configuration has, for a folder, those of the paths that configure the tests in and below it.
	configuration map[string][]string
	nodes         map[string]*node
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
	g := &Graph{configuration: map[string][]string{}, nodes: map[string]*node{}}
	g.loader.Watched = map[string]bool{}
	for _, path := range paths {
		g.loader.Watched[path] = true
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
	queue := []*node{g.node(file, false)}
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

func (g *Graph) node(path string, isFolder bool) *node {
	if known := g.nodes[path]; known != nil {
		return known
	}
	n := &node{}
	g.nodes[path] = n
	var files []string
	if isFolder {
		// A setting or a custom command may take its strings from an import.
		files, n.paths = eval.ConfigurationIn(&g.loader, path)
		n.paths = append(n.paths, g.configuration[path]...)
	} else {
		files, n.paths = g.loader.Imports(path)
	}
	if isRoot := isFolder && len(g.loader.Folders(path)) == 1; !isRoot {
		n.next = append(n.next, g.node(filepath.Dir(path), true))
	}
	for _, file := range files {
		n.next = append(n.next, g.node(file, false))
	}
	return n
}
