package repair

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

// landmarks returns the first elements inside a container, but outside except, whose text the page has once.
func landmarks(p *page.Page, container, except *dom.Node) (found []*dom.Node) {
	const mostSearched = 200
	for _, n := range container.Descendants()[:min(len(container.Descendants()), mostSearched)] {
		if except != nil && (except.Contains(n) || n.Contains(except)) || !hasOwnText(n) {
			continue
		}
		if isLandmarkText(p, n) && !record.IsIncidental(p, n) {
			found = append(found, n)
			if len(found) == mostLandmarks {
				break
			}
		}
	}
	return found
}

func isLandmarkText(p *page.Page, n *dom.Node) bool {
	text := p.Text().Of(n)
	return len(text) <= longestWholeText && textCounts(p, n.Tree)[text] == 1 && strings.ContainsFunc(text, unicode.IsLetter) && isWhole(n, text)
}

func hasOwnText(n *dom.Node) bool {
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Text && !jstext.IsBlank(child.Data()) {
			return n.Atom != atom.Option && n.Atom != atom.Textarea
		}
	}
	return false
}

// looseText returns the first words that stand in a container beside its elements: "Tea" for <li>Tea <button>Remove</button></li>.
func looseText(n *dom.Node) string {
	for child := n.FirstChild; child != nil && n.FirstElement() != nil; child = child.Next {
		if child.Kind == dom.Text && len(child.Data()) <= 4*longestWholeText && strings.ContainsFunc(child.Data(), unicode.IsLetter) {
			if text := strings.Join(ascii.Fields(child.Data()), " "); len(text) <= longestWholeText && isWhole(n, text) {
				return text
			}
		}
	}
	return ""
}

type timesWritten map[string]int

func textCounts(p *page.Page, tree *dom.Tree) timesWritten {
	return *dom.Derived(tree, func(tree *dom.Tree) *timesWritten {
		counts := timesWritten{}
		for _, n := range tree.Elements {
			if text := p.Text().Of(n); len(text) <= longestWholeText && hasOwnText(n) {
				counts[text]++
			}
		}
		return &counts
	})
}

// contentCandidates names a row, card or section by something in it that the page has once.
func contentCandidates(p *page.Page, n *dom.Node) (candidates []candidate) {
	kind := css.Escape(n.Name)
	if classes := tellingClasses(n); len(classes) > 0 {
		kind += "." + css.Escape(classes[0])
	}
	isLong := n.Position().OfType+n.Position().OfTypeFromEnd > longestSearchedList
	byRole := func(text string) {
		role, phrases := p.Aria().Role(n), phrasesAround(text, nil)
		// "Order 1" would be found in the row of order 12, once there is one.
		if role != "" && !p.Aria().Hidden(n) && len(phrases) > 0 && strings.TrimRight(text, "0123456789") == text {
			candidates = append(candidates, candidate{Strategy: schema.Strategy{Type: schema.Role, Query: role, Text: &phrases[0].text}})
		}
	}
	if lead := looseText(n); lead != "" {
		byRole(lead)
		candidates = append(candidates, xpathCandidate(".//"+xpathTag(n)+"[text()[normalize-space()="+xpath.Quote(lead)+"]]", "", false))
	}
	for _, landmark := range landmarks(p, n, nil) {
		byRole(p.Text().Of(landmark))
		for _, path := range pathsFrom(landmark, n) {
			candidates = append(candidates, xpathCandidate(path, "", false))
		}
		if parts := compounds(landmark); len(parts) > 0 && !parts[0].spare && !isLong {
			candidates = append(candidates, cssCandidate(kind+":has("+parts[0].selector+")", "", false))
		}
	}
	return candidates
}

// pathsFrom returns XPaths that find a landmark by its text and climb to a container around it.
func pathsFrom(landmark, container *dom.Node) []string {
	test := textTest(landmark)
	if test == "" {
		return nil
	}
	climb := ".//" + xpathTag(landmark) + test + "/ancestor::" + xpathTag(container)
	paths := []string{climb + "[1]"}
	if list, ok := listAround(container); ok {
		paths = append(paths, climb+"[parent::"+list.xpath+"]")
	}
	if classes := tellingClasses(container); len(classes) > 0 {
		paths = append(paths, climb+classTest(classes[0])+"[1]")
	}
	if classes := container.Classes(); len(classes) == 1 {
		paths = append(paths, climb+"[@class="+xpath.Quote(classes[0])+"][1]")
	}
	return paths
}

// listAround names the parent of a row or card.
func listAround(n *dom.Node) (anchor, bool) {
	if n.ParentElement() == nil {
		return anchor{}, false
	}
	return anchorAt(n.ParentElement())
}

// longestSearchedList is the most rows for a selector that has to look into each. For all of them, that takes the square.
const longestSearchedList = 200

func containerCandidates(t Target) []candidate {
	if traits.IsControl(t.Page, t.Element) {
		return nil
	}
	return contentCandidates(t.Page, t.Element)
}

// besideCandidates reaches an element from the nearest text that the page has once.
func besideCandidates(t Target) (candidates []candidate) {
	steps := firstParts(xpathSteps(t.Element))
	// The next link or button may be any, so only a field, or what has no words, goes by its tag alone.
	if len(steps) == 0 || steps[0].fact != "text" {
		firm := slices.IndexFunc(steps, func(own part) bool { return own.spare })
		if firm < 0 {
			firm = len(steps)
		}
		steps = slices.Insert(steps, firm, part{selector: xpathTag(t.Element)})
	}
	for _, own := range steps {
		// A neighbour's words and a shared attribute are less to go by than the element's own words.
		if steps[0].fact == "text" && own.fact != "text" {
			break
		}
		for _, path := range pathsBeside(t, own.selector) {
			candidates = append(candidates, xpathCandidate(path, own.fact, false))
		}
	}
	return candidates
}

// mayLabel reports whether an element may be the caption of the one after it.
func mayLabel(p *page.Page, n *dom.Node) bool {
	return !traits.IsControl(p, n) && !record.AreAlike(n, n.NextElement()) && isLandmarkText(p, n) && textTest(n) != ""
}

func pathsBeside(t Target, step string) (paths []string) {
	const mostLevels = 6
	if before := t.Element.PrevElement(); before != nil && mayLabel(t.Page, before) {
		paths = append(paths, ".//"+xpathTag(before)+textTest(before)+"/following-sibling::"+step+"[1]")
	}
	ancestors := t.ancestors()
	for _, above := range ancestors[:min(len(ancestors), mostLevels)] {
		found := landmarks(t.Page, above, t.Element)
		for _, landmark := range found {
			// Naming the element in the climb finds the row, however many wrappers it has.
			if test := textTest(landmark); test != "" {
				paths = append(paths, ".//"+xpathTag(landmark)+test+"/ancestor::*[.//"+step+"][1]//"+step)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return paths
}
