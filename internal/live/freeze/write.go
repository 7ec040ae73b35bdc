package freeze

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
)

// writer writes each element under its own name where the parser will read that back, and as a stand-in elsewhere.
type writer struct {
	out *strings.Builder
	// cautious writes stand-ins throughout.
	cautious   bool
	top        *place
	attributes map[attributeName]bool
	escaper    *strings.Replacer
}

const escapedInText = "&<>\r"

func newWriter() *writer {
	return &writer{
		top: &place{markup: "<!doctype html>"}, attributes: map[attributeName]bool{},
		escaper: strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;"),
	}
}

func (w *writer) write(parts ...string) {
	for _, part := range parts {
		w.out.WriteString(part)
	}
}

func added(name string, children ...*node) *node { return &node{data: name, children: children} }

// preamble is for a browser that shows the file.
func preamble() []*node {
	return []*node{
		{data: "meta", attrs: []html.Attribute{{Key: "charset", Val: "utf-8"}}},
		{data: "meta", attrs: []html.Attribute{
			{Key: "http-equiv", Val: "Content-Security-Policy"}, {Key: "content", Val: "script-src 'none'; object-src 'none'"},
		}},
	}
}

func (w *writer) document(root *node, isTop bool) string {
	outer := w.out
	defer func() { w.out = outer }()
	w.out = &strings.Builder{}
	if !root.live.Tree.Quirks {
		w.write("<!DOCTYPE html>\n")
	}
	children := root.children
	if !w.isRegular(root) {
		children = []*node{added("html", added("head"), added("body", children...))}
	}
	for _, child := range children {
		if child.kind == dom.Element {
			w.documentElement(child, isTop)
		} else {
			w.write("<!--", child.data, "-->")
		}
	}
	// The parser moves these to the end of the body, where they apply last.
	w.children(root.adopted, w.body())
	return w.out.String()
}

// isRegular reports whether a document is an html element with a head and a body, as the parser would make it.
func (w *writer) isRegular(root *node) bool {
	at := slices.IndexFunc(root.children, func(n *node) bool { return n.is("html") })
	if at < 0 || w.cautious {
		return false
	}
	inHTML, elements := w.top.enter(elementName{local: "html"}), 0
	for _, child := range root.children[at].children {
		switch {
		case child.kind == dom.Comment:
		case child.kind == dom.Text && elements == 1 && sampleOf(child) == sampleSpace:
		case elements == 0 && child.is("head"), elements == 1 && (child.is("body") || child.is("frameset")):
			if elements++; w.fit(child, inHTML) == nil {
				return false
			}
		default:
			return false
		}
	}
	return elements == 2
}

func (w *writer) documentElement(n *node, isTop bool) {
	children := slices.Clone(n.children)
	if at := slices.IndexFunc(children, func(n *node) bool { return n.is("head") }); isTop {
		head := *children[at]
		head.children = append(preamble(), head.children...)
		children[at] = &head
	}
	w.startTag(n, "html")
	w.children(children, w.top.enter(elementName{local: "html"}))
	w.write("</html>")
}

func (w *writer) body() *place {
	return w.top.enter(elementName{local: "html"}).enter(elementName{local: "body"})
}

// writtenName is the name that an element has in the file unless it needs a stand-in.
func writtenName(n *node) elementName {
	switch {
	case n.is("script"):
		return elementName{local: "template"} // It may stand wherever a script may.
	case n.is("link") && n.rules != "":
		return elementName{local: "style"}
	}
	return elementName{n.namespace, n.data}
}

// content returns what is written inside an element.
func content(n *node) []*node {
	if n.rules != "" {
		return []*node{{kind: dom.Text, data: n.rules}}
	}
	isRow := func(n *node) bool { return n.is("tr") }
	if !n.is("table") || !slices.ContainsFunc(n.children, isRow) {
		return n.children
	}
	// Rows that a script put straight into a table get a tbody, so that the file still shows a table.
	var children []*node
	var section *node
	for _, child := range n.children {
		switch {
		case isRow(child) && section == nil:
			section = added("tbody", child)
			children = append(children, section)
		case section != nil && (isRow(child) || child.kind != dom.Element):
			section.children = append(section.children, child)
		default:
			section, children = nil, append(children, child)
		}
	}
	return children
}

// fit returns the place inside n, or nil if n cannot be written here under its own name.
func (w *writer) fit(n *node, at *place) *place {
	name := writtenName(n)
	switch {
	case w.cautious && n.live != nil,
		// Nothing ends plaintext, and the parser fills selectedcontent by itself.
		name.local == "script", name.local == "plaintext", name.local == "selectedcontent",
		name.local == "template" && (len(n.children) > 0 || name.namespace != ""):
		return nil
	}
	inner := at.enter(name)
	if inner == nil || name == (elementName{local: "style"}) {
		return inner
	}
	children := content(n)
	if len(children) == 0 || standIn(inner) != nil && inner.keeps(sampleEscaped) {
		return inner
	}
	// The likes of tr and title take only certain children, and no stand-in.
	for i, child := range children {
		if child.kind == dom.Element && w.fit(child, inner) == nil || child.kind != dom.Element && !inner.keeps(sampleOf(child)) ||
			i > 0 && !inner.keeps(sampleComment) {
			return nil
		}
	}
	return inner
}

// standIn returns the place inside a stand-in, whose namespace is the parser's choice.
func standIn(at *place) *place {
	for _, namespace := range [...]string{"", "svg", "math"} {
		if inner := at.enter(elementName{namespace, snapfile.StandIn}); inner != nil {
			return inner
		}
	}
	return nil
}

func (w *writer) children(children []*node, at *place) {
	for i, n := range children {
		afterText := i > 0 && children[i-1].kind == dom.Text && children[i-1].data != ""
		// Tags that touch get a line each, for the sake of diffs.
		if n.kind == dom.Element && !afterText || n.kind == dom.Text && n.data != "" && afterText {
			w.write("<!--" + snapfile.Break + "-->")
		}
		switch {
		case n.kind == dom.Element:
			w.element(n, at)
		case n.kind == dom.Comment:
			w.write("<!--", n.data, "-->")
		case n.data == "":
			w.write("<!--" + snapfile.EmptyText + "-->")
		case at.name == elementName{local: "style"}:
			w.write(n.data)
		default:
			w.write(w.escaper.Replace(n.data))
		}
	}
}

func (w *writer) element(n *node, at *place) {
	name, inner := writtenName(n).local, w.fit(n, at)
	if inner == nil {
		name, inner = snapfile.StandIn, standIn(at)
		if inner == nil {
			inner = at // Too deep for the parser, as reading back will say.
		}
	}
	w.startTag(n, name)
	if n.shadow != nil {
		w.shadowRoot(n.shadow)
	}
	children := content(n)
	if n.namespace == "" {
		switch name {
		case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen",
			"link", "meta", "param", "source", "track", "wbr":
			return
		case "pre", "textarea", "listing":
			// The parser drops a line feed that follows the start tag.
			if len(children) > 0 && children[0].kind == dom.Text && strings.HasPrefix(children[0].data, "\n") {
				w.write("\n")
			}
		}
	}
	w.children(children, inner)
	w.write("</", name, ">")
}

func (w *writer) shadowRoot(root *node) {
	mode := "open"
	if root.live.Tree.Closed {
		mode = "closed"
	}
	w.write(`<template shadowrootmode="`, mode, `"`)
	if id := root.live.Tree.ReferenceTarget; id != nil {
		w.write(` shadowrootreferencetarget="`, html.EscapeString(*id), `"`)
	}
	w.write(">")
	// A template starts afresh, whatever is open around it.
	w.children(slices.Concat(root.children, root.adopted), standIn(w.body()))
	w.write("</template>")
}
