package trace

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Moment is the state of one page, with its frames, before, during or after a call.
type Moment struct {
	// URL may hold secrets.
	URL           string
	Width, Height int
	// Shape is equal for two moments of a run that have the same trees and styles. ViewShape also tells where the pointer is.
	Shape, ViewShape uint64

	trace          *Trace
	sheets         *sheetTable
	callID, pageID string
	// phase is before, action or after.
	phase   string
	time    float64
	main    *document
	frames  []*document
	pointer pointer
}

// Name returns the trace, and the call at which the page was seen.
func (m *Moment) Name() string { return m.trace.Name + "#" + m.callID + ":" + m.phase }

// Trace returns the trace that holds the moment.
func (m *Moment) Trace() *Trace { return m.trace }

// Size returns how many nodes the top document has.
func (m *Moment) Size() int { return int(m.main.root.nodes) }

func (m *Moment) frame(id string) *document {
	if i := slices.IndexFunc(m.frames, func(d *document) bool { return d.id == id }); i >= 0 {
		return m.frames[i]
	}
	return nil
}

// View is a moment as a page.
type View struct {
	Page *page.Page
	// byIndex has the elements in the order in which Marks counts them.
	byIndex []*html.Node
}

// View builds the page. Moments of one ViewShape can share a View.
func (m *Moment) View() (*View, error) {
	var total extent
	for _, d := range m.frames {
		total.add(d.root.extent)
	}
	if total.isTooLarge() {
		return nil, &source.LimitError{Name: m.Name(), Limit: "4,000,000 nodes, 128 MB or 1,024 levels in a page"}
	}
	b := &builder{moment: m, adopted: map[*html.Node][]string{}, entered: map[*document]bool{}, slab: make([]html.Node, total.nodes)}
	forest := dom.Build(b.document(m.main))
	options := style.Options{
		Width: m.Width, Height: m.Height, Load: m.loadSheet,
		Adopted: func(tree *dom.Tree) []string { return b.adopted[tree.Root.Source] },
	}
	cascade := style.NewCascade(forest, options)
	parts := page.Parts{
		Name: m.Name(), DOM: forest, Styles: cascade, Styling: options, Traced: true,
		Restyle: func(forest *dom.Forest) style.Styles { return style.NewCascade(forest, options) },
		Mask:    func(text string) string { return m.trace.masker()(text) },
		Notes:   func() []string { return m.notes(cascade) },
	}
	return &View{Page: page.New(parts), byIndex: b.elements}, nil
}

// Page is View for a caller that needs only the page.
func (m *Moment) Page() (*page.Page, error) {
	view, err := m.View()
	if err != nil {
		return nil, err
	}
	return view.Page, nil
}

// Route returns the path of the address, and that of a router after #/, with "id" for each step that has a digit or a secret.
// So it is the same from one run to the next, whatever the port and the records.
func (m *Moment) Route() string {
	address, err := url.Parse(m.URL)
	if err != nil || address.Opaque != "" {
		return "/"
	}
	path := address.Path
	if inner, _, _ := strings.Cut(address.Fragment, "?"); strings.HasPrefix(inner, "/") {
		path += inner
	}
	steps := strings.FieldsFunc(path, func(c rune) bool { return c == '/' })
	for i, step := range steps {
		isRecord := strings.ContainsAny(step, "0123456789") && !strings.HasSuffix(step, ".html")
		if isRecord || secret.Random(step) != nil || m.trace.Secrets.Has(step) {
			steps[i] = "id"
		}
	}
	return "/" + strings.Join(steps, "/")
}

func (m *Moment) loadSheet(address string) (string, error) {
	for _, d := range m.frames {
		if text := d.changed[address]; text != nil {
			return *text, nil
		}
	}
	return m.sheets.load(address, m.time)
}

func (m *Moment) notes(cascade *style.Cascade) (notes []string) {
	if slices.ContainsFunc(m.frames, func(d *document) bool { return d.lost }) {
		notes = append(notes, "a part of the page is in a snapshot that the trace lacks")
	}
	for _, sheet := range cascade.Unread() {
		notes = append(notes, fmt.Sprintf("the style sheet %.200s was not read: %v", m.trace.masker()(sheet.Href), sheet.Err))
	}
	return notes
}

// Marks returns the elements of a view of the moment that Playwright found for the call, if it recorded them.
func (m *Moment) Marks(call *Call, view *View) (marked []*dom.Node) {
	if call.overlapped || strings.TrimSuffix(call.ID, dragTarget) != m.callID {
		return nil
	}
	var sources []*html.Node
	index := 0
	m.eachElement(m.main, map[*document]bool{}, func(n *node) {
		// Before format 9 a mark is the call's id, and stays on the element.
		if n.mark != nil && (*n.mark == "" || *n.mark == m.callID) && index < len(view.byIndex) {
			sources = append(sources, view.byIndex[index])
		}
		index++
	})
	if len(sources) == 0 {
		return nil
	}
	isMarked := make(map[*html.Node]bool, len(sources))
	for _, source := range sources {
		isMarked[source] = true
	}
	for _, n := range view.Page.DOM().Elements {
		if isMarked[n.Source] {
			marked = append(marked, n)
		}
	}
	return marked
}

// eachElement visits the nodes that have a name, in the order in which a builder meets them.
func (m *Moment) eachElement(d *document, entered map[*document]bool, visit func(*node)) {
	entered[d] = true
	var walk func(n *node)
	walk = func(n *node) {
		if n.name == "" {
			return
		}
		visit(n)
		if inner := m.documentIn(n); inner != nil && !entered[inner] {
			m.eachElement(inner, entered, visit)
		}
		for _, child := range n.children {
			walk(child)
		}
	}
	walk(d.root)
}

func isFrame(n *node) bool {
	return ascii.EqualFold(n.name, "iframe") || ascii.EqualFold(n.name, "frame")
}

// documentIn returns the document of a frame element, whose src the recorder has replaced by the frame's id.
func (m *Moment) documentIn(n *node) *document {
	if !isFrame(n) {
		return nil
	}
	return m.frame(strings.TrimPrefix(n.attr("src"), "/snapshot/"))
}
