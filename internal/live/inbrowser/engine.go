// Package inbrowser runs flows in a browser, with real input events.
package inbrowser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

//go:embed js/form.js
var formScript string

const retryInterval = 50 * time.Millisecond

// Engine is a flow.Engine on a tab.
type Engine struct {
	Tab *browser.Tab
	// BaseURL is what a visit's path is added to.
	BaseURL string
	// Scriptless says that pages run no script, so nothing is waited for, and that submissions are held back.
	Scriptless bool
	// HoldsSubmissions holds them back on a site with scripts too.
	HoldsSubmissions bool
	// StepTimeout is how long a step waits for its element, and PageTimeout how long for a page.
	StepTimeout, PageTimeout time.Duration

	view *browser.View
}

func (e *Engine) limit(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, d, fmt.Errorf("the page did not respond within %v", d))
}

// Visit loads a page and waits until it has settled.
func (e *Engine) Visit(ctx context.Context, path string) error {
	ctx, cancel := e.limit(ctx, e.PageTimeout)
	defer cancel()
	address := flow.Address(e.BaseURL, path)
	// From the same page, a fragment would only scroll, and keep its values.
	if strings.Contains(path, "#") {
		if err := e.Tab.Navigate(ctx, "about:blank"); err != nil {
			return err
		}
	}
	if err := e.Tab.Navigate(ctx, address); err != nil {
		return fmt.Errorf("%s: %w", browser.DisplayURL(address), err)
	}
	if err := e.checkResponse(); err != nil {
		return err
	}
	if err := e.settle(ctx); err != nil || e.Scriptless {
		return err
	}
	return e.awaitLiveView(ctx)
}

// awaitLiveView waits for the socket of a Phoenix LiveView, which loses what is typed before it connects.
func (e *Engine) awaitLiveView(ctx context.Context) error {
	_, err := e.Tab.Until(ctx, browser.Retry{Interval: retryInterval, Timeout: min(e.StepTimeout, e.PageTimeout/2)}, func(view *browser.View) bool {
		return !slices.ContainsFunc(view.Page.DOM().Top().ByAttribute("data-phx-main"), func(root *dom.Node) bool {
			return !slices.Contains(root.Classes(), "phx-connected")
		})
	})
	return err
}

// SetPatience sets StepTimeout.
func (e *Engine) SetPatience(d time.Duration) { e.StepTimeout = d }

// Path returns the path and the query of the last view.
func (e *Engine) Path() string {
	address, err := url.Parse(e.view.URL)
	if err != nil {
		return ""
	}
	return address.RequestURI()
}

func (e *Engine) checkResponse() error {
	if response := e.Tab.Response(); response.Status >= 400 {
		return flow.Fail(flow.NotFound, fmt.Sprintf("%s answers with HTTP %d", words.Quote(e.shown(response.URL)), response.Status))
	}
	return nil
}

// shown leaves out the address of a folder's server, which differs on every run.
func (e *Engine) shown(address string) string {
	address = browser.DisplayURL(address)
	if e.Scriptless {
		return strings.TrimPrefix(address, e.BaseURL)
	}
	return address
}

// settle lets a page that never stands still pass: the next step waits for its own element.
func (e *Engine) settle(ctx context.Context) error {
	brief, cancel := e.limit(ctx, e.StepTimeout)
	defer cancel()
	if err := e.Tab.Settle(brief); !errors.Is(err, browser.ErrUnsettled) {
		return err
	}
	return nil
}

// Attempt reads the page again and again until try passes or the step's time is up.
func (e *Engine) Attempt(ctx context.Context, try func(*page.Page) error) error {
	ctx, cancel := e.limit(ctx, e.StepTimeout+e.PageTimeout)
	defer cancel()
	retry := browser.Retry{Interval: retryInterval, Timeout: e.StepTimeout}
	if e.Scriptless {
		retry.Timeout = 0
	}
	var outcome error
	_, err := e.Tab.Until(ctx, retry, func(view *browser.View) bool {
		e.view = view
		outcome = try(view.Page)
		failed, isFailure := errors.AsType[*flow.Error](outcome)
		return !isFailure || failed.Code == flow.InvalidStep
	})
	if err != nil {
		return err
	}
	return outcome
}

// refusal turns what a later look at the page may mend into a failed step.
func refusal(n *dom.Node, err error) error {
	if errors.Is(err, browser.ErrDetached) || errors.Is(err, browser.ErrHidden) || errors.Is(err, browser.ErrCovered) {
		return flow.Fail(flow.NotActionable, err.Error(), n)
	}
	return err
}

// Fill types over a field's text. A date, a colour or a range has no text to type, and is set.
func (e *Engine) Fill(ctx context.Context, field *dom.Node, value string) error {
	if flow.IsPicked(field) {
		return refusal(field, e.view.Eval(ctx, field, formScript, nil, "setValue", value))
	}
	var focused bool
	if err := e.view.Eval(ctx, field, formScript, &focused, "selectText"); err != nil {
		return refusal(field, err)
	}
	switch {
	case !focused:
		// The text would go to whatever has the focus.
		return flow.Fail(flow.NotActionable, "the element does not take the focus", field)
	case value == "":
		return e.Tab.Press(ctx, "Delete")
	}
	return e.Tab.Type(ctx, value)
}

// Select replaces a selection. The list of a select is drawn outside the page, where the pointer cannot reach.
func (e *Engine) Select(ctx context.Context, list *dom.Node, options []*dom.Node) error {
	all, indexes := form.Options(list), make([]int, len(options))
	for i, option := range options {
		indexes[i] = slices.Index(all, option)
	}
	return refusal(list, e.view.Eval(ctx, list, formScript, nil, "setOptions", indexes))
}

// Snapshot describes a form as it stands.
func (e *Engine) Snapshot(ctx context.Context, owner *dom.Node) (*flow.FormSnapshot, error) {
	snapshot := &flow.FormSnapshot{}
	return snapshot, refusal(owner, e.view.Eval(ctx, owner, formScript, snapshot, "snapshot"))
}
