package browser

import (
	"context"
	"errors"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Screenshot returns a PNG picture in which the elements are outlined and numbered from 1.
// It scrolls to the first. One that is not rendered is marked, dashed, at its nearest ancestor that is.
// The elements that show secrets are painted over.
func (v *View) Screenshot(ctx context.Context, elements, secrets []*dom.Node) ([]byte, error) {
	marks := make([]*mark, len(elements)+len(secrets))
	for i, n := range slices.Concat(elements, secrets) {
		var err error
		if marks[i], err = v.measure(ctx, n, i == 0); err != nil && !errors.Is(err, ErrDetached) {
			return nil, err
		}
	}
	root := v.Page.DOM().Top().Root
	var area struct {
		proto.PageViewport
		Beyond bool
	}
	if err := v.Eval(ctx, root, outlineScript, &area, marks[:len(elements)], marks[len(elements):]); err != nil {
		return nil, err
	}
	shot, err := proto.PageCaptureScreenshot{Clip: &area.PageViewport, CaptureBeyondViewport: area.Beyond}.Call(v.tab.session(ctx, v.tab.top.session))
	if err != nil {
		return nil, err
	}
	return shot.Data, v.Eval(ctx, root, `document => document.querySelector('dgx-outlines')?.remove()`, nil)
}

// mark is a box in the viewport of the top document.
type mark struct {
	page.Box
	Hidden bool
}

func (v *View) measure(ctx context.Context, n *dom.Node, scroll bool) (*mark, error) {
	var m *mark
	for at := n; at != nil; at = at.Tree.Document.Host {
		if at != n && scroll {
			if err := v.awaitPaint(ctx, at); err != nil {
				return nil, err
			}
		}
		if err := v.Eval(ctx, at, measureScript, &m, m, scroll && at == n); err != nil {
			return nil, err
		}
	}
	return m, nil
}
