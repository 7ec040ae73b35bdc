package trace

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// builder turns the nodes of a moment into trees.
type builder struct {
	moment   *Moment
	slab     []html.Node
	elements []*html.Node
	adopted  map[*html.Node][]string
	entered  map[*document]bool
}

func (b *builder) document(d *document) *dom.Source {
	b.entered[d] = true
	src := &dom.Source{
		Root: &html.Node{Type: html.DocumentNode}, URL: d.url, Quirks: d.quirks,
		Shadows: map[*html.Node]dom.ShadowSource{}, Frames: map[*html.Node]*dom.Source{},
		Controls: map[*html.Node]*dom.Control{}, States: map[*html.Node]dom.State{},
	}
	// Only HTML documents have their names in upper case.
	if d.root.name == "html" && len(d.root.children) > 0 {
		src.XML, src.Quirks = true, false
	}
	if !d.quirks {
		src.Root.AppendChild(&html.Node{Type: html.DoctypeNode, Data: "html"})
	}
	t := &treeBuilder{builder: b, src: src}
	var way []pointerStep
	if d == b.moment.main {
		way = b.moment.pointer.way
	}
	t.add(src.Root, d.root, way)
	for _, n := range t.custom {
		if slices.Contains(t.defined, n.Data) {
			src.States[n] |= dom.Defined
		}
	}
	return src
}

// treeBuilder builds one document.
type treeBuilder struct {
	*builder
	src *dom.Source
	// custom has the elements with a dash in their name, and defined the names that a script has defined.
	custom  []*html.Node
	defined []string
	hasBase bool
}

// add builds n under parent. The way leads from n to the element under the pointer.
func (t *treeBuilder) add(parent *html.Node, n *node, way []pointerStep) *html.Node {
	built := &t.slab[0]
	t.slab = t.slab[1:]
	if n.name == "" {
		built.Type, built.Data = html.TextNode, n.text
		parent.AppendChild(built)
		return built
	}
	t.elements = append(t.elements, built)
	sheet, isSheet := n.lookup(sheetAttribute)
	_, isShadow := n.lookup(shadowAttribute)
	switch {
	case isSheet:
		root := either(parent.Parent == t.src.Root, t.src.Root, parent)
		t.adopted[root] = append(t.adopted[root], sheet)
	case isShadow:
		built.Type = html.DocumentNode
		t.src.Shadows[parent] = dom.ShadowSource{Root: built}
	case parent.DataAtom == atom.Head && parent.FirstChild == nil && ascii.EqualFold(n.name, "base") && !t.hasBase:
		// The recorder's own, with the address that relative links start from.
		t.src.URL, t.hasBase = cmp.Or(n.attr("href"), t.src.URL), true
	default:
		parent.AppendChild(built)
		t.describe(built, n)
	}
	if inner := t.moment.documentIn(n); inner != nil && !t.entered[inner] {
		t.src.Frames[built] = t.document(inner)
	}
	place := 0
	for _, child := range n.children {
		rest, isOver := follow(way, child, place)
		if added := t.add(built, child, rest); isOver {
			t.src.States[added] |= dom.Hover
		}
		if child.name != "" {
			place++
		}
	}
	return built
}

func (t *treeBuilder) describe(built *html.Node, n *node) {
	built.Type, built.Data, built.Namespace = html.ElementNode, n.name, namespaceOf(built.Parent, n.name)
	if built.Namespace == "" {
		built.Data = ascii.Lower(n.name)
		built.DataAtom = atom.Lookup([]byte(built.Data))
	}
	if strings.Contains(built.Data, "-") {
		t.custom = append(t.custom, built)
	}
	isSpecial := func(a html.Attribute) bool {
		return strings.HasPrefix(a.Key, ownPrefix) || strings.Contains(a.Key, ":")
	}
	if !isFrame(n) && !slices.ContainsFunc(n.attrs, isSpecial) {
		built.Attr = slices.Clip(n.attrs)
		return
	}
	for _, a := range n.attrs {
		t.attribute(built, n, a)
	}
}

func namespaceOf(parent *html.Node, name string) string {
	switch {
	case name == "svg" || name == "math":
		return name
	case name == strings.ToUpper(name) || parent.Data == "foreignObject":
		return ""
	}
	return parent.Namespace
}

func (t *treeBuilder) attribute(built *html.Node, n *node, a html.Attribute) {
	control := func() *dom.Control {
		if t.src.Controls[built] == nil {
			t.src.Controls[built] = &dom.Control{}
		}
		return t.src.Controls[built]
	}
	switch prefix, local, _ := strings.Cut(a.Key, ":"); {
	case a.Key == valueAttribute:
		control().Value = &a.Val
	case a.Key == checkedAttribute || a.Key == chosenAttribute:
		control().Checked = a.Val == "true"
	case a.Key == popoverAttribute:
		t.src.States[built] |= dom.PopoverOpen
	case a.Key == dialogAttribute:
		t.src.States[built] |= either(a.Val == "modal", dom.Modal, 0)
		built.Attr = append(built.Attr, html.Attribute{Key: "open"})
	case a.Key == definedAttribute:
		t.defined = strings.Split(a.Val, ",")
	case strings.HasPrefix(a.Key, ownPrefix):
	case a.Key == "src" && isFrame(n):
		// The address that the frame shows is the nearest to the src that was written.
		if inner := t.moment.documentIn(n); inner != nil && !strings.HasPrefix(inner.url, "about:") {
			built.Attr = append(built.Attr, html.Attribute{Key: a.Key, Val: inner.url})
		}
	case built.Namespace != "" && local != "" && (prefix == "xlink" || prefix == "xml" || prefix == "xmlns"):
		built.Attr = append(built.Attr, html.Attribute{Namespace: prefix, Key: local, Val: a.Val})
	default:
		built.Attr = append(built.Attr, a)
	}
}
