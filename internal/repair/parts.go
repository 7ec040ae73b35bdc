package repair

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

// part describes one element in CSS or XPath, with no word of those around it.
type part struct {
	selector, fact string
	spare          bool
}

// compounds returns the CSS descriptions of an element, the likeliest to last first.
func compounds(n *dom.Node) (parts []part) {
	tag := css.Escape(n.Name)
	equals := func(name string) string { return "[" + css.Escape(name) + "=" + css.Quote(n.Attr(name)) + "]" }
	if isChoice(n) && isSteady(n, "name") && isSteady(n, "value") {
		parts = append(parts, part{selector: tag + equals("name") + equals("value"), fact: "name"})
	}
	for _, name := range [...]string{"href", "action", "src"} {
		for _, test := range addressTestsOf(n, name) {
			parts = append(parts, part{selector: tag + test, fact: name})
		}
	}
	for _, name := range tellingAttributes(n) {
		parts = append(parts, part{selector: tag + equals(name), fact: name})
	}
	if class := classBesideTwin(n, func(twin *dom.Node) bool { return twin.Attr("title") == n.Attr("title") }); class != "" && isSteady(n, "title") {
		parts = append(parts, part{selector: tag + "." + css.Escape(class) + equals("title"), fact: "title"})
	}
	for _, name := range [...]string{"aria-label", "title"} {
		for _, steady := range phrasesIn(n, n.Attr(name)) {
			if steady.partial {
				parts = append(parts, part{selector: tag + "[" + name + "*=" + css.Quote(steady.text) + "]", fact: name})
			}
		}
	}
	for _, inner := range n.Descendants()[:min(len(n.Descendants()), mostParts)] {
		if inner.Atom == atom.Img && isSteady(inner, "alt") {
			parts = append(parts, part{selector: tag + ":has(img[alt=" + css.Quote(inner.Attr("alt")) + "])", fact: "image", spare: true})
		}
	}
	for _, class := range tellingClasses(n) {
		parts = append(parts, part{selector: tag + "." + css.Escape(class), fact: "class", spare: true})
	}
	if n.Atom == atom.Input || n.Atom == atom.Button {
		if n.HasAttr("type") {
			parts = append(parts, part{selector: tag + equals("type"), fact: "type", spare: true})
		}
	} else if isRareTag(n) {
		parts = append(parts, part{selector: tag, spare: true})
	}
	return parts
}

// xpathSteps returns the XPath descriptions of an element. Text comes first, since CSS cannot ask for it.
func xpathSteps(n *dom.Node) (parts []part) {
	tag := xpathTag(n)
	if test := textTest(n); test != "" {
		if class := classBesideTwin(n, func(twin *dom.Node) bool { return textTest(twin) == test }); class != "" {
			test += wholeClassTest(n, class)
		}
		parts = append(parts, part{selector: tag + test, fact: "text"})
	} else if test := captionTest(n); test != "" {
		parts = append(parts, part{selector: tag + test, fact: "text"})
	}
	names := tellingAttributes(n)
	if href := n.Attr("href"); len(addressTestsOf(n, "href")) > 0 && !strings.Contains(href, "?") && len(href) <= longestValue {
		names = append(names, "href")
	}
	for _, name := range names {
		if isPlainName(name) {
			parts = append(parts, part{selector: tag + "[@" + name + "=" + xpath.Quote(n.Attr(name)) + "]", fact: name})
		}
	}
	for _, class := range tellingClasses(n) {
		parts = append(parts, part{selector: tag + classTest(class), fact: "class", spare: true})
	}
	return parts
}

func xpathTag(n *dom.Node) string {
	if n.Namespace == dom.HTML && isPlainName(n.Name) {
		return n.Name
	}
	return "*[local-name()=" + xpath.Quote(n.Name) + "]"
}

func isPlainName(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_' })
}

// textTest returns the predicate that asks for an element's text, or "" if it has none worth asking for.
func textTest(n *dom.Node) string {
	const mostInside = 30
	if len(n.Descendants()) > mostInside || !takesText(n) {
		return ""
	}
	text := strings.Join(ascii.Fields(n.TextContent()), " ")
	if len(text) > longestWholeText || !strings.ContainsFunc(text, isReadable) || !isWhole(n, text) {
		return ""
	}
	return "[normalize-space()=" + xpath.Quote(text) + "]"
}

// captionTest is for an element whose whole text will change. It asks for the caption that leads it, or for its steady words.
func captionTest(n *dom.Node) string {
	if lead := looseText(n); lead != "" {
		return "[text()[normalize-space()=" + xpath.Quote(lead) + "]]"
	}
	if caption := captionOf(n); caption != nil {
		path := xpathTag(caption)
		if caption.Parent != n {
			path = ".//" + path
		}
		return "[" + path + textTest(caption) + "]"
	}
	if n.FirstChild == nil || len(n.Descendants()) > mostParts || !takesText(n) {
		return ""
	}
	for _, steady := range phrasesIn(n, strings.Join(ascii.Fields(n.TextContent()), " ")) {
		return "[contains(normalize-space(), " + xpath.Quote(steady.text) + ")]"
	}
	return ""
}

// captionOf returns the first element with words in a control, such as "Issues" beside a badge or "Sort" above a menu.
func captionOf(n *dom.Node) *dom.Node {
	const mostSearched = 6
	if hasOwnText(n) || isListOfChoices(n) || n.Atom != atom.A && n.Atom != atom.Button && !n.HasAttr("tabindex") {
		return nil
	}
	for _, inner := range n.Descendants()[:min(len(n.Descendants()), mostSearched)] {
		if isListOfChoices(inner) {
			break
		}
		if hasOwnText(inner) && textTest(inner) != "" {
			return inner
		}
	}
	return nil
}

// classBesideTwin returns a class that tells n from an element of its tag, just inside or around it, that says the same.
func classBesideTwin(n *dom.Node, saysTheSame func(*dom.Node) bool) string {
	const mostSearched = 12
	if !n.HasAttr("class") || len(n.Descendants()) > mostSearched {
		return ""
	}
	isTwin := func(other *dom.Node) bool { return other != nil && other.Name == n.Name && saysTheSame(other) }
	if !isTwin(n.ParentElement()) && !slices.ContainsFunc(n.Descendants(), isTwin) {
		return ""
	}
	if classes := tellingClasses(n); len(classes) > 0 {
		return classes[0]
	}
	return ""
}

// wholeClassTest does not take "card-title" for "card".
func wholeClassTest(n *dom.Node, class string) string {
	if n.Attr("class") == class {
		return "[@class=" + xpath.Quote(class) + "]"
	}
	return "[contains(concat(' ', @class, ' '), " + xpath.Quote(" "+class+" ") + ")]"
}

// classTest may catch a longer class too, in which case the strategy fails when it is run.
func classTest(class string) string { return "[contains(@class, " + xpath.Quote(class) + ")]" }

func isChoice(n *dom.Node) bool {
	kind := ascii.Lower(n.Attr("type"))
	return n.Atom == atom.Input && (kind == "radio" || kind == "checkbox" || kind == "submit") || n.Atom == atom.Button
}
