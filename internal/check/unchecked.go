package check

import (
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// noteMissingPage keeps a file whose keys meet no page from passing in silence.
func (f *File) noteMissingPage() {
	if len(f.Pages) > 0 || f.Broken || len(f.Keys.Keys) == 0 || f.Kind&(site.Map|site.Recording) == 0 {
		return
	}
	stem := config.Stem(f.Text.Name)
	problem := site.Problem{
		Rule:    "no-page",
		At:      site.Place{Span: source.Span{End: f.Text.Line(1).End}},
		Message: "the file is checked against no page, so a miss would pass",
		Help:    "save its page as " + config.SnapshotFolder + "/" + stem + ".html, or bind one in " + config.FileName,
	}
	configured, _ := f.Config.PagesFor(f.Text.Name) // Its error has stopped the file before now.
	if slices.ContainsFunc(configured, func(entry config.Page) bool { return entry.URL != "" }) {
		problem.Help = `its pages have only a "url": add --live, or give them a "snapshot" and run dgx-lint snapshot`
	} else if near := config.NearlyNamed(f.Text.Name); near != "" {
		problem.Help = "did you mean " + filepath.ToSlash(near) + "? Bind it in " + config.FileName + ", or " +
			"save it as " + stem + filepath.Ext(near) + " beside this file"
	}
	f.addProblems(problem)
}

// passedOver returns a note for a file that a configuration lists and that is of no known kind, or else nothing.
func (c *Checker) passedOver(path string) []string {
	project, err := c.Configs.For(path)
	if err != nil || !project.Lists(path) || extract.IsSource(path) || isOtherToolsFile(path) || config.Absolute(path) == config.Absolute(project.Baseline) {
		return nil
	}
	return []string{path + ": not checked, since it holds no locators in a shape that dgx-lint reads; " + project.Path + ` lists it, and can "ignore" it`}
}
