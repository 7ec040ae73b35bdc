package language

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// aliases are the baseUrl and the paths of a tsconfig.json.
type aliases struct {
	baseURL string
	paths   *syntax.Node
	// pathsFolder is that of the file that has the paths, which counts if there is no baseUrl.
	pathsFolder string
}

func aliasesOf(files Files, folder string) *aliases {
	found := &aliases{}
	path := firstFile(files, filepath.Join(folder, "tsconfig.json"), filepath.Join(folder, "jsconfig.json"))
	if path == "" {
		return found
	}
	// A file may extend itself, or several that extend each other.
	const mostFiles = 20
	queue := []string{path}
	for i := 0; i < min(len(queue), mostFiles); i++ {
		queue = append(queue, found.read(filepath.Dir(queue[i]), files.JSON(queue[i]))...)
	}
	return found
}

// read takes what is not set yet from a configuration in a folder, and returns the files that it extends.
func (a *aliases) read(folder string, config *syntax.Node) (extended []string) {
	options := config.Field("compilerOptions")
	if base := options.Field("baseUrl"); base != nil && a.baseURL == "" {
		a.baseURL = filepath.Join(folder, base.Text)
	}
	if a.paths == nil {
		a.paths, a.pathsFolder = options.Field("paths"), folder
	}
	if extends := config.Field("extends"); extends != nil {
		for _, name := range slices.Backward(append([]*syntax.Node{extends}, extends.Items...)) {
			if strings.HasPrefix(name.Text, ".") {
				extended = append(extended, filepath.Join(folder, strings.TrimSuffix(name.Text, ".json")+".json"))
			}
		}
	}
	return extended
}

// candidates returns the paths that a name may stand for. Of the patterns that fit, the longest prefix wins.
func (a *aliases) candidates(name string) []string {
	var best []string
	longest := -1
	for i := 0; a.paths.Item(i) != nil; i++ {
		pattern := a.paths.Item(i)
		prefix, suffix, hasStar := strings.Cut(pattern.Text, "*")
		rest, starts := strings.CutPrefix(name, prefix)
		star, ends := strings.CutSuffix(rest, suffix)
		fits := name == pattern.Text
		if hasStar {
			fits = starts && ends
		}
		if !fits || len(prefix) <= longest || pattern.X == nil {
			continue
		}
		best, longest = nil, len(prefix)
		for _, target := range pattern.X.Items {
			path := strings.Replace(strings.TrimPrefix(target.Text, "${configDir}"), "*", star, 1)
			best = append(best, filepath.Join(cmp.Or(a.baseURL, a.pathsFolder), path))
		}
	}
	if a.baseURL != "" {
		best = append(best, filepath.Join(a.baseURL, name))
	}
	return best
}
