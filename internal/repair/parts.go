package repair

import (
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
	if isChoice(n) && isStable("name", n.Attr("name")) && isStable("value", n.Attr("value")) {
		parts = append(parts, part{selector: tag + equals("name") + equals("value"), fact: "name"})
	}
	for _, name := range [...]string{"href", "action", "src"} {
		for _, test := range addressTests(name, n.Attr(name)) {
			parts = append(parts, part{selector: tag + test, fact: name})
		}
	}
	for _, name := range tellingAttributes(n) {
		parts = append(parts, part{selector: tag + equals(name), fact: name})
	}
	for _, inner := range n.Descendants()[:min(len(n.Descendants()), mostParts)] {
		if inner.Atom == atom.Img && isStable("alt", inner.Attr("alt")) {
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
	if test := textTest(n); test != "" && takesText(n) {
		parts = append(parts, part{selector: tag + test, fact: "text"})
	}
	for _, name := range append(tellingAttributes(n), "href") {
		if value := n.Attr(name); isStable(name, value) && isPlainName(name) && (name != "href" || len(addressTests(name, value)) > 0 && !strings.Contains(value, "?")) {
			parts = append(parts, part{selector: tag + "[@" + name + "=" + xpath.Quote(value) + "]", fact: name})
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
	if len(n.Descendants()) > mostInside {
		return ""
	}
	text := strings.Join(ascii.Fields(n.TextContent()), " ")
	if len(text) > longestWholeText || !strings.ContainsFunc(text, isReadable) {
		return ""
	}
	return "[normalize-space()=" + xpath.Quote(text) + "]"
}

// classTest may catch a longer class too, in which case the strategy fails when it is run.
func classTest(class string) string { return "[contains(@class, " + xpath.Quote(class) + ")]" }

func isChoice(n *dom.Node) bool {
	kind := ascii.Lower(n.Attr("type"))
	return n.Atom == atom.Input && (kind == "radio" || kind == "checkbox" || kind == "submit") || n.Atom == atom.Button
}
