package aria

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// laysOut reports whether parent, which has a box, gives one to child. The cases were measured in Chromium.
func (p *Semantics) laysOut(parent, child *dom.Node) bool {
	if parent.Namespace == dom.SVG && parent.Name != "foreignObject" {
		return svgLaysOut(parent, child)
	}
	switch parent.Atom {
	case atom.Audio, atom.Video, atom.Canvas, atom.Iframe, atom.Img, atom.Input, atom.Textarea, atom.Meter,
		atom.Progress, atom.Embed, atom.Br:
		return false
	case atom.Select:
		return !form.IsDropDown(parent) || form.IsSelectButton(child) && p.isCustomized(parent)
	case atom.Option:
		list := form.SelectOf(parent)
		return list != nil && p.isCustomized(list)
	}
	switch computed := p.styles.Of(parent); {
	case child.Atom == atom.Embed && !child.HasAttr("src") && !child.HasAttr("type"):
		return false
	case computed.Display == "table-column-group":
		return child.IsElement() && p.styles.Of(child).Display == "table-column"
	default:
		isImage := strings.HasPrefix(computed.Content, "url(") && computed.Display != "contents"
		return computed.Display != "table-column" && !isImage
	}
}

func (p *Semantics) isCustomized(list *dom.Node) bool {
	return p.styles.Of(list).Appearance == "base-select"
}

func svgLaysOut(parent, child *dom.Node) bool {
	container := parent
	if parent.Name == "a" { // A link holds what its own parent can, except links.
		container = parent.Parent
		if child.Name == "a" {
			return false
		}
	}
	if child.Kind == dom.Element && (child.Namespace != dom.SVG || !passesConditions(child)) {
		return false
	}
	switch container.Name {
	case "text", "tspan", "textPath":
		return child.Kind == dom.Text || child.Name == "a" || child.Name == "tspan" || child.Name == "textPath" && container.Name == "text"
	case "switch":
		return isDrawn(child.Name) && (parent != container || isFirstChoice(child))
	case "svg", "g":
		return isDrawn(child.Name)
	case "clipPath", "defs", "marker", "mask", "pattern", "symbol":
		return isDrawn(child.Name) && child.Name != "foreignObject"
	}
	return false
}

// passesConditions applies the attributes that choose among the children of a switch, in a browser in English.
func passesConditions(n *dom.Node) bool {
	if languages, ok := n.Lookup("systemLanguage"); ok && !strings.Contains(","+strings.ReplaceAll(languages, " ", ""), ",en") {
		return false
	}
	extensions, ok := n.Lookup("requiredExtensions")
	return !ok || extensions == "http://www.w3.org/1999/xhtml" || extensions == "http://www.w3.org/1998/Math/MathML"
}

func isFirstChoice(n *dom.Node) bool {
	for n = n.PrevElement(); n != nil; n = n.PrevElement() {
		if n.Namespace == dom.SVG && passesConditions(n) {
			return false
		}
	}
	return true
}

func isDrawn(svgName string) bool {
	switch svgName {
	case "a", "circle", "clipPath", "defs", "ellipse", "filter", "foreignObject", "g", "image", "line", "linearGradient",
		"marker", "mask", "path", "pattern", "polygon", "polyline", "radialGradient", "rect", "svg", "switch", "symbol",
		"text", "use":
		return true
	}
	return false
}
