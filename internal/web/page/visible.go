package page

import "github.com/dgx-lint/dgx-lint/internal/web/dom"

func (p *Page) Visible(n *dom.Node) (visible, sure bool) { return p.aria.Visible(n), false }
