package language

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// dottedImports is Imports for a language whose modules have names such as shop.pages.cart. Only the disk can tell
// where such a name ends, so every member that is read from an import counts as a module too.
func dottedImports(l *Language, file *source.File) (names []string) {
	root, _ := l.Parse(file) // A file that does not parse imports nothing.
	// imported has the module of each name that an import declares, and opened those that are imported with *.
	imported := map[string]string{}
	var opened, mentioned []string
	root.Walk(func(n *syntax.Node) bool {
		if name := dottedName(n, imported); name != "" {
			names = append(names, name)
		}
		switch n.Kind {
		case syntax.Declare:
			if name := dottedName(n.Item(0), nil); name != "" {
				imported[n.X.Text] = name
			}
		case syntax.Export:
			opened = append(opened, n.X.Text)
		case syntax.Name, syntax.Property:
			mentioned = append(mentioned, n.Text, n.Type)
		}
		return true
	})
	slices.Sort(mentioned)
	for _, name := range slices.Compact(mentioned) {
		for _, module := range opened {
			names = append(names, Submodule(module, name))
		}
	}
	return names
}

// dottedName returns the module that an import, or a member of one, would be. Of other nodes it is "".
func dottedName(n *syntax.Node, imported map[string]string) string {
	switch {
	case n == nil:
	case n.Kind == syntax.Import:
		return n.Text
	case n.Kind == syntax.Name:
		return imported[n.Text]
	case n.Kind == syntax.Member:
		if outer := dottedName(n.X, imported); outer != "" {
			return Submodule(outer, n.Text)
		}
	}
	return ""
}

// Submodule returns the name of a module inside another, which in Python may be a lone dot.
func Submodule(outer, name string) string { return strings.TrimSuffix(outer, ".") + "." + name }
