package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// View is a tab's page at one moment. Page stays valid for good; the methods
// that reach back into the browser work until the tab's next capture.
type View struct {
	Page *page.Page
	// URL is the address of the top document.
	URL string
	// Static marks a page that has no script in any frame, so that waiting cannot change it.
	Static bool

	tab    *Tab
	number int
	places map[*html.Node]place
}

// Capture reads the page as it is now, with every shadow root and frame, and the browser's own styles and boxes.
func (t *Tab) Capture(ctx context.Context) (*View, error) {
	for {
		view, err := t.capture(ctx)
		// The page navigated in the middle.
		if !isRefusal(err) {
			return view, err
		}
		if err := Sleep(ctx, pollInterval); err != nil {
			return nil, fmt.Errorf("it keeps navigating: %w", err)
		}
	}
}

func (t *Tab) capture(ctx context.Context) (*View, error) {
	t.captures++
	c := &capturer{tab: t, places: map[*html.Node]place{}}
	src, err := c.document(ctx, t.top)
	if err != nil {
		return nil, err
	}
	tree := dom.Build(src)
	styles, boxes := make(liveStyles, len(tree.Elements)), make([]page.Box, len(tree.Elements))
	for i, n := range tree.Elements {
		at := c.places[n.Source]
		captured := at.node()
		for which, index := range captured.Styles {
			styles[i].computed[which] = &at.document.Styles[index]
		}
		styles[i].hasPointer = captured.HasPointer
		boxes[i] = page.Box{X: captured.Box[0], Y: captured.Box[1], Width: captured.Box[2], Height: captured.Box[3]}
	}
	address := c.places[src.Root].document.URL
	model := page.New(page.Parts{Name: secret.Address(address), DOM: tree, Styles: styles, Boxes: boxes, Measured: true})
	return &View{Page: model, URL: address, Static: !c.scripted, tab: t, number: t.captures, places: c.places}, nil
}

// liveStyles is indexed by dom.Node.ID.
type liveStyles []struct {
	// computed is indexed by style.Pseudo or ownStyle.
	computed   [4]*style.Computed
	hasPointer bool
}

func (s liveStyles) SetsPointer(n *dom.Node) bool {
	parent := n.FlatParent()
	return s[n.ID].hasPointer && (parent == nil || !parent.IsElement() || !s[parent.ID].hasPointer)
}

func (s liveStyles) Of(n *dom.Node) style.Computed { return *s[n.ID].computed[ownStyle] }

func (s liveStyles) OfPseudo(n *dom.Node, pseudo style.Pseudo) style.Computed {
	return *s[n.ID].computed[pseudo]
}

// Retry is how long to go on looking at a page, and how often.
type Retry struct{ Interval, Timeout time.Duration }

// Until captures the page until done accepts a view, the time is up, or the page
// turns out to be static. It returns the last view, accepted or not.
func (t *Tab) Until(ctx context.Context, retry Retry, done func(*View) bool) (*View, error) {
	deadline := time.Now().Add(retry.Timeout)
	for {
		started := time.Now()
		view, err := t.Capture(ctx)
		if err != nil || done(view) || view.Static || !started.Before(deadline) {
			return view, err
		}
		if err := Sleep(ctx, min(retry.Interval-time.Since(started), time.Until(deadline))); err != nil {
			return nil, err
		}
	}
}

// ErrDetached is the error of an action on an element that has left the page since the view was made.
var ErrDetached = errors.New("the element is no longer on the page")

// Eval calls a JavaScript function with an element or a root of the view and with
// args, waits for its promise, and decodes its value into result unless that is nil.
// The function runs in the node's own frame, apart from the page's scripts.
func (v *View) Eval(ctx context.Context, n *dom.Node, function string, result any, args ...any) error {
	at := v.places[n.Source]
	handle, err := at.handle(ctx, v.number)
	if isRefusal(err) {
		return ErrDetached
	} else if err != nil {
		return err
	}
	all := []argument{handle}
	for _, arg := range args {
		all = append(all, byValue(arg))
	}
	return at.document.call(ctx, function, result, all...)
}
