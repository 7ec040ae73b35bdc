package inbrowser

import (
	"context"

	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Click clicks the middle of an element with the mouse.
func (e *Engine) Click(ctx context.Context, n *dom.Node) (*flow.SubmitResult, error) {
	return e.watching(ctx, n, func(ctx context.Context) error { return e.view.Click(ctx, n) })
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
	if e.Scriptless {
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
