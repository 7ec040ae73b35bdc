package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/inbrowser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/schema"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "run a flow's steps, and print its capture as JSON",
		ArgsUsage: "FLOW|-",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "engine", Value: "static", Usage: "run on `ENGINE`: static, with no browser; browser; or both, to compare them"},
			&cli.StringFlag{Name: "map", TakesFile: true, Usage: "take the keys that steps name from the map `FILE`, not from the flow's own"},
			configFlag(),
		}, tabFlags()...),
		Action: runFlow,
	}
}

// flowRun is one flow, ready for either engine.
type flowRun struct {
	*cli.Context
	file    string
	flow    *flow.Flow
	maps    []*keyset.Set
	checker *check.Checker
	secrets secret.Set
}

func runFlow(c *cli.Context) error {
	engine := c.String("engine")
	if err := oneOf("--engine", engine, "static", "browser", "both"); err != nil {
		return err
	}
	if c.NArg() != 1 {
		return errors.New("run needs one flow: dgx-lint run FLOW, or - for standard input")
	}
	r := &flowRun{Context: c, file: c.Args().First(), checker: check.NewChecker(&pages.Saved{Budget: pages.SharedBudget}, &config.Finder{Path: c.String("config")})}
	if err := r.load(); err != nil {
		return r.finish(nil, err)
	}
	switch engine {
	case "static":
		return r.finish(r.onSavedPages())
	case "browser":
		return r.finish(r.inBrowser())
	}
	return r.compare()
}

func (r *flowRun) load() error {
	var data []byte
	var err error
	if r.file == "-" {
		r.file = "<stdin>"
		data, err = source.ReadAll(r.file, r.App.Reader)
	} else {
		data, err = source.ReadFile(r.file)
	}
	if err != nil {
		return err
	}
	doc, err := jsondoc.Parse(source.Decode(r.file, data))
	if err != nil {
		return err
	}
	if err := doc.Err(); err != nil {
		return err
	}
	var mistakes []flow.Mistake
	r.flow, mistakes = flow.Read(doc)
	if len(mistakes) > 0 {
		return mistakes[0].Refusal(doc)
	}
	if !r.IsSet("map") {
		r.maps, err = check.FlowMaps(r.file, r.flow)
		return err
	}
	m, err := schema.LoadMap(r.String("map"))
	if err == nil {
		r.maps = []*keyset.Set{keyset.Compile(m)}
	}
	return err
}

func (r *flowRun) onSavedPages() (flow.Captured, error) {
	engine, err := r.checker.SavedSite(r.Context.Context, r.file, r.flow, nil)
	if err != nil {
		return nil, err
	}
	return (&flow.Runner{Engine: engine, Maps: r.maps, Secrets: &r.secrets}).Run(r.Context.Context, r.flow)
}

func (r *flowRun) inBrowser() (captured flow.Captured, outcome error) {
	options, err := browserOptions(r.Context)
	if err != nil {
		return nil, err
	}
	settings, err := visitSettings(r.Context)
	if err != nil {
		return nil, err
	}
	if r.flow.BaseURL == "" {
		options.Args = append(options.Args, inbrowser.OnlyLoopback)
	} else if settings, err = r.siteSettings(settings); err != nil {
		return nil, err
	}
	runner := &flow.Runner{Maps: r.maps, Secrets: &r.secrets}
	if err := runner.Prepare(r.flow.Steps); err != nil {
		return nil, err
	}
	if err := live.Each(r.Context.Context, options, 1, nil, func(ctx context.Context, session *live.Session, _ int) {
		captured, outcome = session.RunFlow(ctx, r.flow, flow.Folder(filepath.Dir(r.file)), settings, runner)
	}); err != nil {
		return nil, err
	}
	return captured, outcome
}

// siteSettings puts the project's login and other live settings under those of the flags.
func (r *flowRun) siteSettings(flags live.Settings) (live.Settings, error) {
	project, err := r.checker.Configs.For(r.file)
	if err != nil {
		return flags, err
	}
	target, err := live.TargetOf(project, config.Page{URL: r.flow.BaseURL, Given: true}, flags)
	return target.Settings, err
}

func (r *flowRun) compare() error {
	saved, savedErr := r.onSavedPages()
	if !ranToAnAnswer(savedErr) {
		return r.finish(nil, savedErr)
	}
	shown, shownErr := r.inBrowser()
	difference := flow.Difference("static", flow.OutcomeOf(saved, savedErr), "browser", flow.OutcomeOf(shown, shownErr))
	if difference == "" || !ranToAnAnswer(shownErr) {
		return r.finish(shown, shownErr)
	}
	for line := range strings.Lines(difference) {
		fmt.Fprintln(r.App.Writer, words.Inert(strings.TrimSuffix(line, "\n")))
	}
	for _, err := range [...]error{savedErr, shownErr} {
		if err != nil {
			say(r.App.ErrWriter, r.secrets.Masker()(err.Error()))
		}
	}
	return errFindings
}

func ranToAnAnswer(err error) bool {
	_, isFailedStep := errors.AsType[*flow.Error](err)
	return err == nil || isFailedStep
}

func (r *flowRun) finish(captured flow.Captured, err error) error {
	if failed, ok := errors.AsType[*flow.Error](err); ok {
		return errors.Join(errFindings, words.WriteJSON(r.App.ErrWriter, map[string]flow.ErrorJSON{"error": failed.JSON(r.secrets.Masker())}))
	}
	switch {
	case err != nil && strings.HasPrefix(words.Error(err), r.file):
		return err
	case err != nil:
		return errors.New(r.file + ": " + r.secrets.Masker()(words.Error(err)))
	case captured == nil:
		return words.WriteJSON(r.App.Writer, struct{}{})
	}
	return words.WriteJSON(r.App.Writer, captured)
}
