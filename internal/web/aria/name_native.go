package aria

import (
	"cmp"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// native writes the name that HTML or SVG gives an element, and reports whether that settles it.
// An aria-labelledby that gave nothing still switches labels, legends and captions off.
func (c *namer) native(n *dom.Node, hasLabelledBy bool, w walk) bool {
	switch n.Atom {
	case atom.Input:
		return c.input(n, hasLabelledBy, w)
	case atom.Button:
		return !hasLabelledBy && c.fromLabels(n, w)
	case atom.Output, atom.Select, atom.Meter, atom.Progress:
		return !hasLabelledBy && (c.fromLabels(n, w) || c.settle(n.Attr("title")))
	case atom.Textarea:
		return !hasLabelledBy && (c.fromLabels(n, w) || c.settle(cmp.Or(n.Attr("title"), n.Attr("placeholder"))))
	case atom.Fieldset:
		return !hasLabelledBy && (c.fromCaption(n, "legend", w) || c.settle(n.Attr("title")))
	case atom.Figure:
		return !hasLabelledBy && (c.fromCaption(n, "figcaption", w) || c.settle(n.Attr("title")))
	case atom.Table:
		return c.fromCaption(n, "caption", w) || n.Attr("summary") != "" && c.settle(n.Attr("summary"))
	case atom.Img, atom.Area:
		return c.writeUnlessBlank(n.Attr("alt")) || c.settle(n.Attr("title"))
	case atom.Option, atom.Optgroup:
		return c.writeUnlessBlank(n.Attr("label"))
	default:
		if n.Namespace == dom.SVG {
			return c.svg(n, w)
		}
		return !hasLabelledBy && isCustom(n) && c.fromLabels(n, w)
	}
}

func (c *namer) settle(name string) bool {
	c.write(name)
	return true
}

// The default captions are those of a browser in English.
func (c *namer) input(n *dom.Node, hasLabelledBy bool, w walk) bool {
	title, labelsCount := n.Attr("title"), w.followed&viaLabelledBy == 0
	switch form.InputType(n) {
	case "submit":
		return c.writeUnlessBlank(form.Value(n)) || c.settle("Submit")
	case "reset":
		return c.writeUnlessBlank(form.Value(n)) || c.settle("Reset")
	case "button":
		return c.writeUnlessBlank(form.Value(n)) || c.settle(title)
	case "file":
		return labelsCount && c.fromLabels(n, w) || c.settle("Choose File")
	case "image":
		return labelsCount && c.fromLabels(n, w) || c.writeUnlessBlank(n.Attr("alt")) || c.writeUnlessBlank(title) || c.settle("Submit")
	case "text", "password", "number", "search", "tel", "email", "url":
		title = cmp.Or(title, n.Attr("placeholder"))
	}
	return !hasLabelledBy && (c.fromLabels(n, w) || c.settle(title))
}

func (c *namer) fromLabels(n *dom.Node, w walk) bool {
	labels, start := c.labelsOf(n), len(c.out)
	for _, label := range labels {
		before := len(c.out)
		if before > start {
			c.write(" ")
		}
		afterGap := len(c.out)
		if c.follow(label, viaLabel, walk{includeHidden: w.includeHidden}); len(c.out) == afterGap {
			c.out = c.out[:before]
		}
	}
	return len(labels) > 0
}

func (c *namer) fromCaption(n *dom.Node, tag string, w walk) bool {
	caption := firstChild(n, tag)
	if caption != nil {
		c.follow(caption, viaCaption, w.down())
	}
	return caption != nil
}

func (c *namer) svg(n *dom.Node, w walk) bool {
	if title := firstChild(n, "title"); title != nil && title.Namespace == dom.SVG {
		c.follow(title, viaLabelledBy, w.down())
		return true
	}
	tip, _ := n.GetAttribute("xlink:title")
	return n.Name == "a" && c.writeUnlessBlank(tip)
}
