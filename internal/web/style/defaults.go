package style

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// defaults is what Chromium's own style sheet gives an element. It is code, not
// CSS, so that no run pays for parsing it.
type defaults struct {
	values [propertyCount]string
	// forcedDisplay is a display that is !important, which no page can override.
	forcedDisplay bool
}

func defaultsOf(t target) defaults {
	var d defaults
	switch {
	case t.pseudo == DetailsContent && t.Atom == atom.Details:
		d.values[display] = "block"
		if !t.HasAttr("open") {
			d.values[contentVisibility] = "hidden"
		}
	case t.pseudo == Before && t.Atom == atom.Q:
		d.values[content] = "open-quote"
	case t.pseudo == After && t.Atom == atom.Q:
		d.values[content] = "close-quote"
	case t.pseudo != self:
	case t.Namespace == dom.HTML:
		return htmlDefaults(t.Node)
	case t.Namespace == dom.MathML:
		d.values[display] = mathDisplay(t.Node)
		if t.Name == "mphantom" {
			d.values[visibility] = "hidden"
		}
	case t.Name == "text" || t.Name == "foreignObject":
		d.values[display] = "block"
	}
	return d
}

func htmlDefaults(n *dom.Node) defaults {
	var d defaults
	d.values[display] = htmlDisplay(n)
	switch n.Atom {
	case atom.Input:
		kind := form.InputType(n)
		d.forcedDisplay = kind == "hidden"
		if kind != "file" && kind != "image" {
			d.values[appearance] = "auto"
		}
	case atom.Button, atom.Select, atom.Textarea, atom.Meter, atom.Progress:
		d.values[appearance] = "auto"
	case atom.Audio:
		d.forcedDisplay = !n.HasAttr("controls")
	case atom.Form:
		d.forcedDisplay = form.InTable(n)
	case atom.Dialog:
		d.values[position] = "absolute"
	}
	if n.HasAttr("popover") {
		d.values[position] = "fixed"
		if n.State&dom.PopoverOpen != 0 {
			d.values[display] = "block"
		} else if n.Atom != atom.Dialog && (n.Atom != atom.Option || form.SelectOf(n) == nil) {
			d.values[display] = "none"
		}
	}
	if d.forcedDisplay {
		d.values[display] = "none"
	}
	return d
}

func htmlDisplay(n *dom.Node) string {
	switch n.Atom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Center, atom.Dd, atom.Details, atom.Dir,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Frame,
		atom.Frameset, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hgroup, atom.Hr, atom.Html,
		atom.Legend, atom.Listing, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.Optgroup, atom.P,
		atom.Plaintext, atom.Pre, atom.Search, atom.Section, atom.Ul, atom.Xmp:
		return "block"
	case atom.Area, atom.Base, atom.Basefont, atom.Datalist, atom.Head, atom.Link, atom.Meta, atom.Noembed, atom.Noframes,
		atom.Param, atom.Rp, atom.Script, atom.Style, atom.Template, atom.Title:
		return "none"
	case atom.Input, atom.Marquee, atom.Meter, atom.Progress, atom.Select, atom.Textarea:
		return "inline-block"
	case atom.Button:
		return either(form.IsSelectButton(n) && isSingleDropDown(n.Parent), "contents", "inline-block")
	case atom.Option:
		list := form.SelectOf(n)
		return either(list != nil && list.HasAttr("multiple") && form.IsDropDown(list), "flex", "block")
	case atom.Dialog:
		return either(n.HasAttr("open"), "block", "none")
	case atom.Summary:
		return either(isMainSummary(n), "list-item", "block")
	case atom.Rt:
		return either(n.Parent.Atom == atom.Ruby, "ruby-text", "")
	case atom.Li:
		return "list-item"
	case atom.Ruby:
		return "ruby"
	case atom.Slot:
		return "contents"
	}
	return tableDisplay(n.Atom)
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func tableDisplay(name atom.Atom) string {
	switch name {
	case atom.Table:
		return "table"
	case atom.Caption:
		return "table-caption"
	case atom.Colgroup:
		return "table-column-group"
	case atom.Col:
		return "table-column"
	case atom.Thead:
		return "table-header-group"
	case atom.Tbody:
		return "table-row-group"
	case atom.Tfoot:
		return "table-footer-group"
	case atom.Tr:
		return "table-row"
	case atom.Td, atom.Th:
		return "table-cell"
	}
	return ""
}

func mathDisplay(n *dom.Node) string {
	if parent := n.Parent; parent.Namespace == dom.MathML && (parent.Name == "semantics" || parent.Name == "maction") && n.PrevElement() != nil {
		return "none"
	}
	switch n.Name {
	case "math":
		return either(ascii.EqualFold(n.Attr("display"), "block"), "block math", "math")
	case "mtable":
		return "inline-table"
	case "mtr":
		return "table-row"
	case "mtd":
		return "table-cell"
	}
	return "block math"
}

// presentationalHints yields the styles that attributes give, which any rule of the page beats.
func presentationalHints(n *dom.Node, yield func(p property, value string)) {
	for _, a := range n.Attrs {
		switch {
		case n.Namespace == dom.SVG && (a.Key == "display" || a.Key == "visibility"):
			yield(propertyNamed(a.Key), a.Val)
		case n.Namespace != dom.HTML:
		case a.Key == "hidden" && ascii.EqualFold(a.Val, "until-found"):
			yield(contentVisibility, "hidden")
		case a.Key == "hidden" && n.Atom != atom.Embed:
			yield(display, "none")
		case a.Key == "align" && floatsWhenAligned(n):
			yield(float, a.Val)
		}
	}
}

func floatsWhenAligned(n *dom.Node) bool {
	switch n.Atom {
	case atom.Img, atom.Table, atom.Iframe, atom.Object, atom.Embed:
		return true
	}
	return form.InputType(n) == "image"
}
