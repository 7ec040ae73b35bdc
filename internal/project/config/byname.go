package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
)

// SnapshotFolder is the folder in which pages are found by name.
const SnapshotFolder = "snapshots"

// Stem returns "shop" for shop.json, shop.map.json and shop.html.
func Stem(file string) string {
	name := filepath.Base(file)
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".map")
}

// byName finds shop.html beside shop.json, and snapshots/shop.html and
// snapshots/shop/*.html in its folder or, failing all those, in the folder above.
func (c *Config) byName(file string) []string {
	dir, stem := filepath.Dir(file), Stem(file)
	inSnapshots := func(dir string) []string {
		dir = filepath.Join(dir, SnapshotFolder)
		if pages := c.pagesByStem(dir); pages != nil {
			return slices.Concat(pages[stem], List(filepath.Join(dir, stem), IsSnapshot))
		}
		return nil
	}
	if found := slices.Concat(c.pagesByStem(dir)[stem], inSnapshots(dir)); len(found) > 0 || isRepository(dir) {
		return found
	}
	return inSnapshots(filepath.Join(dir, ".."))
}

// pagesByStem lists a folder once for all its files. It returns nil if there is no such folder.
func (c *Config) pagesByStem(dir string) map[string][]string {
	pages, _ := c.listed.Get(dir, func() (map[string][]string, error) {
		if !IsFolder(dir) {
			return nil, nil
		}
		pages := map[string][]string{}
		for _, page := range List(dir, IsSnapshot) {
			pages[Stem(page)] = append(pages[Stem(page)], page)
		}
		return pages, nil
	})
	return pages
}

// List returns the wanted files of one folder, and nothing for a folder that cannot be read.
func List(dir string, wanted func(path string) bool) []string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		if wanted(entry.Name()) && !entry.IsDir() {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// mayShareName reports whether byName would look at a page, which need not exist. Both paths are absolute.
func mayShareName(file, page string) bool {
	if !IsSnapshot(page) {
		return false
	}
	stem, pageDir := Stem(file), filepath.Dir(page)
	for _, folder := range pageFolders(filepath.Dir(file)) {
		if pageDir == folder && Stem(page) == stem || pageDir == filepath.Join(folder, stem) {
			return true
		}
	}
	return false
}

func pageFolders(dir string) []string {
	return []string{dir, filepath.Join(dir, SnapshotFolder), filepath.Join(dir, "..", SnapshotFolder)}
}

// NearPage returns the JSON files that a page may share its name with.
func NearPage(page string) []string {
	if !IsSnapshot(page) {
		return nil
	}
	dir := filepath.Dir(page)
	files := List(dir, IsJSON)
	for _, folder := range []string{dir, filepath.Join(dir, "..")} {
		if filepath.Base(Absolute(folder)) != SnapshotFolder {
			continue
		}
		above := filepath.Join(folder, "..")
		files = append(files, List(above, IsJSON)...)
		siblings, _ := os.ReadDir(above) // A folder that cannot be read holds nothing to check.
		for _, sibling := range siblings {
			files = append(files, List(filepath.Join(above, sibling.Name()), IsJSON)...)
		}
	}
	return files
}

// NearlyNamed returns a saved page near a file whose name nearly fits the file's, or "".
func NearlyNamed(file string) string {
	dir, stem := filepath.Dir(file), Stem(file)
	folders := pageFolders(dir)
	siblings, _ := os.ReadDir(dir) // As above.
	for _, sibling := range siblings {
		if sibling.IsDir() && !isForeign(sibling.Name()) {
			folders = append(folders, filepath.Join(dir, sibling.Name()))
		}
	}
	var pages, stems []string
	for _, folder := range folders {
		for _, page := range List(folder, IsSnapshot) {
			pages = append(pages, page)
			stems = append(stems, Stem(page))
		}
	}
	// A page is often saved under its title, or a map named after its page with a word more.
	extends := func(longer, shorter string) bool {
		const shortestName = 3
		return len(shorter) >= shortestName && strings.Contains(strings.ToLower(longer), strings.ToLower(shorter))
	}
	closest := guess.Closest(stem, stems)
	for _, fits := range []func(string) bool{
		func(other string) bool { return other == stem || other == closest },
		func(other string) bool { return extends(other, stem) || extends(stem, other) },
	} {
		if i := slices.IndexFunc(stems, fits); i >= 0 {
			return pages[i]
		}
	}
	return ""
}
