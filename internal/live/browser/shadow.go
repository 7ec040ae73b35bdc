package browser

import (
	"bytes"
	"context"

	"github.com/go-rod/rod/lib/proto"
)

// closedRoots returns the closed shadow roots of a document, which only the protocol can reach.
func (w world) closedRoots(ctx context.Context) ([]argument, error) {
	document, err := w.object(ctx, "() => document")
	if err != nil {
		return nil, err
	}
	if found, err := w.hasClosedRoot(ctx, document); err != nil || !found {
		return nil, err
	}
	var roots []argument
	for queue := []proto.DOMDescribeNode{{ObjectID: document.ObjectID}}; len(queue) > 0; queue = queue[1:] {
		var answer struct{ Node describedNode }
		queue[0].Depth, queue[0].Pierce = new(describedLevels), true
		if err := w.in(ctx).ask(queue[0], &answer); err != nil {
			return nil, err
		}
		var closed []proto.DOMBackendNodeID
		answer.Node.walk(0, &closed, &queue)
		for _, id := range closed {
			root, err := proto.DOMResolveNode{BackendNodeID: id, ExecutionContextID: w.context}.Call(w.in(ctx))
			if err != nil {
				return nil, err
			}
			roots = append(roots, argument{ObjectID: root.Object.ObjectID})
		}
	}
	return roots, nil
}

// outerHTML is DOM.getOuterHTML with a parameter that is newer than rod.
type outerHTML struct {
	proto.DOMGetOuterHTML
	IncludeShadowDOM bool `json:"includeShadowDOM"`
}

// hasClosedRoot looks at the markup, which comes some fifty times faster than the tree.
func (w world) hasClosedRoot(ctx context.Context, document argument) (bool, error) {
	request := outerHTML{proto.DOMGetOuterHTML{ObjectID: document.ObjectID}, true}
	answer, err := w.in(ctx).Call(ctx, "", request.ProtoReq(), request)
	return bytes.Contains(answer, []byte(`shadowrootmode=\"closed\"`)), err
}

// describedLevels keeps an answer within the nesting that the protocol can encode.
const describedLevels = 32

type describedNode struct {
	BackendNodeID         proto.DOMBackendNodeID
	ShadowRootType        proto.DOMShadowRootType
	ChildNodeCount        int
	Children, ShadowRoots []describedNode
}

// walk gathers closed roots, and the nodes at which the answer was cut off.
func (n *describedNode) walk(level int, closed *[]proto.DOMBackendNodeID, cut *[]proto.DOMDescribeNode) {
	switch {
	case n.ShadowRootType == proto.DOMShadowRootTypeUserAgent:
		return
	case level > 0 && n.ChildNodeCount > 0 && n.Children == nil:
		*cut = append(*cut, proto.DOMDescribeNode{BackendNodeID: n.BackendNodeID})
		return
	case n.ShadowRootType == proto.DOMShadowRootTypeClosed:
		*closed = append(*closed, n.BackendNodeID)
	}
	for _, inner := range [...][]describedNode{n.ShadowRoots, n.Children} {
		for i := range inner {
			inner[i].walk(level+1, closed, cut)
		}
	}
}
