package repair

import (
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
)

// versions is several snapshots of one page, with the way from an element of the first to its self on the others.
type versions struct {
	pages    []*page.Page
	matchers []*similar.Matcher
}

func newVersions(pages []*page.Page) *versions {
	v := &versions{pages: pages, matchers: make([]*similar.Matcher, len(pages))}
	for i := 1; i < len(pages); i++ {
		v.matchers[i] = similar.NewMatcher(pages[0], pages[i])
	}
	return v
}

// counterpart returns the element of version i that n is, or nil.
func (v *versions) counterpart(n *dom.Node, i int) *dom.Node {
	if i == 0 {
		return n
	}
	return v.matchers[i].Find(n).Element
}

// lacking returns the first version that n is not on, or nil.
func (v *versions) lacking(n *dom.Node) *page.Page {
	for i, p := range v.pages {
		if v.counterpart(n, i) == nil {
			return p
		}
	}
	return nil
}
