package style

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

const baseSelect = "base-select"

// box is a computed style, with what the styles below it depend on.
type box struct {
	Computed
	float, position string
	// Flex, grid and math containers turn their children into blocks, and ruby turns them inline.
	blockifies, inlinifies bool
	// customized marks a select or option that is laid out like any other element.
	customized bool
}

// value is what a child gets by the keyword inherit, which in Chromium passes on no content.
func (b *box) value(p property) string {
	values := [propertyCount]string{b.Display, b.Visibility, b.ContentVisibility, "", b.float, b.position, b.Appearance}
	return cmp.Or(values[p], p.initial())
}

// parent returns what t inherits from. There is none for a root element, or outside the flat tree.
func (t target) parent() (target, bool) {
	if t.pseudo != self {
		return target{t.Node, self}, true
	}
	parent := t.FlatParent()
	if parent == nil {
		return target{}, false
	}
	// These have shadow trees of the browser's own.
	switch parent.Atom {
	case atom.Input, atom.Textarea, atom.Video, atom.Audio, atom.Meter, atom.Progress:
		return target{}, false
	case atom.Select:
		return target{parent, self}, form.IsDropDown(parent) || isListBoxItem(t.Node)
	case atom.Details:
		if !isMainSummary(t.Node) {
			return target{parent, DetailsContent}, true
		}
	}
	return target{parent, self}, parent.Namespace != dom.SVG || parent.Name != "use"
}

// throughSlot returns the style of the slot that n is in, if the browser has a shadow tree of its own in n's parent.
func throughSlot(n *dom.Node, parent *box) *box {
	switch n.Parent.Atom {
	case atom.Select, atom.Optgroup, atom.Option, atom.Marquee, atom.Object:
	default:
		if !isMainSummary(n) {
			return parent
		}
	}
	// The others have a block around the slot.
	direct := n.Parent.Atom == atom.Details || n.Parent.Atom == atom.Object || n.Parent.Atom == atom.Optgroup ||
		parent.customized && (form.IsSelectButton(n) || n.Parent.Atom == atom.Option && n.Parent.Attr("label") == "")
	return &box{
		Computed:   Computed{Display: "contents", Visibility: parent.Visibility},
		blockifies: direct && parent.blockifies, inlinifies: direct && parent.inlinifies,
	}
}

func isSingleDropDown(list *dom.Node) bool { return form.IsDropDown(list) && !list.HasAttr("multiple") }

func isListBoxItem(n *dom.Node) bool {
	switch n.Atom {
	case atom.Option, atom.Optgroup, atom.Hr, atom.Div, atom.Span:
		return true
	}
	return false
}

func isMainSummary(n *dom.Node) bool {
	return n.Atom == atom.Summary && n.Parent.Atom == atom.Details && n.Position().OfType == 1
}

// adjust turns cascaded values into computed ones, as Chromium's style adjuster does.
func adjust(t target, values [propertyCount]string, parent *box) box {
	b := box{
		Computed: Computed{values[display], values[visibility], values[contentVisibility], values[content], values[appearance]},
		float:    values[float], position: values[position],
	}
	if (t.pseudo == Before || t.pseudo == After) && b.Content == "normal" {
		b.Content = "none"
	} else if t.pseudo != Before && t.pseudo != After && b.Content == "none" {
		b.Content = "normal"
	}
	if t.pseudo == self {
		b.Display = elementDisplay(t.Node, b.Display)
	}
	if t.Namespace != dom.MathML || t.pseudo != self {
		b.Display = withoutMath(b.Display)
	}
	switch {
	case b.Display == "none" || b.Display == "contents":
	case b.position == "absolute" || b.position == "fixed" || parent.blockifies:
		b.Display = blockified(b.Display)
	case parent.inlinifies:
		if b.float != "none" {
			b.Display = blockified(b.Display)
		}
		b.Display = inlinified(b.Display)
	case b.float != "none":
		b.Display = blockified(b.Display)
	}
	if t.pseudo == self && b.Appearance != "none" {
		b.Display = widgetDisplay(b.Display)
	}
	switch b.Display {
	case "contents":
		b.blockifies, b.inlinifies = parent.blockifies, parent.inlinifies
	case "inline", "inline list-item":
		b.inlinifies = parent.inlinifies
	case "flex", "inline-flex", "grid", "inline-grid", "math", "block math":
		b.blockifies = true
	case "ruby", "block ruby", "ruby-text":
		b.inlinifies = true
	}
	return b
}

// elementDisplay applies the rules for elements that cannot have every display.
func elementDisplay(n *dom.Node, value string) string {
	switch {
	case value == "none":
		return value
	case n.Atom == atom.Frame || n.Atom == atom.Frameset:
		return "block"
	case value == "contents" && n.Parent.Kind == dom.Document:
		return "block"
	case value == "contents" && !canBeContents(n):
		return "none"
	case n.Parent.Kind == dom.Document, n.Atom == atom.Legend:
		return blockified(value)
	case n.Namespace == dom.SVG && (n.Name == "text" || n.Name == "foreignObject") && strings.Contains(value, "inline"):
		return "block"
	}
	return value
}

func canBeContents(n *dom.Node) bool {
	switch n.Atom {
	case atom.Br, atom.Wbr, atom.Meter, atom.Progress, atom.Canvas, atom.Embed, atom.Object, atom.Audio, atom.Iframe,
		atom.Img, atom.Video, atom.Input, atom.Textarea, atom.Select:
		return false
	}
	if n.Namespace == dom.SVG {
		return n.Name == "g" || n.Name == "use" || n.Name == "tspan" ||
			n.Name == "svg" && n.Parent.Namespace == dom.SVG && n.Parent.Name != "foreignObject"
	}
	return n.Namespace == dom.HTML
}

func withoutMath(value string) string {
	switch value {
	case "math":
		return "inline"
	case "block math":
		return "block"
	}
	return value
}

func blockified(value string) string {
	switch value {
	case "inline-table", "inline-flex", "inline-grid", "inline list-item", "inline flow-root list-item":
		return value[len("inline-"):]
	case "-webkit-inline-box":
		return "-webkit-box"
	case "ruby", "math":
		return "block " + value
	case "inline", "inline-block", "ruby-text":
		return "block"
	}
	if strings.HasPrefix(value, "table-") {
		return "block"
	}
	return value
}

func inlinified(value string) string {
	switch value {
	case "block", "flow-root":
		return "inline-block"
	case "table", "flex", "grid":
		return "inline-" + value
	case "list-item", "flow-root list-item":
		return "inline " + value
	case "-webkit-box":
		return "-webkit-inline-box"
	case "block ruby", "block math":
		return value[len("block "):]
	}
	return value
}

// widgetDisplay is the display of an element that the browser draws as a native control.
func widgetDisplay(value string) string {
	switch {
	case value == "inline" || value == "inline-table" || strings.HasPrefix(value, "table-"):
		return "inline-block"
	case value == "list-item" || value == "table":
		return "block"
	}
	return value
}
