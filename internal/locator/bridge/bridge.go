// Package bridge converts between the handles that package snapshots exports
// and the model behind them, so that the model need not be exported.
package bridge

import (
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Page returns the model behind a page.
func Page(p *snapshots.Page) *page.Page { return (*page.Page)(p) }

// Handle returns the exported form of a page.
func Handle(p *page.Page) *snapshots.Page { return (*snapshots.Page)(p) }

// Node returns the node of an element, or nil for nil.
func Node(e *snapshots.Element) *dom.Node {
	if e == nil {
		return nil
	}
	return (*page.Element)(e).Node()
}

// Element returns the handle of an element of p, or nil for nil.
func Element(p *snapshots.Page, n *dom.Node) *snapshots.Element {
	return (*snapshots.Element)(Page(p).Element(n))
}

// Nodes returns the node of each element.
func Nodes(elements []*snapshots.Element) []*dom.Node {
	nodes := make([]*dom.Node, len(elements))
	for i, e := range elements {
		nodes[i] = Node(e)
	}
	return nodes
}
