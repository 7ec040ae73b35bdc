package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
	"github.com/dgx-lint/dgx-lint/rules"
)

// FindTraces lists the traces of some zips and folders, each once.
func FindTraces(paths []string) (refs []trace.Ref, err error) {
	for _, path := range paths {
		found, err := trace.Find(path)
		if err != nil {
			return nil, err
		}
		refs = append(refs, found...)
	}
	slices.SortFunc(refs, func(a, b trace.Ref) int { return cmp.Compare(a.String(), b.String()) })
	return slices.Compact(refs), nil
}

// SourcesOf reads the test code around the files that some stacks name. The paths say where to look, besides the working directory.
func SourcesOf(configs *config.Finder, stacks [][]trace.Place, near []string) (*survey.Sources, error) {
	paths := survey.NewPaths(near)
	folders := paths.Folders(stacks)
	if len(folders) == 0 {
		return survey.NewSources(paths, nil), nil
	}
	// A file of a stack is read even if nothing in it looks like a locator.
	files, _, err := ReadCode(configs, append(folders, paths.Files()...))
	return survey.NewSources(paths, files), err
}

// checkTraces judges each locator of a run on a page where it was used.
func (c *Checker) checkTraces(ctx context.Context, o Options) ([]outcome, int, error) {
	refs, err := FindTraces(o.Traces)
	if err != nil {
		return nil, 0, err
	}
	run := survey.Survey(ctx, refs, c.Coverage, o.Progress)
	whole := outcome{Tally: Tally{Notes: run.Notes, Failures: run.Failures}}
	for _, ref := range refs {
		whole.Inputs = append(whole.Inputs, ref.Path)
	}
	if len(run.Uses)+len(run.Failures) == 0 && ctx.Err() == nil {
		reasons := append([]string{fmt.Sprintf("nothing to check: no call in %s has a locator", refs[0])}, run.Notes...)
		return nil, 0, errors.New(strings.Join(reasons, "; "))
	}
	sources, err := SourcesOf(c.Configs, run.Stacks(), slices.Concat(o.Traces, o.Paths))
	if err != nil {
		return nil, 0, err
	}
	files := run.Files(sources)
	outcomes := make([]outcome, len(files))
	mask := run.Secrets.Masker()
	whole.coverage = run.Coverage(mask)
	parallel.Each(parallel.Cores(), len(files), func(_, i int) {
		if err := c.judgeCalls(files[i], mask, o, &outcomes[i]); err != nil {
			outcomes[i].Failures = append(outcomes[i].Failures, err)
		}
	})
	return append(outcomes, whole), run.Pages, nil
}

// silentOnCalls are the rules that a run has answered better, or that need all of a file's locators.
var silentOnCalls = []string{"hidden-element", "unused-ignore", "unverified-locator"}

func (c *Checker) judgeCalls(file *survey.File, mask func(string) string, o Options, out *outcome) error {
	project, err := c.Configs.For(file.ConfigPath)
	if err != nil {
		return err
	}
	settings := project.Settings
	settings.Levels = map[string]rules.Severity{}
	maps.Copy(settings.Levels, project.Settings.Levels)
	for _, id := range silentOnCalls {
		settings.Levels[id] = rules.Off
	}
	out.path, out.config, out.isPartial = file.Text.Name, project, true
	out.Tally = Tally{Total: len(file.Keys.Keys), OnPages: len(file.Evidence.Judged), Inputs: []string{project.Path, project.Baseline}}
	out.findings = rules.Run(rules.Input{
		Path: projectPath(project, file.Text.Name), Settings: settings, Rules: c.Rules, File: file.File, Evidence: file.Evidence,
	})
	for i := range out.findings {
		maskFinding(&out.findings[i], mask)
	}
	if c.Coverage {
		out.coverage = &grid.Coverage{Grids: []grid.Grid{file.Grid(mask)}}
	}
	if o.Fix {
		return fixOnce(file.Text, o, out)
	}
	return nil
}

// maskFinding also covers the source, since a test may spell out the password that it types.
func maskFinding(f *rules.Finding, mask func(string) string) {
	for _, text := range []*string{&f.Message, &f.Help, &f.Key, &f.Excerpt.Before, &f.Excerpt.Text, &f.Excerpt.After} {
		*text = mask(*text)
	}
	for i := range f.Related {
		f.Related[i].Message, f.Related[i].Markup = mask(f.Related[i].Message), mask(f.Related[i].Markup)
	}
	if f.Fix != nil && (mask(f.Fix.Text) != f.Fix.Text || mask(f.Fix.Title) != f.Fix.Title) {
		f.Fix = nil
	}
}

// fixOnce makes one round of fixes, since the trace is of the text as it was.
func fixOnce(text *source.File, o Options, out *outcome) error {
	edits := editsOf(out.findings, o.UpTo)
	fixed, made := text.Apply(edits)
	switch {
	case made == 0:
		return nil
	case !o.Write:
		out.change = &Change{Before: text, After: fixed}
	default:
		if err := disk.Replace(text.Name, text.Bytes(), fixed.Bytes()); err != nil {
			return err
		}
	}
	out.fixed = made
	out.findings = slices.DeleteFunc(out.findings, func(f rules.Finding) bool {
		return f.Fix != nil && made == len(edits) && slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Span.Start == f.Fix.Range.Start.Offset })
	})
	return nil
}
