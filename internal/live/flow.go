package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/live/inbrowser"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// stepTimeout is how long a step waits for its element, unless the settings say otherwise.
const stepTimeout = 5 * time.Second

func (s Settings) engine(tab *browser.Tab, baseURL string) *inbrowser.Engine {
	engine := &inbrowser.Engine{Tab: tab, BaseURL: baseURL, StepTimeout: min(stepTimeout, s.timeout()), PageTimeout: s.timeout()}
	if s.StepTimeout > 0 {
		engine.StepTimeout = milliseconds(s.StepTimeout)
	}
	return engine
}

// readSteps reads the steps of a configured page or login; it returns nil if there are none.
func readSteps(project *config.Config, owner *jsondoc.Value) (func(context.Context, *Visit) error, error) {
	steps, err := flow.ReadSteps(project.Document, owner)
	if err != nil || len(steps) == 0 {
		return nil, err
	}
	return func(ctx context.Context, v *Visit) error {
		runner := flow.Runner{Engine: v.target.engine(v.tab, browser.Origin(v.address)), Maps: v.target.Maps, Secrets: &v.secrets}
		err := runner.Prepare(steps)
		if err == nil {
			err = runner.Steps(ctx, steps)
		}
		if failed, ok := errors.AsType[*flow.Error](err); ok {
			return project.Document.ErrorAt(steps[failed.Step].Node.Span(), fmt.Sprintf("step %d fails: %s", failed.Step, failed.WithCandidates(v.secrets.Masker())), "")
		}
		return err
	}, nil
}

// RunFlow runs a flow in a tab of its own: on the site at its base URL, or with
// none, on its folder. The runner gets its engine here, and the secrets of the login.
func (s *Session) RunFlow(ctx context.Context, f *flow.Flow, folder flow.Folder, settings Settings, runner *flow.Runner) (flow.Captured, error) {
	if f.SkipsLogin {
		settings.signIn = nil
	}
	v := &Visit{target: Target{URL: f.BaseURL, Settings: settings}}
	if f.BaseURL == "" {
		baseURL, stop, err := inbrowser.Serve(folder)
		if err != nil {
			return nil, err
		}
		defer stop()
		v.target.URL = baseURL
	}
	err := s.openTab(ctx, v, settings.timeout())
	*runner.Secrets = v.secrets
	if err != nil {
		return nil, err
	}
	defer v.tab.Close()
	engine := settings.engine(v.tab, v.address)
	engine.Scriptless, engine.HoldsSubmissions = f.BaseURL == "", f.HoldsSubmissions
	runner.Engine = engine
	return runner.Run(ctx, f)
}
