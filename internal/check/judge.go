package check

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/project/baseline"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/rules"
)

// judge runs the rules on the evidence of a file or of a run, and takes the secrets out of their findings.
func (f *File) judge() {
	f.Inputs = append(f.Inputs, f.Config.Path, f.Config.Baseline)
	for _, text := range f.texts() {
		f.Inputs = append(f.Inputs, text.Name)
	}
	if path := cmp.Or(f.checker.Baseline, f.Config.Baseline); path != "" && f.checker.SkipsAccepted {
		// ApplyBaselines reports one that cannot be read.
		if b, err := f.checker.baselines.Get(path, func() (*baseline.Baseline, error) { return baseline.Load(path) }); err == nil {
			f.IsAccepted = b.Accepts
		}
	}
	if f.checker.secretsOfRun != nil {
		f.Conceals = survey.TypesText
	}
	f.Findings = rules.Run(rules.Input{
		Path:        projectPath(f.Config, f.Text.Name),
		Settings:    f.Config.Settings,
		Rules:       f.checker.Rules,
		File:        f.File,
		Evidence:    f.Evidence,
		Application: f.applicationOf(),
	})
	for i := range f.Findings {
		f.maskFinding(&f.Findings[i])
	}
}

// texts returns the file's own, and those of the files in which a part of its locators is written.
func (f *File) texts() []*source.File {
	if f.Code == nil {
		return []*source.File{f.Text}
	}
	return slices.AppendSeq([]*source.File{f.Text}, maps.Keys(f.Code.ImportedComments))
}

// projectPath returns the name by which fingerprints know a file.
func projectPath(project *config.Config, file string) string {
	return config.Relative(cmp.Or(project.Dir, config.Repository(filepath.Dir(file)), "."), file)
}

// maskFinding also covers the source, since a test may spell out the password that it types.
func (f *File) maskFinding(finding *rules.Finding) {
	texts := []*string{&finding.Message, &finding.Help, &finding.Key, &finding.Excerpt.Before, &finding.Excerpt.Text, &finding.Excerpt.After}
	if finding.Cause != nil {
		texts = append(texts, &finding.Cause.Message)
	}
	for i := range finding.Related {
		texts = append(texts, &finding.Related[i].Message, &finding.Related[i].Markup)
	}
	for _, text := range texts {
		*text = f.mask(*text)
	}
	if fix := finding.Fix; fix != nil && f.mask(fix.Title+"\n"+fix.Text) != fix.Title+"\n"+fix.Text {
		finding.Fix = nil
	}
}

func (f *File) mask(text string) string {
	for _, mask := range f.masks {
		text = mask(text)
	}
	return f.checker.Mask(text)
}

// Mask hides well-known tokens, and the secrets of the traces that have been checked.
func (c *Checker) Mask(text string) string {
	if c.secretsOfRun == nil {
		return secret.Tokens(text)
	}
	return c.secretsOfRun(text)
}
