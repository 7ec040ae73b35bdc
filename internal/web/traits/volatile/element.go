package volatile

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// PartsIn is Parts for a text, name or attribute of an element. The page may show that a number is
// a count in a badge, or that it is what tells the element from others, as in a pager or a calendar.
func PartsIn(n *dom.Node, text string) []Part {
	if !MayChange(text) {
		return nil
	}
	badges := badgesIn(n)
	parts := partsOf(text, func(number number) bool {
		switch {
		case number.isAlone():
			return !number.isYear()
		case slices.Contains(badges, number.digits), number.isBracketed(), number.leadsPhrase():
			return true
		}
		return number.countsNextWord() && !namesItems(n.Tree, text)
	})
	if len(parts) > 0 && isOneOfAChoice(n, text) {
		return nil
	}
	return parts
}

// mostInside bounds the elements that are searched for a badge.
const mostInside = 30

// badgesIn returns the numbers that stand in an element of their own inside n.
func badgesIn(n *dom.Node) (badges []string) {
	inside := n.Descendants()
	for _, inner := range inside[:min(len(inside), mostInside)] {
		if inner.FirstElement() != nil || inner.Atom == atom.Td || inner.Atom == atom.Sub {
			continue
		}
		if text := jstext.Trim(inner.TextContent()); text != "" && isDigit(text[0]) && numbers().FindString(text) == text {
			badges = append(badges, text)
		}
	}
	return badges
}

// isOneOfAChoice reports whether the controls beside n say the same with other numbers, as "9:00", "9:30" and "10:00" do.
func isOneOfAChoice(n *dom.Node, text string) bool {
	const fewestOthers, reach, mostWrappers = 2, 3, 3
	item, isControl := n, isChosen(n)
	for range mostWrappers {
		if item.PrevElement() != nil || item.NextElement() != nil || item.ParentElement() == nil {
			break
		}
		item = item.ParentElement()
		isControl = isControl || isChosen(item)
	}
	if !isControl {
		return false
	}
	shape, seen := Shape(text), map[string]bool{text: true}
	for _, step := range [...]func(*dom.Node) *dom.Node{(*dom.Node).PrevElement, (*dom.Node).NextElement} {
		for peer, steps := step(item), 0; peer != nil && steps < reach; peer, steps = step(peer), steps+1 {
			for _, other := range captionsOf(peer) {
				if Shape(other) == shape {
					seen[other] = true
				}
			}
		}
	}
	return len(seen) > fewestOthers
}

func isChosen(n *dom.Node) bool {
	return n.Atom == atom.A || n.Atom == atom.Button || n.Atom == atom.Option || n.Atom == atom.Label || n.Atom == atom.Input ||
		n.HasAttr("role") || n.HasAttr("tabindex")
}

// captionsOf returns the text of a small element, and the labels in it.
func captionsOf(n *dom.Node) []string {
	const mostParts = 4
	if len(n.Descendants()) > mostParts {
		return nil
	}
	captions := []string{jstext.Normalize(n.TextContent()), n.Attr("aria-label")}
	for _, inner := range n.Descendants() {
		captions = append(captions, inner.Attr("aria-label"))
	}
	return captions
}

// wordings has, for each shape, how often the page has each text of that shape.
type wordings map[string]map[string]int

// namesItems reports whether the page has several texts like this one, each with a number of its own, as "Order 12 details".
func namesItems(tree *dom.Tree, text string) bool {
	const fewestItems = 3
	alike := (*dom.Derived(tree, wordingsOf))[Shape(text)]
	return len(alike) >= fewestItems && alike[text] == 1
}

func wordingsOf(tree *dom.Tree) *wordings {
	all := wordings{}
	for _, n := range tree.Elements {
		own := []string{n.Attr("aria-label"), n.Attr("title")}
		for child := n.FirstChild; child != nil; child = child.Next {
			if child.Kind == dom.Text && MayChange(child.Data()) {
				own = append(own, jstext.Normalize(child.Data()))
			}
		}
		for i, text := range own {
			if !strings.ContainsAny(text, digits) || slices.Contains(own[:i], text) {
				continue
			}
			shape := Shape(text)
			if all[shape] == nil {
				all[shape] = map[string]int{}
			}
			all[shape][text]++
		}
	}
	return &all
}

// IsPassing reports whether a text has an age or a count. Unlike a date, those change while the record that they describe stays.
func IsPassing(text string) bool {
	return slices.ContainsFunc(Parts(text), func(p Part) bool { return p.Kind == Age || p.Kind == Count })
}
