package check

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/rules"
)

// judgeBreaks holds a file against the change of its application, and against nothing else.
func (f *File) judgeBreaks() {
	const rule = "broken-by-change"
	f.Problems, f.Tally = nil, Tally{Total: len(f.Keys.Keys)}
	f.Exempt = slices.DeleteFunc(rules.IDs(), func(id string) bool { return id == rule })
	f.judge()
	f.Findings = slices.DeleteFunc(f.Findings, func(finding rules.Finding) bool { return finding.Rule != rule })
}

// checkForBreaks is for a file that has not changed itself. It counts only if the application's change breaks it.
func (b *batch) checkForBreaks(j *job) outcome {
	f, _ := j.read() // Nothing that has changed is the cause of an error here.
	if f == nil {
		return outcome{}
	}
	if f.judgeBreaks(); len(f.Findings) == 0 {
		return outcome{Tally: Tally{Failures: f.Failures}}
	}
	out := b.outcomeOf(f)
	out.isPartial = true
	return out
}

// BrokenBy returns the locators of a project that are broken with a file of the application as it stands in an editor.
func (c *Checker) BrokenBy(text *source.File) (findings []rules.Finding) {
	project, err := c.Configs.For(text.Name)
	if err != nil || !facts.CanRead(text.Name) {
		return nil
	}
	unsaved := NewChecker(c.Source, c.Configs)
	unsaved.Surroundings.Unsaved = map[string]*source.File{config.Absolute(text.Name): text}
	if !unsaved.mayBreak(text.Name) {
		return nil
	}
	root := config.FromWorkingDir(cmp.Or(project.Dir, config.Repository(filepath.Dir(text.Name))))
	// What cannot be read is reported in its own file.
	files, _ := c.Surroundings.suites.Get(root, func() ([]*File, error) { return c.ReadAll([]string{root}) })
	var outcomes []outcome
	for _, f := range files {
		f.checker = unsaved
		f.judgeBreaks()
		outcomes = append(outcomes, outcome{findings: f.Findings})
	}
	findings, _ = distinctFindings(outcomes)
	return findings
}
