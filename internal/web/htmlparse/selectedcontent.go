package htmlparse

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// fillSelectedContent copies the chosen option of a customised select into its <selectedcontent>.
func fillSelectedContent(list *html.Node) {
	target := first(list, func(n *html.Node) bool { return n.Data == "selectedcontent" && n.Namespace == "" })
	if target == nil || hasAttribute(list, "multiple") {
		return
	}
	for above := range target.Ancestors() {
		if isHTML(above, atom.Option) {
			return
		}
	}
	if chosen := chosenOption(list); chosen != nil {
		filled := &html.Node{}
		cloneChildren(filled, chosen)
		target.FirstChild, target.LastChild = filled.FirstChild, filled.LastChild
		for child := range target.ChildNodes() {
			child.Parent = target
		}
	}
}

func chosenOption(list *html.Node) *html.Node {
	var selected, firstEnabled *html.Node
	for n := range list.Descendants() {
		switch {
		case !isHTML(n, atom.Option):
		case hasAttribute(n, "selected"):
			selected = n
		case firstEnabled == nil && !hasAttribute(n, "disabled") && !inDisabledGroup(n):
			firstEnabled = n
		}
	}
	size, _ := dom.SourceAttr(list, "size")
	if rows, _ := strconv.Atoi(size); selected != nil || rows > 1 {
		return selected
	}
	return firstEnabled
}

func inDisabledGroup(option *html.Node) bool {
	return isHTML(option.Parent, atom.Optgroup) && hasAttribute(option.Parent, "disabled")
}

func cloneChildren(to, from *html.Node) {
	for child := range from.ChildNodes() {
		clone := &html.Node{Type: child.Type, DataAtom: child.DataAtom, Data: child.Data, Namespace: child.Namespace, Attr: child.Attr}
		cloneChildren(clone, child)
		to.AppendChild(clone)
	}
}
