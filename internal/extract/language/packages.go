package language

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

const (
	npmManifest   = "package.json"
	pnpmWorkspace = "pnpm-workspace.yaml"
)

// packageCandidates returns the paths that a name may stand for in a package of the repository.
func packageCandidates(files Files, folder, name string) (paths []string) {
	var targets []string
	inPackage, rest := packageOf(files, folder, name)
	switch exports := manifestIn(files, inPackage).Field("exports"); {
	case strings.HasPrefix(name, "#"):
		inPackage = nearestPackage(files, folder)
		targets = targetsOf(manifestIn(files, inPackage).Field("imports"), name)
	case inPackage == "":
	case strings.HasPrefix(textOf(exports.Item(0)), ".") && exports.Is(syntax.Object):
		targets = targetsOf(exports, "."+rest)
	case rest != "":
		targets = []string{rest}
	default:
		manifest := manifestIn(files, inPackage)
		targets = slices.Concat(stringsIn(exports), stringsIn(manifest.Field("module")), stringsIn(manifest.Field("main")), []string{"index"})
	}
	for _, target := range targets {
		paths = append(paths, filepath.Join(inPackage, target))
	}
	return paths
}

func manifestIn(files Files, folder string) *syntax.Node {
	if folder == "" {
		return nil
	}
	return files.JSON(filepath.Join(folder, npmManifest))
}

func nearestPackage(files Files, folder string) string {
	for _, above := range files.Folders(folder) {
		if manifestIn(files, above) != nil {
			return above
		}
	}
	return ""
}

// packageOf returns the folder of the package that a name starts with, if the repository has it, and the rest of the name.
func packageOf(files Files, folder, name string) (inPackage, rest string) {
	parts := strings.SplitN(name, "/", 3)
	wanted := parts[0]
	if strings.HasPrefix(name, "@") && len(parts) > 1 {
		wanted += "/" + parts[1]
	}
	rest = name[len(wanted):]
	for _, above := range files.Folders(folder) {
		manifest := manifestIn(files, above)
		if linked := linkIn(manifest, wanted); linked != "" {
			return filepath.Join(above, linked), rest
		}
		if textOf(manifest.Field("name")) == wanted && manifest.Field("exports") != nil {
			return above, rest // A package may import itself.
		}
		if !files.IsFile(filepath.Join(above, pnpmWorkspace)) && manifest.Field("workspaces") == nil {
			continue
		}
		for _, member := range files.Workspaces(above) {
			// Asking for each manifest makes it a dependency, also when it is gone.
			if files.IsFile(member.manifest) && member.name == wanted {
				return filepath.Dir(member.manifest), rest
			}
		}
	}
	return "", ""
}

// linkIn returns the path of a dependency such as "file:../selectors", or "".
func linkIn(manifest *syntax.Node, name string) string {
	for _, kind := range []string{"dependencies", "devDependencies"} {
		protocol, target, _ := strings.Cut(textOf(manifest.Field(kind).Field(name)), ":")
		if protocol == "file" || protocol == "link" {
			return target
		}
	}
	return ""
}

// Workspace is one package of a repository that has several.
type Workspace struct{ name, manifest string }

// Workspaces returns what npm, Yarn or pnpm takes for the packages of a root.
func Workspaces(files Files, root string) (members []Workspace) {
	for _, folder := range workspaceFolders(files, root) {
		var manifest struct{ Name string }
		path := filepath.Join(folder, npmManifest)
		_ = json.Unmarshal([]byte(files.Text(path)), &manifest) // A damaged file gives no name.
		members = append(members, Workspace{manifest.Name, path})
	}
	return members
}

func workspaceFolders(files Files, root string) (folders []string) {
	var pnpm struct{ Packages []string }
	_ = yaml.Unmarshal([]byte(files.Text(filepath.Join(root, pnpmWorkspace))), &pnpm) // A damaged file lists none.
	listed := manifestIn(files, root).Field("workspaces")
	if listed.Is(syntax.Object) {
		listed = listed.Field("packages")
	}
	for _, pattern := range append(stringsIn(listed), pnpm.Packages...) {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if !excludes {
			folders = append(folders, foldersMatching(root, strings.Split(path.Clean(pattern), "/"))...)
			continue
		}
		folders = slices.DeleteFunc(folders, func(folder string) bool {
			return doublestar.MatchUnvalidated(path.Clean(pattern), filepath.ToSlash(strings.TrimPrefix(folder, root+string(filepath.Separator))))
		})
	}
	return folders
}

// foldersMatching is a glob that enters neither links, hidden folders nor installed packages.
func foldersMatching(folder string, pattern []string) (found []string) {
	if len(pattern) == 0 {
		return []string{folder}
	}
	rest := pattern[1:]
	if pattern[0] == "**" {
		found, rest = foldersMatching(folder, rest), pattern
	}
	entries, _ := os.ReadDir(folder) // A folder that cannot be read has no packages.
	for _, entry := range entries {
		name := entry.Name()
		isOwn := entry.IsDir() && name != "node_modules" && !strings.HasPrefix(name, ".")
		if isOwn && doublestar.MatchUnvalidated(pattern[0], name) {
			found = append(found, foldersMatching(filepath.Join(folder, name), rest)...)
		}
	}
	return found
}
