package page

import (
	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Visible is Playwright's isVisible. On a page that no browser measured it is an estimate, which may be unsure.
func (p *Page) Visible(n *dom.Node) (visible, sure bool) {
	own := p.Styles().Of(n)
	if own.Display == "contents" && !p.parts.Measured && p.aria.Rendered(n) {
		return p.showsAChild(n)
	}
	if own.Visibility != "visible" && own.Display != "contents" {
		return false, true
	}
	if has, sure := p.HasBox(n); sure {
		return has, true
	}
	return p.extents.HasArea(n)
}

func (p *Page) showsAChild(n *dom.Node) (visible, sure bool) {
	sure = true
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Text && ascii.Trim(child.Data()) != "" && child.FlatParent() != nil {
			return true, true
		}
		if child.Kind == dom.Element {
			shows, surely := p.Visible(child)
			if shows && surely {
				return true, true
			}
			visible, sure = visible || shows, sure && surely
		}
	}
	return visible, sure
}
