package inbrowser

import (
	"cmp"
	"context"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Point moves the mouse to the middle of an element, and clicks as the gesture says.
func (e *Engine) Point(ctx context.Context, n *dom.Node, gesture string) (*flow.SubmitResult, error) {
	clicks := map[string]browser.Clicks{flow.Click: {Count: 1}, flow.DoubleClick: {Count: 2}, flow.RightClick: {Count: 1, Right: true}}
	return e.watching(ctx, n, func(ctx context.Context) error { return e.view.Point(ctx, n, clicks[gesture]) })
}

// Press presses a key on an element, or with nil, wherever the focus is.
func (e *Engine) Press(ctx context.Context, n *dom.Node, chord flow.Chord) (*flow.SubmitResult, error) {
	return e.watching(ctx, cmp.Or(n, e.focused()), func(ctx context.Context) error {
		if n != nil {
			if err := e.view.Eval(ctx, n, "element => element.focus()", nil); err != nil {
				return err
			}
		}
		return e.Tab.Press(ctx, chord.Key, chord.Modifiers...)
	})
}

// focused returns the innermost element with the focus, or else the top document.
func (e *Engine) focused() *dom.Node {
	for _, n := range slices.Backward(e.view.Page.DOM().Elements) {
		if n.State&dom.Focus != 0 {
			return n
		}
	}
	return e.view.Page.DOM().Top().Root
}

// Submit is form.requestSubmit.
func (e *Engine) Submit(ctx context.Context, owner, submitter *dom.Node) (*flow.SubmitResult, error) {
	return e.watching(ctx, owner, func(ctx context.Context) error {
		if submitter != nil {
			if err := e.view.Eval(ctx, submitter, formScript, nil, "mark"); err != nil {
				return err
			}
		}
		accepted := true
		if err := e.view.Eval(ctx, owner, formScript, &accepted, "submit", submitter != nil); err != nil || accepted {
			return err
		}
		return flow.ForeignSubmitter(submitter)
	})
}

// watching acts, notes what that submits, and waits for the page that it leads to.
func (e *Engine) watching(ctx context.Context, n *dom.Node, act func(context.Context) error) (*flow.SubmitResult, error) {
	// The next page gets its time, and then two waits of a step: for it to come, and to settle.
	ctx, cancel := e.limit(ctx, e.PageTimeout+2*e.StepTimeout)
	defer cancel()
	view, root, mode := e.view, n.Tree.Document.Root, "send"
	if e.Scriptless || e.HoldsSubmissions {
		mode = "hold"
	}
	if err := view.Eval(ctx, n, formScript, nil, "watch", mode); err != nil {
		return nil, refusal(n, err)
	}
	// The question is asked before the act, since the page may be gone right after it.
	submissions := make(chan *flow.SubmitResult, 1)
	go func() {
		var submitted *flow.SubmitResult
		_ = view.Eval(ctx, root, formScript, &submitted, "submission") // A page that left submitted nothing.
		submissions <- submitted
	}()
	err := view.Eval(ctx, root, "() => {}", nil)
	if err == nil {
		err = act(ctx)
	}
	leaving := true
	_ = view.Eval(ctx, root, formScript, &leaving, "end") // It fails where the page has left already.
	submitted := <-submissions
	if err != nil {
		return nil, refusal(n, err)
	}
	if leaving {
		if err := e.awaitNextPage(ctx, root); err != nil {
			return submitted, err
		}
	}
	return submitted, e.settle(ctx)
}

// awaitNextPage waits until a document is replaced. For a download that never happens.
func (e *Engine) awaitNextPage(ctx context.Context, root *dom.Node) error {
	brief, cancel := e.limit(ctx, e.StepTimeout)
	defer cancel()
	for e.view.Eval(brief, root, "() => {}", nil) == nil && browser.Sleep(brief, retryInterval/5) == nil {
		continue
	}
	if ctx.Err() != nil || !e.Scriptless {
		return context.Cause(ctx)
	}
	if response := e.Tab.Response(); response.Failure != "" && response.Status < 400 {
		return flow.Fail(flow.NotFound, "the link leads off the site")
	}
	return e.checkResponse()
}
