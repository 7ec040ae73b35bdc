// Package htmlparse turns HTML text into the tree that Chromium builds from it:
// x/net/html's tree, with the repairs that it needs.
package htmlparse

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// ErrTooDeep is the refusal of a page past the parser's limit.
var ErrTooDeep = errors.New("elements are nested deeper than the limit of 512 levels")

// Parse parses one document, without its frames. Decode gives the text of a file.
func Parse(text string) (*dom.Source, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	root, err := parseAroundRawText(text)
	if err != nil {
		return nil, err
	}
	src := &dom.Source{Root: root, Quirks: isQuirks(root), Shadows: map[*html.Node]dom.ShadowSource{}}
	repairBelow(src, root, map[string]bool{})
	src.FormOwners = sync.OnceValue(func() map[*html.Node]*html.Node { return formOwners(text, src) })
	return src, nil
}

func parseBare(text string) (*html.Node, error) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil && strings.Contains(err.Error(), "exceeds 512") {
		return nil, ErrTooDeep
	}
	return root, err
}

// repairBelow is given the names of the details that are open so far in the tree.
func repairBelow(src *dom.Source, parent *html.Node, openGroups map[string]bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode {
			continue
		}
		groups := openGroups
		switch {
		case isHTML(n, atom.Details):
			closeIfGroupIsOpen(n, groups)
		case !isHTML(n, atom.Template):
		case becomesShadowRoot(src, n):
			groups = map[string]bool{}
		default:
			src.SetAside(n)
		}
		repairBelow(src, n, groups)
		if isHTML(n, atom.Select) {
			fillSelectedContent(n)
		}
	}
	if len(src.Shadows) == 0 {
		return
	}
	if shadow, ok := src.Shadows[parent]; ok {
		removeAndJoinText(shadow.Root)
	}
}

// closeIfGroupIsOpen keeps only the first of the details with one name open.
func closeIfGroupIsOpen(details *html.Node, openGroups map[string]bool) {
	name, _ := dom.SourceAttr(details, "name")
	if name == "" || !hasAttribute(details, "open") {
		return
	}
	if openGroups[name] {
		details.Attr = slices.DeleteFunc(details.Attr, func(a html.Attribute) bool { return a.Key == "open" })
	}
	openGroups[name] = true
}

// isQuirks asks the parser, which knows the list of old doctypes but keeps its
// verdict to itself: only in quirks mode does a table stay inside a paragraph.
func isQuirks(root *html.Node) bool {
	doctype := root.FirstChild
	for doctype != nil && doctype.Type == html.CommentNode {
		doctype = doctype.NextSibling
	}
	if doctype == nil || doctype.Type != html.DoctypeNode {
		return true
	}
	if doctype.Data == "html" && len(doctype.Attr) == 0 {
		return false
	}
	var probe strings.Builder
	if html.Render(&probe, doctype) != nil {
		return true
	}
	parsed, err := parseBare(probe.String() + "<p><table>")
	return err != nil || first(parsed, func(n *html.Node) bool { return isHTML(n, atom.P) }).FirstChild != nil
}

func isHTML(n *html.Node, tag atom.Atom) bool {
	return n.DataAtom == tag && n.Type == html.ElementNode && n.Namespace == ""
}

func hasAttribute(n *html.Node, name string) bool {
	_, ok := dom.SourceAttr(n, name)
	return ok
}

func first(root *html.Node, wanted func(*html.Node) bool) *html.Node {
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && wanted(n) {
			return n
		}
	}
	return nil
}
