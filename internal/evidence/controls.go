package evidence

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Control is an element that a person can see and act on, as they would name it.
type Control struct {
	Node       *dom.Node
	Role, Name string
	// Row is the text of the row or list item that it is in, and Section the name or heading of the part around that.
	Row, Section string
}

// Title reads like: button "Remove" in the row "Tea" under "Cart".
func (c Control) Title() string {
	title := c.Role
	for _, part := range [][2]string{{" ", c.Name}, {" in the row ", c.Row}, {" under ", c.Section}} {
		if lead, text := part[0], part[1]; text != "" {
			title += lead + `"` + text + `"`
		}
	}
	return title
}

// VisibleControls returns the controls of a page, in its order.
func VisibleControls(p *page.Page) (controls []Control) {
	o := outline{page: p}
	for _, n := range repair.Controls(p) {
		if !p.Shows(n) {
			continue
		}
		c := Control{Node: n, Role: p.Aria().Role(n), Name: o.brief(p.Aria().Name(n))}
		if c.Role == "" || c.Role == "generic" {
			c.Role = n.Name
		}
		row := o.rowOf(n)
		if row != nil {
			c.Row = o.brief(p.Text().Of(row))
		}
		c.Section = o.brief(o.sectionOf(cmp.Or(row, n)))
		controls = append(controls, c)
	}
	return controls
}

// outline tells where on a page an element is.
type outline struct {
	page     *page.Page
	sections map[*dom.Node]string
}

// brief masks before it shortens, since half a secret is not known as one.
func (o *outline) brief(text string) string {
	const longest, longestMasked = 60, 2000
	return words.Shorten(o.page.Mask(words.Shorten(text, longestMasked)), longest)
}

func (o *outline) rowOf(n *dom.Node) *dom.Node {
	for above := n.ParentOrHost(); above != nil; above = above.ParentOrHost() {
		if role := o.page.Aria().Role(above); role == "row" || role == "listitem" {
			return above
		}
	}
	return nil
}

// sectionOf returns the nearest heading before n or before what holds it, or the name of the nearest part that has one.
func (o *outline) sectionOf(n *dom.Node) string {
	return memo.Get(&o.sections, n, func() string {
		if before := n.PrevElement(); before != nil {
			if o.isHeading(before) {
				return o.page.Text().Of(before)
			}
			return o.sectionOf(before)
		}
		above := n.ParentOrHost()
		if !above.IsElement() {
			return ""
		}
		if name := o.nameOfPart(above); name != "" {
			return name
		}
		return o.sectionOf(above)
	})
}

func (o *outline) nameOfPart(n *dom.Node) string {
	const parts = " dialog alertdialog form region group radiogroup tabpanel table grid navigation toolbar menu article complementary search "
	if !strings.Contains(parts, " "+o.page.Aria().Role(n)+" ") {
		return ""
	}
	return o.page.Aria().Name(n)
}

// isHeading also holds for a wrapper with no other text. An h1 names the whole page, and no part of it.
func (o *outline) isHeading(n *dom.Node) bool {
	for inner := n; inner != nil; inner = inner.FirstElement() {
		if inner.Atom != atom.H1 && o.page.Aria().Role(inner) == "heading" {
			return o.page.Shows(inner) && o.page.Text().Of(inner) == o.page.Text().Of(n)
		}
	}
	return false
}
