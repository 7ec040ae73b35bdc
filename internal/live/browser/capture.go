package browser

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// capturedDocument is the answer of js/capture.js.
type capturedDocument struct {
	URL, BaseURL          string
	Quirks, XML, Scripted bool
	// Styles has each distinct style once.
	Styles []style.Computed
	// Nodes starts with the document, and has each node after its parent.
	Nodes []capturedNode
}

type capturedNode struct {
	Parent int `json:"p"`
	// Kind is the nodeType; a shadow root's parent is its host.
	Kind int    `json:"k"`
	Data string `json:"d"`
	// Namespace is its address; nil stands for that of HTML.
	Namespace *string `json:"n"`
	// Attrs has a prefix, a name and a value for each attribute.
	Attrs []string `json:"a"`
	// Styles indexes the document's list for ::before, ::after, ::details-content and the element itself.
	Styles       [4]int32     `json:"s"`
	Box          [4]float64   `json:"b"`
	HasPointer   bool         `json:"h"`
	Control      *dom.Control `json:"c"`
	State        dom.State    `json:"f"`
	CustomStates []string     `json:"u"`
	// LabelledBy has indexes of nodes.
	LabelledBy []int `json:"l"`
	// Manual is not nil for a shadow root whose slots a script assigns, and for such a slot has the positions of its nodes.
	Manual          []int   `json:"m"`
	ReferenceTarget *string `json:"r"`
}

const (
	elementNode  = 1
	commentNode  = 8
	documentNode = 9
	doctypeNode  = 10
	shadowNode   = 11

	ownStyle = 3
)

// place is where an element or a root is among the nodes that its document's world keeps.
type place struct {
	document *liveDocument
	index    int
}

type liveDocument struct {
	world
	capturedDocument
}

func (p place) node() *capturedNode { return &p.document.Nodes[p.index] }

// capturer reads the documents of a tab.
type capturer struct {
	tab      *Tab
	places   map[*html.Node]place
	scripted bool
}

func (c *capturer) document(ctx context.Context, f frame) (*dom.Source, error) {
	w, err := c.tab.enter(ctx, f)
	if err != nil {
		return nil, err
	}
	// The pulse ends the animations that have started since the page settled.
	if err := w.call(ctx, pulseScript, nil, byValue(true)); err != nil {
		return nil, err
	}
	roots, err := w.closedRoots(ctx)
	if err != nil {
		return nil, err
	}
	d := &liveDocument{world: w}
	if err := w.callForJSON(ctx, captureScript, &d.capturedDocument, append([]argument{byValue(c.tab.captures)}, roots...)...); err != nil {
		return nil, err
	}
	c.scripted = c.scripted || d.Scripted
	src, owners := c.build(d)
	for _, owner := range owners {
		inner, err := c.frameIn(ctx, c.places[owner])
		// A frame that is being replaced, or that hangs, is left empty. It is no reason to lose the page.
		if ctx.Err() == nil && (isRefusal(err) || errors.Is(err, context.DeadlineExceeded)) {
			c.scripted = true
			if !isRefusal(err) {
				c.tab.note("a frame does not respond, and counts as not loaded")
			}
		} else if err != nil {
			return nil, err
		}
		src.Frames[owner] = inner
	}
	return src, nil
}

// frameIn returns the document in a frame element; nil if it has none, or Chromium's own error page or PDF viewer.
func (c *capturer) frameIn(ctx context.Context, owner place) (*dom.Source, error) {
	element, err := owner.handle(ctx, c.tab.captures)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Node struct{ FrameID proto.PageFrameID }
	}
	if err := owner.document.in(ctx).ask(proto.DOMDescribeNode{ObjectID: element.ObjectID}, &answer); err != nil || answer.Node.FrameID == "" {
		return nil, err
	}
	f := c.tab.child(owner.document.frame, answer.Node.FrameID)
	probeCtx, cancel := limitFrame(ctx, true)
	defer cancel()
	w, err := c.tab.enter(probeCtx, f)
	var failed bool
	if err == nil {
		err = w.call(probeCtx, `() => location.protocol === 'chrome-error:' || document.contentType === 'application/pdf'`, &failed)
	}
	if err != nil || failed {
		return nil, err
	}
	return c.document(ctx, f)
}

func (p place) handle(ctx context.Context, capture int) (argument, error) {
	handle, err := p.document.object(ctx, `(capture, index) => globalThis.captured?.number === capture ? globalThis.captured.nodes[index] : null`,
		byValue(capture), byValue(p.index))
	if err == nil && handle.ObjectID == "" {
		err = &protocolError{"an element", "it is from an older view"}
	}
	return handle, err
}

// build makes the parser's kind of tree, and lists its frame elements.
func (c *capturer) build(d *liveDocument) (src *dom.Source, owners []*html.Node) {
	nodes := make([]html.Node, len(d.Nodes))
	src = &dom.Source{
		Root: &nodes[0], Quirks: d.Quirks, XML: d.XML, Properties: map[*html.Node]dom.Properties{}, URL: d.BaseURL,
		Shadows: map[*html.Node]dom.ShadowSource{}, Frames: map[*html.Node]*dom.Source{},
		Controls: map[*html.Node]*dom.Control{}, States: map[*html.Node]dom.State{},
	}
	manual := map[*html.Node][]int{}
	for i := range d.Nodes {
		captured, n := &d.Nodes[i], &nodes[i]
		n.Data = captured.Data
		switch captured.Kind {
		case documentNode, shadowNode:
			n.Type, c.places[n] = html.DocumentNode, place{d, i}
			if captured.Kind == shadowNode {
				shadow := dom.ShadowSource{Root: n, Closed: captured.Data == "closed", ReferenceTarget: captured.ReferenceTarget}
				if captured.Manual != nil {
					shadow.Manual = manual
				}
				src.Shadows[&nodes[captured.Parent]] = shadow
			}
			continue
		case elementNode:
			c.places[n] = place{d, i}
			if captured.Manual != nil {
				manual[n] = captured.Manual
			}
			captured.describe(n, src, nodes)
			if n.DataAtom == atom.Iframe || n.DataAtom == atom.Frame {
				owners = append(owners, n)
			}
		case doctypeNode:
			n.Type = html.DoctypeNode
		case commentNode:
			n.Type = html.CommentNode
		default:
			n.Type = html.TextNode
		}
		nodes[captured.Parent].AppendChild(n)
	}
	return src, owners
}

func (captured *capturedNode) describe(n *html.Node, src *dom.Source, nodes []html.Node) {
	n.Type = html.ElementNode
	if captured.Namespace == nil {
		n.DataAtom = atom.Lookup([]byte(n.Data))
	} else {
		n.Namespace = dom.SourceNamespace(*captured.Namespace)
	}
	if len(captured.CustomStates)+len(captured.LabelledBy) > 0 {
		properties := dom.Properties{CustomStates: captured.CustomStates}
		for _, index := range captured.LabelledBy {
			properties.LabelledBy = append(properties.LabelledBy, &nodes[index])
		}
		src.Properties[n] = properties
	}
	for a := captured.Attrs; len(a) >= 3; a = a[3:] {
		n.Attr = append(n.Attr, html.Attribute{Namespace: a[0], Key: a[1], Val: a[2]})
	}
	if captured.Control != nil {
		src.Controls[n] = captured.Control
	}
	if captured.State != 0 {
		src.States[n] = captured.State
	}
}
