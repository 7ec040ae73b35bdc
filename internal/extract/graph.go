package extract

import (
	"math/big"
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
	// paths are in order.
	paths []string
}

// node is a source file, or the configuration that a folder has.
type node struct {
	// needs has a bit for each of the graph's paths that it depends on, also through others.
	needs big.Int
	users []*node
}

// add passes what is new to it on to its users, so that no file need search all that it imports.
func (n *node) add(needs *big.Int) {
	if needs.Sign() == 0 || new(big.Int).AndNot(needs, &n.needs).Sign() == 0 {
		return
	}
	n.needs.Or(&n.needs, needs)
	for _, user := range n.users {
		user.add(&n.needs)
	}
}

func (n *node) use(other *node) {
	other.users = append(other.users, n)
	n.add(&other.needs)
}

// NewGraph returns the Graph for some absolute paths, which need not exist. It takes them beforehand because a file's
// dependencies cannot all be listed: any name with "config" in it would be one, if a file had it.
func NewGraph(paths []string) *Graph {
	g := &Graph{configuration: map[string][]string{}, nodes: map[string]*node{}, paths: slices.Compact(slices.Sorted(slices.Values(paths)))}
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
	n := g.node(file, false)
	for i := range n.needs.BitLen() {
		if n.needs.Bit(i) == 1 {
			paths = append(paths, g.paths[i])
		}
	}
	return paths
}

func (g *Graph) node(path string, isFolder bool) *node {
	if known := g.nodes[path]; known != nil {
		return known
	}
	n := &node{}
	g.nodes[path] = n
	var files, watched []string
	if isFolder {
		// A setting or a custom command may take its strings from an import.
		files, watched = eval.ConfigurationIn(&g.loader, path)
		watched = append(watched, g.configuration[path]...)
	} else {
		files, watched = g.loader.Imports(path)
	}
	for _, needed := range watched {
		i, _ := slices.BinarySearch(g.paths, needed)
		n.needs.SetBit(&n.needs, i, 1)
	}
	if isRoot := isFolder && len(g.loader.Folders(path)) == 1; !isRoot {
		n.use(g.node(filepath.Dir(path), true))
	}
	for _, file := range files {
		n.use(g.node(file, false))
	}
	return n
}
