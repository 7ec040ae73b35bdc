package repair

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// These bound the strategies that are run for one element.
const mostAnchors, mostParts, mostLandmarks = 3, 3, 2

// anchor is an ancestor that can be named alone, in both languages.
type anchor struct {
	node       *dom.Node
	css, xpath string
}

// ancestors returns the elements between the target and its root, the nearest first.
func (t Target) ancestors() (ancestors []*dom.Node) {
	for above := t.Element.ParentElement(); above != nil && above != t.Root; above = above.ParentElement() {
		ancestors = append(ancestors, above)
	}
	return ancestors
}

func (t Target) anchors() (anchors []anchor) {
	for _, above := range t.ancestors() {
		if a, ok := anchorAt(above); ok && above.Atom != atom.Body && above.Atom != atom.Html {
			anchors = append(anchors, a)
			if len(anchors) == mostAnchors {
				break
			}
		}
	}
	return anchors
}

func anchorAt(n *dom.Node) (anchor, bool) {
	tag, step := css.Escape(n.Name), xpathTag(n)
	for _, name := range slices.Concat(traits.TestAttributes, []string{"id", "aria-label", "name"}) {
		if value := n.Attr(name); isSteady(n, name) && len(n.Tree.ByAttributeValue(name, value)) == 1 {
			a := anchor{n, "[" + name + "=" + css.Quote(value) + "]", "*[@" + name + "=" + xpath.Quote(value) + "]"}
			if name == "id" {
				a.css = "#" + css.Escape(value)
			}
			return a, true
		}
	}
	if isRareTag(n) && len(n.Tree.ByTag(n.Name)) == 1 {
		return anchor{n, tag, step}, true
	}
	if classes := tellingClasses(n); len(classes) > 0 && len(n.Tree.ByClass(classes[0])) == 1 {
		return anchor{n, "." + css.Escape(classes[0]), step + classTest(classes[0])}, true
	}
	return anchor{}, false
}

func firstParts(parts []part) []part { return slices.Clip(parts[:min(len(parts), mostParts)]) }

// anchoredCandidates puts what the element says of itself under a named ancestor.
func anchoredCandidates(t Target) (candidates []candidate) {
	var spares []candidate
	add := func(c candidate) {
		if c.spare {
			spares = append(spares, c)
		} else {
			candidates = append(candidates, c)
		}
	}
	for _, a := range t.anchors() {
		for _, own := range firstParts(compounds(t.Element)) {
			add(cssCandidate(a.css+" "+own.selector, own.fact, own.spare))
		}
		for _, own := range firstParts(xpathSteps(t.Element)) {
			add(xpathCandidate(".//"+a.xpath+"//"+own.selector, own.fact, own.spare))
		}
	}
	return append(candidates, spares...)
}

// echoCandidates says in XPath what another strategy already holds on to, where the element has nothing else.
func echoCandidates(t Target) (candidates []candidate) {
	if steps := xpathSteps(t.Element); len(steps) > 0 && steps[0].fact == "text" {
		candidates = append(candidates, xpathCandidate(".//"+steps[0].selector, "", true))
	}
	for _, c := range slices.Concat(anchoredCandidates(t), besideCandidates(t)) {
		if c.Type == schema.XPath {
			candidates = append(candidates, xpathCandidate(c.Query, "", true))
		}
	}
	return candidates
}

// rewordedCandidates still finds a link once words are added to it, as in "Find a store" and "Find a store near you",
// or once it loses those that follow its caption. That is not for a button or a record, where other words are another action or another record.
func rewordedCandidates(t Target) []candidate {
	// In bytes, since two Chinese characters say as much as a word.
	const shortest = 5
	n, text := t.Element, t.Page.Text().Of(t.Element)
	hasPlainWords := n.Atom == atom.A && textTest(n) != "" && !strings.ContainsAny(text, "0123456789")
	if !hasPlainWords || len(t.Page.DOM().Top().ByTag("a")) > mostLinksSearched || record.Of(t.Page, n) != nil {
		return nil
	}
	if caption := captionOf(n); caption != nil && textTest(caption) != textTest(n) {
		return []candidate{xpathCandidate(".//a[.//text()"+textTest(caption)+"]", "", false)}
	}
	if n.FirstElement() != nil || len(text) < shortest {
		return nil
	}
	// A few characters stand in many other texts, so they must lead.
	test := "contains"
	if utf8.RuneCountInString(text) < shortest {
		test = "starts-with"
	}
	byWords := ".//a[" + test + "(normalize-space(), " + xpath.Quote(text) + ")]"
	candidates := []candidate{xpathCandidate(byWords, "", false)}
	if route := routeOf(n); route != "" {
		candidates = append(candidates, xpathCandidate(byWords+"[contains(@href, "+xpath.Quote(route)+")]", "", false))
	}
	return candidates
}

// mostLinksSearched bounds the pages on which each link's text is looked for in every other's.
const mostLinksSearched = 1000

// bareCandidates takes the element for the only one of its kind under an anchor or the root.
func bareCandidates(t Target) (candidates []candidate) {
	tag := css.Escape(t.Element.Name)
	for _, a := range t.anchors() {
		candidates = append(candidates, cssCandidate(a.css+" "+tag, "tag", true))
	}
	if t.Root.IsElement() {
		candidates = append(candidates, cssCandidate(tag, "tag", true))
	}
	if role := t.Page.Aria().Role(t.Element); role != "" && (t.Root.IsElement() || t.Element.Tree.IsShadow()) {
		candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role}, spare: true})
	}
	return candidates
}

// positionalCandidates counts: first once, among look-alikes, and then at each step down from an anchor.
func positionalCandidates(t Target) []candidate {
	n, from, top := t.Element, ".", t.Root
	prefix := ":root"
	if top.IsElement() {
		prefix = ":scope"
	}
	if anchors := t.anchors(); len(anchors) > 0 {
		from, top, prefix = ".//"+anchors[0].xpath, anchors[0].node, anchors[0].css
	}
	var chain []string
	for at := n; at != top && at.ParentElement() != nil; at = at.ParentElement() {
		step := css.Escape(at.Name)
		if position := at.Position(); position.OfType > 1 || position.OfTypeFromEnd > 1 {
			step += ":nth-of-type(" + strconv.Itoa(int(position.OfType)) + ")"
		}
		chain = append(chain, step)
	}
	slices.Reverse(chain)
	candidates := []candidate{cssCandidate(strings.Join(append([]string{prefix}, chain...), " > "), "", false)}
	step := xpathTag(n)
	if own := xpathSteps(n); len(own) > 0 {
		step = own[0].selector
	}
	if at := t.positionAmong(from + "//" + step); at > 0 {
		candidates = slices.Insert(candidates, 0, xpathCandidate("("+from+"//"+step+")["+strconv.Itoa(at)+"]", "", false))
	}
	return candidates
}

// positionAmong returns the target's place among an expression's matches, from 1, or 0.
func (t Target) positionAmong(expression string) int {
	found, _ := find.All(t.Page, t.Root, &schema.Strategy{Type: schema.XPath, Query: expression})
	return slices.Index(found, t.Element) + 1
}
