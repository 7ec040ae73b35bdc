package resolve

import (
	"fmt"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// enter follows the bundle's frames and then its shadow hosts.
func (r *Replayer) enter(bundle *schema.Bundle) (*dom.Tree, error) {
	tree, err := r.enterFrames(bundle)
	if err != nil {
		return nil, err
	}
	for depth, path := range bundle.ShadowHosts {
		hosts, err := follow(bridge.Page(r.page), tree, path)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%w: shadowHosts[%d], %s: %w", ErrScope, depth, words.Quote(path), err)
		case len(hosts) == 0:
			return nil, fmt.Errorf("%w: shadowHosts[%d], %s, matches nothing", ErrScope, depth, words.Quote(path))
		case hosts[0].Shadow == nil:
			return nil, fmt.Errorf("%w: shadowHosts[%d], %s, has no shadow root", ErrScope, depth, words.Quote(path))
		}
		tree = hosts[0].Shadow
	}
	return tree, nil
}

func (r *Replayer) enterFrames(bundle *schema.Bundle) (*dom.Tree, error) {
	tree := bridge.Page(r.page).DOM().Top()
	for depth, index := range bundle.IframeChain {
		frames := r.framesOf(tree)
		var frame *dom.Node
		if depth < len(bundle.Frames) {
			// That recorder counts only the iframes outside shadow roots.
			frames = tree.ByTag("iframe")
			frame = namedFrame(tree, bundle.Frames[depth])
		}
		if frame == nil && (index < 0 || index >= len(frames)) {
			return nil, fmt.Errorf("%w: iframeChain[%d] asks for frame %d, counted from 0, of a document with %s", ErrScope, depth, index, words.Count(len(frames), "frame"))
		}
		if frame == nil {
			frame = frames[index]
		}
		if frame.Frame == nil {
			return nil, fmt.Errorf("%w: iframeChain[%d] is %s, but %w", ErrScope, depth, frame.Path(), find.ErrFrameNotSaved)
		}
		tree = frame.Frame
	}
	return tree, nil
}

// namedFrame goes by the id, and then by the name. It returns nil if neither is there.
func namedFrame(document *dom.Tree, named schema.Frame) *dom.Node {
	if frame := document.ElementByID(named.ID); frame != nil && named.ID != "" {
		return frame
	}
	for _, frame := range document.ByTag("iframe") {
		if named.Name != "" && frame.Attr("name") == named.Name {
			return frame
		}
	}
	return nil
}

func (r *Replayer) framesOf(document *dom.Tree) []*dom.Node {
	frames, known := r.frames[document]
	if !known {
		frames = find.Frames(document)
		r.frames[document] = frames
	}
	return frames
}
