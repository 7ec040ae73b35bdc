package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Origin is where an element's value of a property is written. The zero Origin is the browser's own style, or not known.
type Origin struct {
	// Selector is that of the rule, as it is written; it is "" for the style attribute.
	Selector string
	Inline   bool
}

// Explainer is Styles that know their rules.
type Explainer interface {
	OriginOf(n *dom.Node, property string) Origin
}

// OriginOf returns the declaration that wins for display, visibility or content-visibility.
func (c *Cascade) OriginOf(n *dom.Node, property string) Origin {
	c.mu.Lock()
	defer c.mu.Unlock()
	wanted := propertyNamed(property)
	candidates := slices.DeleteFunc(c.collect(nil, target{n, self}, ""), func(d candidate) bool { return d.property != wanted })
	var best *candidate
	for i := range candidates {
		if best == nil || candidates[i].beats(best) {
			best = &candidates[i]
		}
	}
	switch {
	case best == nil:
		return Origin{}
	case best.rule == nil:
		return Origin{Inline: best.layer == inlineLayer}
	}
	return Origin{Selector: strings.Join(strings.Fields(best.rule.text), " ")}
}
