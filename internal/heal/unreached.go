package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// isUnreached reports whether an old element was in something that a test has to open first, and that the new page lacks as a whole
// or keeps closed. A run that stopped early may lack any part of a page, and may have opened a dialog for something else.
func (h *Healer) isUnreached(old *dom.Node, isOfRun bool) bool {
	isLacking := true
	for n := old; n != nil; n = n.ParentOrHost() {
		partner := h.matcher().Find(n).Element
		isLacking = isLacking && partner == nil
		isAway := isLacking || partner != nil && becameHidden(h.Old, n, h.Now, partner)
		mustOpen := mustBeOpened(h.Old, n)
		switch {
		case isAway && (mustOpen || isOfRun && n != old):
			return true
		case mustOpen && isOfRun && (partner == nil || titleOf(h.Old, n) != titleOf(h.Now, partner)):
			return true
		}
	}
	return false
}

func mustBeOpened(p *page.Page, n *dom.Node) bool {
	roles := []string{"dialog", "alertdialog", "menu", "listbox", "tooltip", "tabpanel", "alert", "status"}
	return slices.Contains(roles, p.Aria().Role(n)) || n.HasAttr("popover")
}

func becameHidden(old *page.Page, was *dom.Node, now *page.Page, is *dom.Node) bool {
	return now.Aria().Hidden(is) && !old.Aria().Hidden(was)
}

// titleOf tells what a dialog or a panel has been opened for.
func titleOf(p *page.Page, part *dom.Node) string {
	for _, n := range part.Descendants() {
		if p.Aria().Role(n) == "heading" {
			return p.Text().Of(n)
		}
	}
	return p.Aria().Name(part)
}
