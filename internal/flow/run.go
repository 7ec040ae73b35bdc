package flow

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Engine holds a page and acts on it. The elements that it is given are those of the page that it last showed.
type Engine interface {
	Visit(ctx context.Context, path string) error
	// Attempt shows the page to try, and again while that returns an *Error and waiting may help.
	Attempt(ctx context.Context, try func(*page.Page) error) error
	Fill(ctx context.Context, field *dom.Node, value string) error
	Select(ctx context.Context, list *dom.Node, options []*dom.Node) error
	// Point, Press and Submit return what was submitted, or nil. A gesture is Click, DoubleClick, RightClick or Hover.
	Point(ctx context.Context, n *dom.Node, gesture string) (*SubmitResult, error)
	// Press gives n the focus first, unless it is nil.
	Press(ctx context.Context, n *dom.Node, chord Chord) (*SubmitResult, error)
	Submit(ctx context.Context, form, submitter *dom.Node) (*SubmitResult, error)
	Snapshot(ctx context.Context, form *dom.Node) (*FormSnapshot, error)
	// Path returns the path and the query of the page that was last shown.
	Path() string
	// SetPatience says how long Attempt may wait from now on.
	SetPatience(time.Duration)
}

// Runner runs steps on an engine, once.
type Runner struct {
	Engine Engine
	// Maps have the keys that steps name; the first that has one counts.
	Maps []*keyset.Set
	// Secrets takes in the values that come from the environment. If it is nil, ${NAME} is typed as it stands.
	Secrets *secret.Set

	scopes     []Target
	submission *SubmitResult
	// secretFields has the names of the fields that were filled from the environment.
	secretFields []string
}

// Run opens a flow's first page, runs its steps and makes its capture, which is nil if the flow has none.
func (r *Runner) Run(ctx context.Context, f *Flow) (Captured, error) {
	if err := r.Prepare(f.Steps); err != nil {
		return nil, err
	}
	if f.Timeout > 0 {
		r.Engine.SetPatience(f.Timeout)
	}
	if err := r.Engine.Visit(ctx, f.InitialPath); err != nil {
		if failed, ok := errors.AsType[*Error](err); ok {
			return nil, errors.New("initial_path: " + failed.Message)
		}
		return nil, err
	}
	if err := r.Steps(ctx, f.Steps); err != nil || f.Capture == nil {
		return nil, err
	}
	captured, err := r.Capture(ctx, f.Capture)
	if err != nil {
		return nil, numbered(err, len(f.Steps))
	}
	r.redact(captured)
	return captured, nil
}

// Prepare refuses, before anything runs, a step whose key or environment variable is missing.
func (r *Runner) Prepare(steps []Step) error {
	for i := range steps {
		if key := steps[i].Target.Key; key != nil && r.mapOf(*key) == nil {
			return numbered(r.unknownKey(*key), i)
		}
		if _, err := r.expand(steps[i].Value); err != nil {
			return numbered(Fail(InvalidStep, err.Error()), i)
		}
	}
	return nil
}

// Steps runs steps on the page that the engine holds. A step that fails gives an *Error.
func (r *Runner) Steps(ctx context.Context, steps []Step) error {
	for i := range steps {
		if err := r.Step(ctx, &steps[i]); err != nil {
			return numbered(err, i)
		}
	}
	return nil
}

func numbered(err error, step int) error {
	if failed, ok := errors.AsType[*Error](err); ok {
		failed.Step = step
	}
	return err
}

// Step runs one step.
func (r *Runner) Step(ctx context.Context, s *Step) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.Op == Visit:
		r.scopes, r.submission = nil, nil
		return r.Engine.Visit(ctx, s.Path)
	case s.Op == Within && s.Pop:
		r.scopes = r.scopes[:len(r.scopes)-1]
		return nil
	case s.Op == Within:
		err := r.on(ctx, s.Target, func(*page.Page, *dom.Node) error { return nil })
		r.scopes = append(r.scopes, s.Target)
		return err
	case s.Op == FillIn:
		return r.fill(ctx, s)
	case s.Op == Select:
		return r.choose(ctx, s)
	case s.Op == Press:
		return r.press(ctx, s)
	case s.Op == WaitFor:
		return r.waitFor(ctx, s)
	case s.Op == ClickButton || takesAnyElement(s.Op):
		return r.point(ctx, s)
	case s.Op == Submit:
		return r.submit(ctx, s)
	}
	return r.toggle(ctx, s.Target, s.Op != Uncheck)
}

func (r *Runner) attempt(ctx context.Context, try func(*page.Page) error) error {
	return r.Engine.Attempt(ctx, func(p *page.Page) error {
		err := try(p)
		if failed, ok := errors.AsType[*Error](err); ok {
			failed.Page = p
		}
		return err
	})
}

// on acts on the one element of a target.
func (r *Runner) on(ctx context.Context, target Target, act func(*page.Page, *dom.Node) error) error {
	return r.attempt(ctx, func(p *page.Page) error {
		n, err := r.locate(p, target)
		if err == nil {
			err = act(p, n)
		}
		if failed, ok := errors.AsType[*Error](err); ok {
			r.doubt(p, target, n, failed)
		}
		return err
	})
}

// doubt marks a failure as uncertain if another reading of the page finds another element, or shows this one. found may be nil.
func (r *Runner) doubt(p *page.Page, target Target, found *dom.Node, failed *Error) {
	failed.Uncertain = p.Doubt(func(other *page.Page) bool {
		n, _ := r.locate(other, target)
		return n != found || n != nil && isVisible(other, n) != isVisible(p, n)
	})
	if failed.Uncertain != "" {
		failed.Message += "; " + failed.Uncertain
	}
}

func (r *Runner) expand(value string) (string, error) {
	if r.Secrets == nil {
		return value, nil
	}
	return r.Secrets.Expand(value)
}

func isFromEnvironment(value string) bool {
	return strings.Contains(strings.ReplaceAll(value, "$${", ""), "${")
}
