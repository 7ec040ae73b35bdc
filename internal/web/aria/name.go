package aria

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Name returns an element's accessible name, with its white space normalized. A hidden element has none.
func (p *Semantics) Name(n *dom.Node) string { return p.name(n, walk{relation: self}, nil) }

// NameIfShown returns the name that an element would have if nothing in it were hidden.
func (p *Semantics) NameIfShown(n *dom.Node) string {
	return p.name(n, walk{relation: self, includeHidden: true}, nil)
}

func (p *Semantics) name(n *dom.Node, w walk, b *budget.Budget) string {
	if isNameless(p.Role(n)) {
		return ""
	}
	c := p.takeNamer()
	defer p.release(c)
	c.round++
	c.out, c.budget, c.depth = c.out[:0], b, 0
	c.element(n, w)
	b.Spend(len(c.out) / 8)
	return jstext.Normalize(string(c.out))
}

func (p *Semantics) takeNamer() *namer {
	select {
	case c := <-p.idle:
		return c
	default:
		return &namer{Semantics: p, visitedIn: make([]uint32, len(p.dom.Elements))}
	}
}

func (p *Semantics) release(c *namer) {
	select {
	case p.idle <- c:
	default:
	}
}

// maxNameDepth ends a chain of aria-owns, which can be far deeper than any tree.
const maxNameDepth = 10_000

// elementSteps is what an element costs a name, with its styles, references and pseudo-elements.
const elementSteps = 8

// namer runs the accessible name computation, writing to one buffer.
type namer struct {
	*Semantics
	out    []byte
	budget *budget.Budget
	depth  int
	// An element counts once in a name: visitedIn holds the last round that used it.
	visitedIn []uint32
	round     uint32
}

// relation is how the walk came to an element from the one being named.
type relation uint8

const (
	referenced relation = iota
	self
	descendant
)

// via is a kind of reference that the walk has followed.
type via uint8

const (
	viaLabelledBy via = 1 << iota
	viaLabel
	viaCaption
	viaDescribedBy
)

type walk struct {
	relation relation
	// hidden has those of followed that led to a hidden element, whose hidden content then counts.
	followed, hidden via
	includeHidden    bool
}

func (w walk) down() walk {
	if w.relation == self {
		w.relation = descendant
	}
	return w
}

func (w walk) readsHidden() bool { return w.includeHidden || w.hidden != 0 }

// follow adds the text of target, reached by a reference of that kind.
func (c *namer) follow(target *dom.Node, kind via, w walk) {
	w.followed |= kind
	w.hidden &^= kind
	if c.Hidden(target) {
		w.hidden |= kind
	}
	c.element(target, w)
}

func (c *namer) write(s string) { c.out = append(c.out, s...) }

func (c *namer) visit(n *dom.Node) { c.visitedIn[n.ID] = c.round }

func (c *namer) element(n *dom.Node, w walk) {
	if c.visitedIn[n.ID] == c.round || !c.budget.Spend(elementSteps) || c.depth > maxNameDepth {
		return
	}
	if isNeverContent(n) || !w.readsHidden() && c.Hidden(n) {
		c.visit(n)
		return
	}
	c.depth++
	labelledBy := labellers(n)
	if w.followed&viaLabelledBy != 0 || !c.labelledBy(labelledBy, w) {
		c.visit(n)
		c.ownText(n, labelledBy, w)
	}
	c.depth--
}

// labelledBy reports whether it wrote anything; the space between two empty labels counts.
func (c *namer) labelledBy(labels []*dom.Node, w walk) bool {
	start := len(c.out)
	for i, label := range labels {
		if i > 0 {
			c.write(" ")
		}
		c.follow(label, viaLabelledBy, walk{includeHidden: w.includeHidden})
	}
	return len(c.out) > start
}

func (c *namer) ownText(n *dom.Node, labelledBy []*dom.Node, w walk) {
	role := c.Role(n)
	if c.embeddedValue(n, role, labelledBy, w) || c.writeUnlessBlank(n.Attr("aria-label")) {
		return
	}
	presentational := isPresentational(role)
	if !presentational && c.native(n, len(labelledBy) > 0, w) {
		return
	}
	if NamedFromContent(role) || w.followed != 0 || w.relation == descendant && lendsContent(role) ||
		n.Atom == atom.Summary && !presentational {
		start := len(c.out)
		c.content(n, w.down())
		if w.relation == self && len(bytes.TrimFunc(c.out[start:], jstext.IsSpace)) == 0 {
			c.out = c.out[:start]
		}
		if len(c.out) > start {
			return
		}
	}
	if !presentational || n.IsFrame() {
		c.writeUnlessBlank(n.Attr("title"))
	}
}

func (c *namer) writeUnlessBlank(s string) bool {
	if jstext.IsBlank(s) {
		return false
	}
	c.write(s)
	return true
}

func (c *namer) content(n *dom.Node, w walk) {
	if (n.Atom != atom.Option && n.Atom != atom.Optgroup) || !n.HasAttr("label") {
		c.pseudo(n, style.Before)
	}
	if text, ok := replacedText(c.styles.Of(n)); ok {
		c.write(text)
	} else if assigned := assignedTo(n); len(assigned) > 0 {
		for _, child := range assigned {
			c.child(child, w)
		}
	} else {
		c.children(n, w)
		if shadow := n.OpenShadow(); shadow != nil {
			c.children(shadow.Root, w)
		}
		for _, owned := range selectedByID(n, "aria-owns") {
			if !inOpenSlot(owned) {
				c.child(owned, w)
			}
		}
	}
	c.pseudo(n, style.After)
}

func assignedTo(n *dom.Node) []*dom.Node {
	if n.Atom != atom.Slot {
		return nil
	}
	return n.Assigned()
}

func inOpenSlot(n *dom.Node) bool { return n.Slot != nil && !n.Slot.Tree.Closed }

func (c *namer) children(parent *dom.Node, w walk) {
	for child := parent.FirstChild; child != nil; child = child.Next {
		if !inOpenSlot(child) {
			c.child(child, w)
		}
	}
}

func (c *namer) child(n *dom.Node, w walk) {
	switch n.Kind {
	case dom.Text:
		if w.readsHidden() || !isUnrenderedText(n) {
			c.write(n.Data())
		}
	case dom.Element:
		gap := ""
		if display := c.styles.Of(n).Display; display != "inline" && display != "" || n.Atom == atom.Br {
			gap = " "
		}
		c.write(gap)
		c.element(n, w)
		c.write(gap)
	default:
	}
}

func isUnrenderedText(n *dom.Node) bool {
	parent := n.Parent
	return isUnslotted(n) || parent.Atom == atom.Details && !parent.HasAttr("open") ||
		parent.Atom == atom.Option && !jstext.IsBlank(parent.Attr("label"))
}
