package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// SourcesOf reads the test code around the files that a run's calls name. The paths say where to look, besides the working directory.
func SourcesOf(configs *config.Finder, run *survey.Run, near []string) (*survey.Sources, error) {
	paths := survey.NewPaths(near)
	folders := paths.Folders(run)
	if len(folders) == 0 {
		return survey.NewSources(paths, nil), nil
	}
	// A file of a stack is read even if nothing in it looks like a locator.
	files, _, err := ReadCode(configs, append(folders, paths.Files()...))
	return survey.NewSources(paths, files), err
}

// checkTraces judges each locator of a run on a page where it was used.
func (b *batch) checkTraces(ctx context.Context) ([]outcome, error) {
	run, err := survey.Of(ctx, b.Traces, survey.Options{Sightings: true, MayBeEmpty: true, Coverage: b.Coverage, Progress: b.Progress})
	if err != nil {
		return nil, err
	}
	if len(run.Refs) > 0 && len(run.Queries)+len(run.Failures) == 0 {
		reasons := append([]string{fmt.Sprintf("nothing to check: no call in %s has a locator", run.Refs[0])}, run.Notes...)
		return nil, errors.New(strings.Join(reasons, "; "))
	}
	sources, err := SourcesOf(b.Configs, run, slices.Concat(b.Traces, b.Paths))
	if err != nil {
		return nil, err
	}
	b.secretsOfRun = run.Secrets.Masker()
	whole := outcome{Tally: Tally{Notes: run.Notes, Failures: run.Failures, Used: run.UsedPages()}, coverage: run.Coverage(b.secretsOfRun)}
	for _, ref := range run.Refs {
		whole.Inputs = append(whole.Inputs, ref.Path)
	}
	files := run.Files(sources)
	outcomes := make([]outcome, len(files))
	parallel.Each(parallel.Cores(), len(files), func(_, i int) { outcomes[i] = b.judgeCalls(files[i]) })
	return append(outcomes, whole), nil
}

func (b *batch) judgeCalls(calls *survey.File) outcome {
	project, err := b.Configs.For(calls.ConfigPath)
	if err != nil {
		return outcome{Tally: Tally{Failures: []error{err}}}
	}
	f := &File{File: calls.File, Code: calls.Code, Config: project, Evidence: calls.Evidence, checker: b.Checker}
	f.Total, f.OnPages = len(f.Keys.Keys), len(f.Evidence.Judged)
	f.judge()
	out := b.outcomeOf(f)
	out.isPartial, out.isOfRun = true, true
	if b.Coverage {
		out.coverage = &grid.Coverage{Grids: []grid.Grid{calls.Grid(f.mask)}}
	}
	return out
}
