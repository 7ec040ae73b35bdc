package check

import (
	"context"
	"errors"
	"path/filepath"
	"strconv"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/flow/static"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/lint"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

func flowKind() kind {
	return kind{name: "flow", clue: `"initial_path"`, recognizes: func(doc *jsondoc.Document) bool { return flow.Is(doc.Root) }, examine: examineFlow}
}

// FlowMaps loads the map that a flow names, if it names one.
func FlowMaps(file string, f *flow.Flow) ([]*schema.Map, error) {
	if f.Map == "" {
		return nil, nil
	}
	path := filepath.Join(filepath.Dir(file), filepath.FromSlash(f.Map))
	if err := config.Confine(filepath.Dir(file), path); err != nil {
		return nil, err
	}
	m, err := schema.LoadMap(path)
	return []*schema.Map{m}, err
}

// SavedSite returns the static engine of a flow. With a base URL, a path's page is the project's snapshot
// of that address; otherwise, and failing that, it is a file in the flow's folder. opened may be nil.
func (c *Checker) SavedSite(ctx context.Context, file string, f *flow.Flow, opened func(config.Page, *page.Page)) (*static.Engine, error) {
	project, err := c.Configs.For(file)
	if err != nil {
		return nil, err
	}
	pages := c.Source
	if l, isLive := pages.(*Live); isLive {
		pages = l.Saved
	}
	return &static.Engine{BaseURL: f.BaseURL, Open: func(path string) (*page.Page, error) {
		saved, err := c.savedPageAt(project, flow.Folder(filepath.Dir(file)), f, path)
		if err != nil {
			return nil, err
		}
		loaded, err := pages.Open(ctx, saved)
		if err == nil {
			err = evidence.NameShell(loaded)
		}
		if err == nil && opened != nil {
			opened(saved, bridge.Page(loaded))
		}
		return bridge.Page(loaded), err
	}}, nil
}

func (c *Checker) savedPageAt(project *config.Config, folder flow.Folder, f *flow.Flow, path string) (config.Page, error) {
	if len(c.Given) == 1 && c.Given[0].Snapshot != "" && path == f.InitialPath {
		return c.Given[0], nil
	}
	var addressed []config.Page
	for _, binding := range project.Bindings {
		for _, p := range binding.Pages {
			// A page with steps is saved in a later state than the one that a visit finds.
			if f.BaseURL != "" && p.URL != "" && p.Snapshot != "" && p.Node.Get("steps") == nil {
				addressed = append(addressed, p)
			}
		}
	}
	if matching := config.PagesAt(addressed, flow.Address(f.BaseURL, path)); len(matching) > 0 {
		return matching[0], nil
	}
	file, err := folder.File(path)
	return config.Page{Snapshot: file, Root: string(folder)}, err
}

func examineFlow(ctx context.Context, f *File) error {
	doc := f.Input.Document
	if f.Keys = len(doc.Root.Get("steps").Elements()); doc.Fatal() != nil {
		return nil
	}
	read, mistakes := flow.Read(doc)
	for _, m := range mistakes {
		if m.Rule != "" {
			f.Input.Faults = append(f.Input.Faults, lint.Fault{Rule: m.Rule, At: m.At, Span: m.Span, Message: m.Message, Help: m.Help})
		}
	}
	if read == nil {
		return nil
	}
	maps, err := FlowMaps(doc.File.Name, read)
	if err != nil {
		return err
	}
	f.checker.slots <- struct{}{}
	defer func() { <-f.checker.slots }()
	engine, err := f.checker.SavedSite(ctx, doc.File.Name, read, func(saved config.Page, p *page.Page) { f.used(saved, p.Notes(), nil) })
	if err != nil {
		return err
	}
	runner := &flow.Runner{Engine: engine, Maps: maps}
	if failed, ok := errors.AsType[*flow.Error](runner.Prepare(read.Steps)); ok {
		f.reportStep(read.Steps[failed.Step].Node.Get("key"), failed.Step, failed)
		return nil
	}
	return f.rehearse(ctx, runner, read)
}

// rehearse runs a flow up to its first failure. One for a live site is followed only
// while no script can have changed the page: from each visit to the first click or choice.
func (f *File) rehearse(ctx context.Context, runner *flow.Runner, read *flow.Flow) error {
	isLive, root := read.BaseURL != "", f.Input.Document.Root
	known := true
	for i, step := range append([]flow.Step{{Op: flow.Visit, Path: read.InitialPath, Node: root.Get("initial_path")}}, read.Steps...) {
		if !known && step.Op != flow.Visit {
			continue
		}
		err := runner.Step(ctx, &step)
		failed, isFailure := errors.AsType[*flow.Error](err)
		if err != nil && !isFailure {
			return err
		}
		// A live site has pages that nobody saved, and scripts that enable controls and follow links.
		excused := isFailure && isLive && (step.Op == flow.Visit || failed.Code == flow.NotActionable || failed.LeavesSite)
		if i > 0 && (!excused || step.Op != flow.Visit) {
			f.KeysOnPages++
		}
		if isFailure && !excused {
			f.reportStep(step.Node, i-1, failed)
			return nil
		}
		known = !excused && (!isLive || !step.MayRunScripts())
	}
	if !known || read.Capture == nil {
		return nil
	}
	_, err := runner.Capture(ctx, read.Capture)
	if failed, ok := errors.AsType[*flow.Error](err); ok {
		f.reportStep(read.Capture.Node, len(read.Steps), failed)
		return nil
	}
	return err
}

func (f *File) reportStep(at *jsondoc.Value, number int, failed *flow.Error) {
	rule := map[string]string{flow.NotFound: "selector-miss", flow.Ambiguous: "multiple-matches", flow.NotActionable: "blocked-step", flow.InvalidStep: "schema"}[failed.Code]
	fault := lint.Fault{Rule: rule, At: at, Key: strconv.Itoa(number), Message: "step " + strconv.Itoa(number) + " fails: " + failed.Message}
	if at.Parent.Parent == nil {
		fault.Key, fault.Message = at.Name, words.Quote(at.Name)+" fails: "+failed.Message
	}
	if failed.Page != nil {
		fault.Page = filepath.ToSlash(failed.Page.Name())
		for _, n := range failed.Candidates[:min(len(failed.Candidates), 5)] {
			fault.Show("", evidence.Describe(failed.Page, n))
		}
	}
	if failed.Code == flow.Ambiguous {
		fault.Help = `add a "selector", or put the step inside a within`
	}
	f.Input.Faults = append(f.Input.Faults, fault)
}
