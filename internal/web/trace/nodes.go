package trace

import (
	"bytes"
	"errors"
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/html"
)

// The attributes in which Playwright's recorder keeps what markup does not say.
const (
	ownPrefix        = "__playwright_"
	targetAttribute  = ownPrefix + "target__"
	shadowAttribute  = ownPrefix + "shadow_root_"
	sheetAttribute   = ownPrefix + "style_sheet_"
	valueAttribute   = ownPrefix + "value_"
	checkedAttribute = ownPrefix + "checked_"
	chosenAttribute  = ownPrefix + "selected_"
	dialogAttribute  = ownPrefix + "dialog_open_"
	popoverAttribute = ownPrefix + "popover_open_"
	definedAttribute = ownPrefix + "custom_elements__"
)

// The limits on one page. References let a small trace describe a huge one.
const (
	maxNodes = 4_000_000
	maxBytes = 128 << 20
	maxDepth = 1024
)

// node is an element or a text of a snapshot. Equal nodes are one value, which many snapshots share.
type node struct {
	// name is "" for a text.
	name, text string
	attrs      []html.Attribute
	children   []*node
	// mark is the value of targetAttribute, if the element has it.
	mark *string

	// shape is a hash of all that can bear on a query, and identity adds the marks.
	shape, identity uint64
	// isSearched is set once the reader has looked for secrets in it.
	isSearched bool
	extent
}

// extent is how large a node is once it is built. Each number stops just past its limit.
type extent struct{ nodes, bytes, depth int32 }

func (e *extent) add(inner extent) {
	e.nodes = min(e.nodes+inner.nodes, maxNodes+1)
	e.bytes = min(e.bytes+inner.bytes, maxBytes+1)
	e.depth = max(e.depth, min(inner.depth, maxDepth)+1)
}

func (e *extent) isTooLarge() bool {
	return e.nodes > maxNodes || e.bytes > maxBytes || e.depth > maxDepth
}

func (n *node) lookup(name string) (string, bool) {
	for _, a := range n.attrs {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func (n *node) attr(name string) string {
	value, _ := n.lookup(name)
	return value
}

// nodeTable makes equal nodes one, so that memory follows what is new on a page and not the number of calls.
type nodeTable struct {
	known map[uint64]*node
}

// seed is the same for all traces of a run, so that their shapes compare.
var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

func mixText(a uint64, text string) uint64 { return mix(a, maphash.String(seed, text)) }

func newNodeTable() *nodeTable {
	return &nodeTable{known: map[uint64]*node{}}
}

func (t *nodeTable) intern(n node) *node {
	size := len(n.text)
	n.shape = mixText(mixText(0, n.name), n.text)
	for _, a := range n.attrs {
		n.shape = mixText(mixText(n.shape, a.Key), a.Val)
		size += len(a.Key) + len(a.Val)
	}
	n.extent, n.identity = extent{nodes: 1, bytes: int32(min(size, maxBytes+1))}, n.shape
	if n.mark != nil {
		n.identity = mixText(n.identity, *n.mark)
	}
	for _, child := range n.children {
		n.shape, n.identity = mix(n.shape, child.shape), mix(n.identity, child.identity)
		n.add(child.extent)
	}
	if known := t.known[n.identity]; known != nil {
		return known
	}
	kept := new(n)
	t.known[n.identity] = kept
	return kept
}

// history is the snapshots of one frame. A later one refers to the nodes of an earlier
// one by how far back that is, and by their place in the order in which their ends were written.
type history struct {
	snapshots [][]*node
	// changed has the latest text of each linked sheet that a script has edited. A new edit makes a new map.
	changed map[string]*string
}

// treeReader reads the nested arrays of one snapshot: [name, attributes, children...], a text, or [[back, place]].
type treeReader struct {
	*jsontext.Decoder
	table   *nodeTable
	earlier [][]*node
	written []*node
	refers  bool
	// lost is set if a reference leads nowhere.
	lost bool
}

var errMalformed = errors.New("malformed snapshot")

func (r *reader) readTree(text jsontext.Value, h *history) (root *node, lost bool, err error) {
	t := treeReader{Decoder: jsontext.NewDecoder(bytes.NewBuffer(text), r.options), table: r.nodes, earlier: h.snapshots}
	root, err = t.node()
	if !t.refers && err == nil {
		// A new document, which cannot refer to the old one.
		h.snapshots, h.changed = nil, nil
	}
	h.snapshots = append(h.snapshots, t.written)
	if err == nil && (root == nil || root.name == "") {
		err = errMalformed
	}
	return root, t.lost, err
}

func (t *treeReader) expect(kind jsontext.Kind) (string, error) {
	token, err := t.ReadToken()
	if err != nil || token.Kind() != kind {
		return "", errMalformed
	}
	return token.String(), nil
}

func (t *treeReader) node() (*node, error) {
	var n node
	var err error
	if t.PeekKind() == '"' {
		n.text, err = t.expect('"')
	} else if _, err = t.expect('['); err == nil && t.PeekKind() == '[' {
		return t.reference()
	} else if err == nil {
		err = t.element(&n)
	}
	if err != nil {
		return nil, err
	}
	kept := t.table.intern(n)
	t.written = append(t.written, kept)
	return kept, nil
}

func (t *treeReader) element(n *node) (err error) {
	if n.name, err = t.expect('"'); err != nil || n.name == "" {
		return errMalformed
	}
	if t.PeekKind() == '{' {
		err = t.attributes(n)
	}
	for err == nil && t.PeekKind() != ']' {
		var child *node
		if child, err = t.node(); child != nil {
			n.children = append(n.children, child)
		}
	}
	if err == nil {
		_, err = t.expect(']')
	}
	return err
}

func (t *treeReader) attributes(n *node) error {
	_, err := t.expect('{')
	for err == nil && t.PeekKind() == '"' {
		var a html.Attribute
		if a.Key, err = t.expect('"'); err == nil {
			a.Val, err = t.expect('"')
		}
		switch own, isOwn := strings.CutPrefix(a.Key, ownPrefix); {
		case a.Key == targetAttribute:
			n.mark = new(a.Val)
		case isOwn && (strings.HasPrefix(own, "scroll_") || own == "bounding_rect__" || own == "current_src__"):
		default:
			n.attrs = append(n.attrs, a)
		}
	}
	if err == nil {
		_, err = t.expect('}')
	}
	return err
}

func (t *treeReader) reference() (*node, error) {
	var numbers []int
	for _, kind := range []jsontext.Kind{'[', '0', '0', ']', ']'} {
		text, err := t.expect(kind)
		if err != nil {
			return nil, err
		}
		if number, err := strconv.Atoi(text); err == nil {
			numbers = append(numbers, number)
		}
	}
	t.refers = true
	// An adopted sheet that two shadow roots share refers to its own snapshot.
	if len(numbers) == 2 && numbers[0] >= 0 && numbers[0] <= len(t.earlier) {
		nodes := t.written
		if back := numbers[0]; back > 0 {
			nodes = t.earlier[len(t.earlier)-back]
		}
		if place := numbers[1]; place >= 0 && place < len(nodes) {
			return nodes[place], nil
		}
	}
	t.lost = true
	return nil, nil
}
