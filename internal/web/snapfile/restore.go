package snapfile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Restorer turns the parsed documents of one snapshot back into the browser's,
// and keeps what they say about frames and styles. The zero value is ready.
type Restorer struct {
	frames map[*html.Node]Frame
	// sheets is keyed by the root of a tree.
	sheets   map[*html.Node][]sheet
	pins     map[*html.Node]Pins
	assigned map[*html.Node][]int
	labels   map[int]*html.Node
	// labelledBy is of the document that is being restored.
	labelledBy map[*html.Node][]int
}

// Frame is the saved document of a frame element.
type Frame struct {
	Markup string
	Quirks bool
}

type sheet struct {
	// owner is nil for an adopted sheet.
	owner       *html.Node
	text, media string
}

// Restore changes src in place.
func (r *Restorer) Restore(src *dom.Source) error {
	if r.frames == nil {
		r.frames, r.sheets, r.pins = map[*html.Node]Frame{}, map[*html.Node][]sheet{}, map[*html.Node]Pins{}
		r.assigned, r.labels = map[*html.Node][]int{}, map[int]*html.Node{}
	}
	r.labelledBy, src.Properties = map[*html.Node][]int{}, map[*html.Node]dom.Properties{}
	src.Controls, src.States = map[*html.Node]*dom.Control{}, map[*html.Node]dom.State{}
	if first := src.Root.FirstChild; first != nil && first.Type == html.CommentNode && strings.HasPrefix("<!--"+first.Data, headerStart) {
		src.Root.RemoveChild(first)
	}
	err := r.children(src, src.Root, src.Root)
	for n, numbers := range r.labelledBy {
		properties := src.Properties[n]
		for _, number := range numbers {
			properties.LabelledBy = append(properties.LabelledBy, r.labels[number])
		}
		src.Properties[n] = properties
	}
	return err
}

// Frame returns the document that was saved for a frame element.
func (r *Restorer) Frame(element *html.Node) (frame Frame, ok bool) {
	frame, ok = r.frames[element]
	return frame, ok
}

func (r *Restorer) children(src *dom.Source, root, parent *html.Node) error {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.Type == html.CommentNode && n.Data == Break:
			parent.RemoveChild(n)
		case n.Type == html.CommentNode && n.Data == EmptyText:
			n.Type, n.Data = html.TextNode, ""
		case n.Type == html.ElementNode:
			if err := r.element(src, root, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Restorer) element(src *dom.Source, root, n *html.Node) error {
	written := dom.Node{Attrs: n.Attr}
	var note Note
	if text, ok := written.Lookup(NoteAttribute); ok {
		if err := json.Unmarshal([]byte(text), &note); err != nil {
			return fmt.Errorf("the %s attribute of a <%.40s> is damaged; save the page again", NoteAttribute, n.Data)
		}
		if note.Frame {
			r.frames[n] = Frame{written.Attr("srcdoc"), note.Quirks}
		}
		r.apply(src, n, &note)
	}
	if shadow, ok := src.Shadows[n]; ok {
		if err := r.children(src, shadow.Root, shadow.Root); err != nil {
			return err
		}
	}
	if err := r.children(src, root, n); err != nil {
		return err
	}
	if note.Sheet || n.Data == "style" {
		r.takeSheet(root, n, &note)
	}
	if note.Added {
		unwrap(n)
	}
	return nil
}

func (r *Restorer) apply(src *dom.Source, n *html.Node, note *Note) {
	if note.Tag != "" {
		n.Data, n.Namespace, n.DataAtom = note.Tag, note.Namespace, 0
		if note.Namespace == "" {
			n.DataAtom = atom.Lookup([]byte(note.Tag))
		}
	}
	drop := map[string]bool{NoteAttribute: true}
	for _, name := range note.Drop {
		drop[name] = true
	}
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return drop[a.Key] && a.Namespace == "" })
	for _, a := range note.Attrs {
		n.Attr = append(n.Attr, html.Attribute{Namespace: a[0], Key: a[1], Val: a[2]})
	}
	r.applyState(src, n, note)
}

func (r *Restorer) applyState(src *dom.Source, n *html.Node, note *Note) {
	src.XML = src.XML || note.XML
	if note.CustomStates != nil {
		src.Properties[n] = dom.Properties{CustomStates: note.CustomStates}
	}
	if note.LabelledBy != nil {
		r.labelledBy[n] = note.LabelledBy
	}
	if note.Label != 0 {
		r.labels[note.Label] = n
	}
	if note.Control != nil {
		src.Controls[n] = (*dom.Control)(note.Control)
	}
	if note.State != 0 {
		src.States[n] = note.State
	}
	if shadow, ok := src.Shadows[n]; ok && note.ManualSlots {
		shadow.Manual = r.assigned
		src.Shadows[n] = shadow
	}
	if note.Assigned != nil {
		r.assigned[n] = note.Assigned
	}
	if note.Styles != nil {
		r.pins[n] = note.Styles
	}
}

func (r *Restorer) takeSheet(root, n *html.Node, note *Note) {
	media, _ := dom.SourceAttr(n, "media")
	found := sheet{media: media}
	if !note.Added {
		found.owner = n
	}
	if text := n.FirstChild; text != nil && text.Type == html.TextNode {
		found.text = text.Data
		if note.Sheet {
			n.RemoveChild(text)
		}
		r.sheets[root] = append(r.sheets[root], found)
	}
}

func unwrap(n *html.Node) {
	for child := n.FirstChild; child != nil; child = n.FirstChild {
		n.RemoveChild(child)
		n.Parent.InsertBefore(child, n)
	}
	n.Parent.RemoveChild(n)
}
