package check

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/sites/jsonsite"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

func (f *File) readFlow() error {
	var read *flow.Flow
	f.File, read = jsonsite.Flow(f.Document)
	f.examine = func(ctx context.Context, f *File) error {
		f.Total = len(f.Document.Root.Get("steps").Elements())
		if read == nil {
			return nil
		}
		return f.examineFlow(ctx, read)
	}
	return nil
}

func (f *File) examineFlow(ctx context.Context, read *flow.Flow) error {
	f.Inputs = append(f.Inputs, filepath.Join(filepath.Dir(f.Text.Name), read.Map))
	maps, err := FlowMaps(f.Text.Name, read)
	if err != nil {
		return err
	}
	f.checker.slots <- struct{}{}
	defer func() { <-f.checker.slots }()
	opened := func(entry config.Page, p *page.Page) {
		f.Inputs = append(f.Inputs, entry.Snapshot)
		if !slices.Contains(f.Used, identityOf(entry)) {
			f.visited = append(f.visited, config.Page{Snapshot: entry.Snapshot, Root: entry.Root, Given: entry.Given})
		}
		f.used(entry, evidence.PageState{Notes: p.Notes(), Linked: p.Linked()})
	}
	engine, err := f.checker.SavedSite(ctx, f.Text.Name, read, opened)
	if err != nil {
		return err
	}
	runner := &flow.Runner{Engine: engine, Maps: maps}
	if failed, ok := errors.AsType[*flow.Error](runner.Prepare(read.Steps)); ok {
		key := read.Steps[failed.Step].Node.Get("key")
		f.addFailure(strconv.Itoa(failed.Step), f.Sites[failed.Step].Title(), jsonsite.Place(key, key.Span()), failed)
		return nil
	}
	return f.runOffline(ctx, runner, read)
}

// runOffline runs a flow up to its first failure. One for a live site is followed only
// while no script can have changed the page: from each visit to the first click or choice.
func (f *File) runOffline(ctx context.Context, runner *flow.Runner, read *flow.Flow) error {
	isLive := read.BaseURL != ""
	failed, err := failureOf(runner.Step(ctx, &flow.Step{Op: flow.Visit, Path: read.InitialPath}))
	if failed != nil && !isLive {
		start := f.Document.Root.Get("initial_path")
		f.addFailure(start.Name, words.Quote(start.Name), jsonsite.Place(start, start.Span()), failed)
		return nil
	}
	known := failed == nil
	for i := 0; i < len(read.Steps) && err == nil; i++ {
		step := &read.Steps[i]
		if !known && step.Op != flow.Visit {
			continue
		}
		failed, err = failureOf(runner.Step(ctx, step))
		// A live site has pages that nobody saved, and scripts that enable controls and follow links.
		excused := failed != nil && isLive && (step.Op == flow.Visit || failed.Code == flow.NotActionable || failed.LeavesSite)
		if !excused || step.Op != flow.Visit {
			f.OnPages++
		}
		if failed != nil && !excused {
			f.noteFailure(i, failed)
			return nil
		}
		known = !excused && (!isLive || !step.MayRunScripts())
	}
	if err != nil || !known || read.Capture == nil {
		return err
	}
	_, err = runner.Capture(ctx, read.Capture)
	if failed, err = failureOf(err); failed != nil {
		f.noteFailure(len(read.Steps), failed)
	}
	return err
}

// failureOf tells a failed step from a run that could not be done.
func failureOf(err error) (*flow.Error, error) {
	if failed, ok := errors.AsType[*flow.Error](err); ok {
		return failed, nil
	}
	return nil, err
}

// noteFailure makes a failed step the outcome of its key, for the rules to judge.
func (f *File) noteFailure(index int, failed *flow.Error) {
	k := f.Keys.Keys[index]
	if failed.Page == nil || len(k.Locators) == 0 || failed.Code == flow.InvalidStep {
		f.addFailure(k.Name, f.Sites[index].Title(), f.Sites[index].Whole(site.OfKey), failed)
		return
	}
	attempts := make([]keyset.Attempt, len(k.Locators))
	culprit := &attempts[max(slices.Index(k.Locators, failed.Locator), 0)]
	if failed.Code != flow.NotFound {
		*culprit = keyset.AttemptOf(find.Found{Elements: failed.Candidates})
	}
	attempts[0].Uncertain = failed.Uncertain
	result := keyset.NewResult(k, nil, attempts)
	switch {
	case result.Element == nil:
		result.Doubt = &keyset.Doubt{Reason: failed.Reason}
		if len(failed.Candidates) > 0 {
			result.Doubt.Element = failed.Candidates[0]
		}
	case failed.Code == flow.NotActionable:
		result.Refusal = failed.Reason
	}
	f.Evidence = evidence.OfOne(failed.Page, filepath.ToSlash(failed.Page.Name()), result)
}

// addFailure reports a failure that no locator on a page explains, such as a page that is not there.
func (f *File) addFailure(key, title string, at site.Place, failed *flow.Error) {
	rule := "selector-miss"
	switch failed.Code {
	case flow.InvalidStep:
		rule = "schema"
	case flow.NotActionable:
		rule = "blocked-step"
	}
	f.addProblems(site.Problem{Rule: rule, At: at, Key: key, Message: title + " fails: " + failed.Message})
}
