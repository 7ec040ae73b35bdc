// Package freeze writes a live page as one HTML file that reads back as the
// same page, less its scripts and secrets, or as a picture for a report. It needs no browser.
package freeze

import (
	"fmt"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Input is a live page with what its tree does not hold.
type Input struct {
	Page     *page.Page
	Viewport snapfile.Header
	// Sheets has the style sheets that apply to each tree, with their imports in place.
	Sheets map[*dom.Tree][]style.Sheet
	// Secrets are masked wherever they stand, along with those that the page's own fields give away.
	Secrets secret.Set
	// Redact selects elements whose text and values are left out.
	Redact []*css.Selector
	// Lean also leaves out what only draws the page.
	Lean bool
}

// Snapshot is a file's content, and the page that it reads back as.
type Snapshot struct {
	Data []byte
	Page *snapshots.Page
}

// Freeze writes a snapshot and reads it back. It fails rather than return one
// whose tree or styles differ from the live page's.
func Freeze(in Input) (*Snapshot, error) {
	document, err := clean(in)
	if err != nil {
		return nil, err
	}
	w := newWriter()
	snapshot, pairs, err := w.roundTrip(document, in.Viewport)
	if err != nil {
		// Stand-ins throughout leave the parser nothing to have an opinion on.
		w.cautious = true
		snapshot, pairs, err = w.roundTrip(document, in.Viewport)
	}
	if err == nil && pinStyles(pairs, bridge.Page(snapshot.Page).Styles()) > 0 {
		snapshot, pairs, err = w.roundTrip(document, in.Viewport)
		if err == nil && pinStyles(pairs, bridge.Page(snapshot.Page).Styles()) > 0 {
			err = errStyles
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the saved page would differ from the live one: %w", err)
	}
	return snapshot, nil
}

func (w *writer) roundTrip(document *node, viewport snapfile.Header) (*Snapshot, []pair, error) {
	data := []byte(viewport.String() + "\n" + w.document(document, true) + "\n")
	saved, err := snapshots.Parse("snapshot", data)
	if err != nil {
		return nil, nil, err
	}
	var v verifier
	err = v.compare(document, bridge.Page(saved).DOM().Top().Root)
	return &Snapshot{data, saved}, v.pairs, err
}

// node is what the snapshot must read back as: the live node, cleaned.
type node struct {
	kind dom.Kind
	// live is nil for what the writer adds.
	live *dom.Node
	// data is the name of an element, or the characters of a text or comment.
	data      string
	namespace string
	attrs     []html.Attribute
	children  []*node
	// shadow and frame are roots.
	shadow, frame *node
	control       *dom.Control
	// manualSlots and assigned are those of a snapfile.Note.
	manualSlots bool
	assigned    []int
	// label and labelledBy are those of a snapfile.Note too.
	label      int
	labelledBy []int

	// rules is the sheet of a style or link element whose text is not that sheet.
	rules string
	// adopted is the sheets of a root that no element owns.
	adopted []*node
	// styles has the browser's styles, and pins those of them that the file must state.
	styles [styleCount]style.Computed
	pins   snapfile.Pins
}

func (n *node) is(name string) bool {
	return n.kind == dom.Element && n.namespace == "" && n.data == name
}
