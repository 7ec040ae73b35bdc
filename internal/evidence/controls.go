package evidence

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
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

	// landmark is the kind of part that it is in, and neighbours the text around it. They serve where the others tell too little.
	landmark, neighbours string
	page                 *page.Page
}

// Described returns the control as a report lists it, without its view.
func (c Control) Described() grid.Control {
	return grid.Control{Spot: grid.Spot{Element: c.Node.Number()}, Title: c.title(), Markup: c.page.Excerpt(c.Node)}
}

// TitleWording has the words of a title that are neither roles nor from the page.
const TitleWording = "in the row among under header footer sidebar"

// title reads like: button "Remove" in the row "Tea" under "Cart".
func (c Control) title() string {
	title := c.Role
	for _, part := range [][2]string{{" ", c.Name}, {" in the row ", c.Row}, {" among ", c.neighbours}, {" under ", c.Section}} {
		if lead, text := part[0], part[1]; text != "" {
			title += lead + `"` + text + `"`
		}
	}
	if c.landmark != "" {
		title += " in the " + c.landmark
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
		c := Control{page: p, Node: n, Role: p.Aria().Role(n), Name: o.brief(p.Aria().Name(n))}
		if c.Role == "" || c.Role == "generic" {
			c.Role = n.Name
		}
		if c.Name == "" && !slices.Contains([]string{"textbox", "combobox", "listbox"}, c.Role) {
			c.Name = o.wordsOf(n)
		}
		row := o.rowOf(n)
		if row != nil {
			c.Row = o.textOf(row)
		}
		if c.Section = o.brief(o.sectionOf(cmp.Or(row, n))); c.Section == "" {
			c.landmark = o.landmarkOf(n)
		}
		controls = append(controls, c)
	}
	// The nearest words may be a value that others have too, and the next ones its label.
	tellApart(controls, &o)
	tellApart(controls, &o)
	return controls
}

// tellApart gives more of their neighbours to the controls that share a title.
func tellApart(controls []Control, o *outline) {
	alike := map[string]int{}
	for _, c := range controls {
		alike[c.title()]++
	}
	for i, c := range controls {
		if c.Row == "" && alike[c.title()] > 1 {
			controls[i].neighbours = o.neighboursOf(c.Node, c.neighbours)
		}
	}
}
