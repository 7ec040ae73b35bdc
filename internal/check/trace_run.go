package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
	"github.com/dgx-lint/dgx-lint/rules"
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
	b.secrets, b.secretsOfRun = run.Secrets, run.Secrets.Masker()
	whole := outcome{Tally: Tally{Notes: run.Notes, Failures: run.Failures, Used: run.UsedPages()}}
	for _, ref := range run.Refs {
		whole.Inputs = append(whole.Inputs, ref.Path)
	}
	files := run.Files(sources)
	outcomes := make([]outcome, len(files))
	parallel.Each(parallel.Cores(), len(files), func(_, i int) { outcomes[i] = b.judgeCalls(files[i]) })
	coverage, shown := run.Coverage(b.secretsOfRun)
	whole.coverage, whole.scenes = coverage, scenesOfRun(shown, outcomes)
	return append(outcomes, whole), nil
}

func scenesOfRun(shown map[string]survey.PageRef, outcomes []outcome) map[string]scene {
	var projects []*config.Config
	for _, out := range outcomes {
		if out.config != nil && !slices.Contains(projects, out.config) {
			projects = append(projects, out.config)
		}
	}
	scenes := map[string]scene{}
	for id, ref := range shown {
		scenes[id] = scene{projects: projects, open: func(context.Context) (freeze.Input, error) {
			moment, err := ref.Moment()
			if err != nil {
				return freeze.Input{}, err
			}
			return pages.SceneOf(moment)
		}}
	}
	return scenes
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
		g := calls.Grid(f.mask)
		// A call is judged on one page, so all its findings are about that.
		f.link(g.Rows, func(row grid.Row, _ *rules.Finding) int {
			if len(row.Cells) == 0 {
				return -1
			}
			return row.Cells[0].Page
		})
		out.coverage = &grid.Coverage{Grids: []grid.Grid{g}}
	}
	return out
}
