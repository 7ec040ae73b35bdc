package find

import "github.com/dgx-lint/dgx-lint/internal/web/dom"

// Frames returns the frame elements of a document as a recording counts them: in shadow-including tree order.
func Frames(tree *dom.Tree) (frames []*dom.Node) {
	for _, n := range tree.Elements {
		if n.IsFrame() {
			frames = append(frames, n)
		}
		if n.Shadow != nil {
			frames = append(frames, Frames(n.Shadow)...)
		}
	}
	return frames
}
