package snapfile

import (
	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Sheets returns the style sheets that the browser applied to a tree.
func (r *Restorer) Sheets(tree *dom.Tree) []style.Sheet {
	owners := map[*html.Node]*dom.Node{}
	for _, name := range [...]string{"style", "link"} {
		for _, n := range tree.ByTag(name) {
			owners[n.Source] = n
		}
	}
	var sheets []style.Sheet
	for _, s := range r.sheets[tree.Root.Source] {
		sheets = append(sheets, style.Sheet{Owner: owners[s.owner], Text: s.text, Media: s.media})
	}
	return sheets
}

// Styles returns the cascade's styles, and the browser's where the snapshot has those.
func (r *Restorer) Styles(cascade style.Styles) style.Styles {
	if len(r.pins) == 0 {
		return cascade
	}
	return pinned{cascade, r.pins}
}

type pinned struct {
	cascade style.Styles
	pins    map[*html.Node]Pins
}

func (p pinned) Of(n *dom.Node) style.Computed {
	if pin, ok := p.pins[n.Source][Self]; ok {
		return style.Computed(pin)
	}
	return p.cascade.Of(n)
}

func (p pinned) OfPseudo(n *dom.Node, pseudo style.Pseudo) style.Computed {
	if pin, ok := p.pins[n.Source][PseudoName(pseudo)]; ok {
		return style.Computed(pin)
	}
	return p.cascade.OfPseudo(n, pseudo)
}

// OriginOf knows no rule for a style that was stored since the rules give another.
func (p pinned) OriginOf(n *dom.Node, property string) style.Origin {
	explainer, ok := p.cascade.(style.Explainer)
	if _, isPinned := p.pins[n.Source][Self]; isPinned || !ok {
		return style.Origin{}
	}
	return explainer.OriginOf(n, property)
}

func (p pinned) SetsPointer(n *dom.Node) bool {
	pointing, ok := p.cascade.(style.Pointing)
	return ok && pointing.SetsPointer(n)
}
