package freeze

import (
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// tag is a start tag in the making.
type tag struct {
	attrs []html.Attribute
	note  snapfile.Note
}

// stash moves attributes into the note, out of a browser's sight.
func (t *tag) stash(which func(html.Attribute) bool) {
	t.attrs = slices.DeleteFunc(t.attrs, func(a html.Attribute) bool {
		if !which(a) {
			return false
		}
		t.note.Attrs = append(t.note.Attrs, [3]string{a.Namespace, a.Key, a.Val})
		return true
	})
}

// show makes a browser see an attribute with that value, or not at all.
func (t *tag) show(name, value string, present bool) {
	t.stash(func(a html.Attribute) bool { return a.Key == name })
	if present {
		t.attrs, t.note.Drop = append(t.attrs, html.Attribute{Key: name, Val: value}), append(t.note.Drop, name)
	}
}

func (t *tag) showControl(n *node) {
	switch control := n.control; {
	case n.is("option"):
		t.show("selected", "", control.Checked)
	case n.is("input") && control.Value == nil:
		t.show("checked", "", control.Checked)
	case n.is("input"):
		t.show("value", *control.Value, true)
	}
}

// isActive holds for attributes that would make a browser that shows the file fetch, leave or attach something.
func isActive(n *node, a html.Attribute) bool {
	return n.live != nil && (n.is("link") && a.Key == "rel" || n.is("meta") && a.Key == "http-equiv" ||
		n.is("template") && a.Key == "shadowrootmode")
}

func (w *writer) startTag(n *node, name string) {
	t := tag{slices.Clone(n.attrs), snapfile.Note{
		Added: n.live == nil, Sheet: n.rules != "", Control: (*snapfile.Control)(n.control), Styles: n.pins,
	}}
	if n.live != nil {
		t.note.State, t.note.CustomStates = n.live.State, n.live.CustomStates()
		t.note.Label, t.note.LabelledBy = n.label, n.labelledBy
		t.note.XML = n.live.Parent.Kind == dom.Document && n.live.Tree.XML
		t.note.ManualSlots, t.note.Assigned = n.manualSlots, n.assigned
	}
	if name != n.data || name == snapfile.StandIn {
		t.note.Tag, t.note.Namespace = n.data, n.namespace
	}
	t.stash(func(a html.Attribute) bool {
		return a.Key == snapfile.NoteAttribute || isActive(n, a) || !w.survives(n, name, a)
	})
	if n.control != nil {
		t.showControl(n)
	}
	if n.frame != nil {
		t.note.Frame, t.note.Quirks = true, n.frame.live.Tree.Quirks
		t.show("srcdoc", w.document(n.frame, false), true)
	}
	w.write("<", name)
	for _, a := range t.attrs {
		w.attribute(a)
	}
	if note, _ := json.Marshal(t.note); len(note) > len("{}") {
		// Marshal has escaped &, < and >.
		w.write(" "+snapfile.NoteAttribute+"='", strings.ReplaceAll(string(note), "'", `\u0027`), "'")
	}
	w.write(">")
}

func (w *writer) attribute(a html.Attribute) {
	w.write(" ", dom.QualifiedName(a))
	if a.Val == "" {
		w.write(`=""`)
		return
	}
	value := a.Val
	if a.Key == "srcdoc" {
		value = strings.ReplaceAll(value, "&", "&amp;") // Its tags stay readable.
	} else {
		value = w.escaper.Replace(value)
	}
	w.write(`="`, strings.ReplaceAll(value, `"`, "&quot;"), `"`)
}

// survives reports whether an attribute can be written as one. A stand-in may
// land in any namespace, and each has its own way with names.
func (w *writer) survives(n *node, written string, a html.Attribute) bool {
	namespaces := []string{n.namespace}
	if written == snapfile.StandIn {
		namespaces = []string{"", "svg", "math"}
	}
	return !slices.ContainsFunc(namespaces, func(namespace string) bool {
		name := attributeName{namespace, a.Namespace, a.Key}
		if _, known := w.attributes[name]; !known {
			w.attributes[name] = name.survives()
		}
		return !w.attributes[name]
	})
}
