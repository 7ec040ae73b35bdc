package browser

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// The reasons, beside ErrDetached, for which a click cannot be made yet.
var (
	ErrHidden  = errors.New("the element is not visible")
	ErrCovered = errors.New("another element is in the way of the pointer")
)

// aim is the answer of js/aim.js: a point in the viewport of the element's frame.
type aim struct {
	X, Y    float64
	Problem string
}

func (v *View) aim(ctx context.Context, n *dom.Node, inner *aim) (*aim, error) {
	var at aim
	if err := v.Eval(ctx, n, aimScript, &at, inner); err != nil {
		return nil, err
	}
	switch at.Problem {
	case "detached":
		return nil, ErrDetached
	case "hidden":
		return nil, ErrHidden
	case "covered":
		return nil, ErrCovered
	}
	return &at, nil
}

// Clicks is what the mouse does on an element. The zero value only hovers.
type Clicks struct {
	Count int
	Right bool
}

// Point scrolls to an element, moves the mouse to its middle and clicks. It tries once: after
// ErrDetached, ErrHidden or ErrCovered nothing was clicked, and a later view may do.
// Whether the element is disabled is for the caller to judge.
func (v *View) Point(ctx context.Context, n *dom.Node, clicks Clicks) error {
	at, err := v.aim(ctx, n, nil)
	for owner := n.Tree.Document.Host; owner != nil && err == nil; owner = owner.Tree.Document.Host {
		// A scroll reaches the process around a frame a moment later, and the pointer is routed by what was last painted.
		if err = v.awaitPaint(ctx, owner); err == nil {
			at, err = v.aim(ctx, owner, at)
		}
		if err == nil {
			err = v.awaitPaint(ctx, owner)
		}
	}
	if err != nil {
		return err
	}
	button := proto.InputMouseButtonLeft
	if clicks.Right {
		button = proto.InputMouseButtonRight
	}
	events := []proto.Request{proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y}}
	for count := 1; count <= clicks.Count; count++ {
		for _, kind := range []proto.InputDispatchMouseEventType{proto.InputDispatchMouseEventTypeMousePressed, proto.InputDispatchMouseEventTypeMouseReleased} {
			events = append(events, proto.InputDispatchMouseEvent{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: count})
		}
	}
	return v.tab.session(ctx, v.tab.top.session).send(events...)
}

func (v *View) awaitPaint(ctx context.Context, n *dom.Node) error {
	return v.Eval(ctx, n, `async () => {
		for (let frames = 0; frames < 3; frames++) await new Promise(done => { requestAnimationFrame(done); setTimeout(done, 100); });
	}`, nil)
}
