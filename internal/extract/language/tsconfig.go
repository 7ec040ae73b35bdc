package language

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// aliases are the baseUrl and the paths of a tsconfig.json.
type aliases struct {
	// folder is that of the configuration itself, and pathsFolder that of the file that has the paths.
	folder, pathsFolder string
	baseURL             string
	paths               *syntax.Node
}

// aliasesFor returns those of the nearest configuration that has any. One without may refer to several that do.
func aliasesFor(files Files, folder string) (found []*aliases) {
	for _, above := range files.Folders(folder) {
		path := firstFile(files, filepath.Join(above, "tsconfig.json"), filepath.Join(above, "jsconfig.json"))
		if path == "" {
			continue
		}
		if own := aliasesIn(files, path); own != nil {
			return []*aliases{own}
		}
		for _, reference := range itemsOf(files.JSON(path).Field("references")) {
			referred := aliasesIn(files, configAt(files, filepath.Join(above, textOf(reference.Field("path")))))
			if referred != nil && isUnder(referred.folder, folder) {
				found = append(found, referred)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func isUnder(outer, path string) bool {
	_, isInside := disk.Relative(outer, path)
	return isInside
}

// configAt completes the path of a configuration, which may name its folder or lack its extension.
func configAt(files Files, path string) string {
	return firstFile(files, path, path+".json", filepath.Join(path, "tsconfig.json"))
}

// aliasesIn reads a configuration with those that it extends. It returns nil if they have no alias.
func aliasesIn(files Files, path string) *aliases {
	found := &aliases{folder: filepath.Dir(path)}
	// A file may extend itself, or several that extend each other.
	const mostFiles = 20
	waiting := []string{path}
	for i := 0; i < mostFiles && len(waiting) > 0; i++ {
		waiting = append(found.read(files, waiting[0]), waiting[1:]...)
	}
	if found.baseURL == "" && found.paths == nil {
		return nil
	}
	return found
}

// read takes what is not set yet from a configuration, and returns the files that it extends, the strongest first.
func (a *aliases) read(files Files, path string) (extended []string) {
	folder, config := filepath.Dir(path), files.JSON(path)
	options := config.Field("compilerOptions")
	if base := options.Field("baseUrl"); base != nil && a.baseURL == "" {
		a.baseURL = a.join(folder, base.Text)
	}
	if a.paths == nil {
		a.paths, a.pathsFolder = options.Field("paths"), folder
	}
	for _, name := range slices.Backward(stringsIn(config.Field("extends"))) {
		if strings.HasPrefix(name, ".") {
			extended = append(extended, configAt(files, filepath.Join(folder, name)))
		} else if inPackage, rest := packageOf(files, folder, name); inPackage != "" {
			extended = append(extended, configAt(files, filepath.Join(inPackage, rest)))
		}
	}
	return extended
}

func (a *aliases) join(folder, path string) string {
	if rest, isOwn := strings.CutPrefix(path, "${configDir}"); isOwn {
		return filepath.Join(a.folder, rest)
	}
	return filepath.Join(folder, path)
}

// candidates returns the paths that a name may stand for.
func (a *aliases) candidates(name string) (paths []string) {
	for _, target := range targetsOf(a.paths, name) {
		paths = append(paths, a.join(cmp.Or(a.baseURL, a.pathsFolder), target))
	}
	if a.baseURL != "" {
		paths = append(paths, filepath.Join(a.baseURL, name))
	}
	return paths
}

// targetsOf looks a name up among patterns that may have a star. The name itself wins, and then the longest prefix.
func targetsOf(patterns *syntax.Node, name string) (targets []string) {
	if exact := patterns.Field(name); exact != nil {
		return stringsIn(exact)
	}
	longest := -1
	for _, pattern := range itemsOf(patterns) {
		prefix, suffix, hasStar := strings.Cut(pattern.Text, "*")
		rest, starts := strings.CutPrefix(name, prefix)
		star, ends := strings.CutSuffix(rest, suffix)
		if !hasStar || !starts || !ends || len(prefix) <= longest {
			continue
		}
		targets, longest = stringsIn(pattern.X), len(prefix)
		for i, target := range targets {
			targets[i] = strings.ReplaceAll(target, "*", star)
		}
	}
	return targets
}

// stringsIn returns the strings of a JSON value in their order, but for the paths of type declarations.
func stringsIn(value *syntax.Node) (texts []string) {
	value.Walk(func(n *syntax.Node) bool {
		if n.Kind == syntax.String && !strings.HasSuffix(n.Text, ".d.ts") {
			texts = append(texts, n.Text)
		}
		return true
	})
	return texts
}

func itemsOf(n *syntax.Node) []*syntax.Node { return cmp.Or(n, &syntax.Node{}).Items }

func textOf(n *syntax.Node) string { return cmp.Or(n, &syntax.Node{}).Text }
