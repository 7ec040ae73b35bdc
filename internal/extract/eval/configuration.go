package eval

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
)

const (
	manifestName  = "package.json"
	supportFolder = "support"
)

// ConfigurationIn returns the source files whose settings or custom commands hold in a folder and below it.
func ConfigurationIn(loader *module.Loader, folder string) []string {
	return append(settingsFiles(loader, folder), commandFiles(loader, folder)...)
}

// FoldersConfiguredBy is the inverse of ConfigurationIn, and covers package.json too. It goes by the path alone, so
// that it can answer for a file that is gone.
func FoldersConfiguredBy(path string) (folders []string) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if name == manifestName || isSetUpName(name) {
		folders = append(folders, folder)
	}
	for ; language.IsSource(name) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if filepath.Base(folder) != supportFolder {
			continue
		}
		owner := filepath.Dir(folder)
		folders = append(folders, owner)
		if filepath.Base(owner) == "cypress" {
			folders = append(folders, filepath.Dir(owner))
		}
	}
	return folders
}

func isSetUpName(name string) bool {
	return language.IsSource(name) && containsAny(strings.ToLower(name), "config", "conftest", "setup", "base", "fixture")
}

// settingsFiles returns the files that set up the tests of a folder, and mention a setting.
func settingsFiles(loader *module.Loader, folder string) (paths []string) {
	add := func(place string, isWanted func(name string) bool) {
		entries, _ := os.ReadDir(place) // A folder that cannot be read sets nothing.
		for _, entry := range entries {
			if isWanted(entry.Name()) {
				paths = append(paths, filepath.Join(place, entry.Name()))
			}
		}
	}
	add(folder, isSetUpName)
	add(filepath.Join(folder, supportFolder), language.IsSource)
	return slices.DeleteFunc(paths, func(path string) bool { return !loader.Mentions(path, settingWords()...) })
}

// commandFiles returns the files in the support folders of a folder that add commands to Cypress.
func commandFiles(loader *module.Loader, folder string) (paths []string) {
	// Of two commands with one name, the later counts.
	for _, support := range []string{filepath.Join(folder, "cypress", supportFolder), filepath.Join(folder, supportFolder)} {
		_ = filepath.WalkDir(support, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && language.IsSource(path) && loader.Mentions(path, "Commands.add") {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return paths
}
