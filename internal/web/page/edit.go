package page

import (
	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Edited returns a copy of a saved page in another state; p stays as it is. edit may
// call SetAttrs on, and replace the Control and State of, the copy's elements, which keep their IDs.
func (p *Page) Edited(edit func(elements []*dom.Node)) *Page {
	return p.With(func(parts *Parts) {
		parts.DOM = dom.Build(sourceOf(p.DOM()))
		for i, n := range p.DOM().Elements {
			twin := parts.DOM.Elements[i]
			twin.SetAttrs(n.Attrs)
			twin.Control, twin.State = n.Control, n.State&^dom.Sizeless
		}
		edit(parts.DOM.Elements)
		parts.Measured = false
		parts.Styles = parts.Restyle(parts.DOM)
	})
}

func sourceOf(page *dom.Forest) *dom.Source {
	sources := map[*dom.Tree]*dom.Source{}
	for _, tree := range page.Trees {
		if tree.IsShadow() {
			sources[tree.Document].Shadows[tree.Host.Source] = dom.ShadowSource{Root: tree.Root.Source, Closed: tree.Closed, ReferenceTarget: tree.ReferenceTarget}
			continue
		}
		sources[tree] = &dom.Source{
			Root: tree.Root.Source, Quirks: tree.Quirks, XML: tree.XML, URL: tree.URL,
			FormOwners: tree.FormOwners, Properties: tree.Properties,
			Shadows: map[*html.Node]dom.ShadowSource{}, Frames: map[*html.Node]*dom.Source{},
		}
		if tree.Host != nil {
			sources[tree.Host.Tree.Document].Frames[tree.Host.Source] = sources[tree]
		}
	}
	return sources[page.Top()]
}
