package scaffold

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// Code is the test code of a project. Paths are from the project's folder, with slashes.
type Code struct {
	// Folders hold the files that have Locators. A file at the top stands for itself.
	Folders  []string
	Locators int
	// Pages are the folders of saved pages, and Application the usual folders of an application that exist.
	Pages, Application []string
}

// SurveyCode finds the test code under a folder.
func SurveyCode(dir string) (Code, error) {
	var code Code
	files, _, err := check.ReadCode(&config.Finder{}, []string{dir})
	hasTestIDs := false
	for _, file := range files {
		if len(file.Locators) == 0 {
			continue
		}
		top, _, _ := strings.Cut(config.Relative(dir, file.Text.Name), "/")
		code.Folders = append(code.Folders, top)
		code.Locators += len(file.Locators)
		for _, l := range file.Locators {
			hasTestIDs = hasTestIDs || slices.ContainsFunc(locator.Terms(l.Compiled), locator.Term.IsWholeTestID)
		}
	}
	slices.Sort(code.Folders)
	code.Folders = slices.Compact(code.Folders)
	for _, folder := range append([]string{"."}, code.Folders...) {
		if pages := path.Join(folder, config.SnapshotFolder); len(config.List(filepath.Join(dir, pages), config.IsSnapshot)) > 0 {
			code.Pages = append(code.Pages, pages)
		}
	}
	for _, folder := range []string{"src", "app", "templates", "views", "components"} {
		if info, err := os.Stat(filepath.Join(dir, folder)); err == nil && info.IsDir() && hasTestIDs && !slices.Contains(code.Folders, folder) {
			code.Application = append(code.Application, folder)
		}
	}
	return code, err
}

// members returns the lines of a configuration for the code. It leaves out the application, since a guess that lacks
// one of its folders would bring false alarms.
func (c Code) members() string {
	if len(c.Folders) == 0 {
		return ""
	}
	var folders, pages []string
	for _, folder := range c.Folders {
		folders = append(folders, jsondoc.Quote(folder))
	}
	for _, folder := range c.Pages {
		pages = append(pages, `{ "snapshot": `+jsondoc.Quote(folder)+" }")
	}
	entry := `"files": [` + strings.Join(folders, ", ") + "]"
	if pages != nil {
		entry += ",\n      \"pages\": " + array(pages, "      ")
	}
	return `  "sources": ` + array([]string{"{\n      " + entry + "\n    }"}, "  ") + ",\n"
}
