package htmlparse

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// becomesShadowRoot attaches a template that declares the first shadow root of a valid host.
func becomesShadowRoot(src *dom.Source, template *html.Node) bool {
	mode, _ := dom.SourceAttr(template, "shadowrootmode")
	mode = ascii.Lower(mode)
	host := template.Parent
	if _, taken := src.Shadows[host]; taken || mode != "open" && mode != "closed" || !canHostShadow(host) {
		return false
	}
	shadow := dom.ShadowSource{Root: template, Closed: mode == "closed"}
	if id, isSet := dom.SourceAttr(template, "shadowrootreferencetarget"); isSet {
		shadow.ReferenceTarget = &id
	}
	src.Shadows[host] = shadow
	return true
}

func canHostShadow(n *html.Node) bool {
	if n.Type != html.ElementNode || n.Namespace != "" {
		return false
	}
	switch n.DataAtom {
	case atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Div, atom.Footer, atom.Header, atom.Main,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Nav, atom.P, atom.Section, atom.Span:
		return true
	default:
		return dom.IsCustomName(n.Data)
	}
}

// removeAndJoinText leaves one text node where a browser, which never inserts
// a shadow root's template, has one.
func removeAndJoinText(n *html.Node) {
	parent, before, after := n.Parent, n.PrevSibling, n.NextSibling
	parent.RemoveChild(n)
	if before != nil && after != nil && before.Type == html.TextNode && after.Type == html.TextNode {
		before.Data += after.Data
		parent.RemoveChild(after)
	}
}
