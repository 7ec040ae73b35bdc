package style

import (
	"cmp"
	"math"

	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

// candidate is a declaration that applies to an element, with its place in the cascade.
type candidate struct {
	*declaration
	// context is higher for trees further out; 0 is the element's own.
	context int32
	layer   int32
	// distance is how far up the root of the rule's @scope is.
	distance    int32
	specificity css.Specificity
	order       int32
	rule        *rule
}

const (
	hintContext  = math.MinInt32 / 2
	hostContext  = hintContext + 1
	inlineLayer  = math.MaxInt32
	outsideScope = math.MaxInt32
)

func (a *candidate) beats(b *candidate) bool {
	if a.important != b.important {
		return a.important
	}
	context, layer := cmp.Compare(a.context, b.context), cmp.Compare(a.layer, b.layer)
	if a.important {
		context = -context
		if a.layer != inlineLayer && b.layer != inlineLayer {
			layer = -layer
		}
	}
	return cmp.Or(context, layer, cmp.Compare(a.specificity, b.specificity),
		cmp.Compare(b.distance, a.distance), cmp.Compare(a.order, b.order)) > 0
}

// invalid is the cascaded value of a custom property whose substitution failed. No value looks like it.
const invalid = "!"

// cascaded returns the value that the page gives a property: a keyword such as inherit,
// or a computed spelling, or "" if it is left to the browser. The name is that of an onDemand property.
func (c *Cascade) cascaded(candidates []candidate, t target, p property, name string) string {
	var reverted []*candidate
	for {
		var best *candidate
		for i := range candidates {
			next := &candidates[i]
			if (next.property == p && (p != onDemand || next.name == name) || next.property == all && p != onDemand) &&
				(best == nil || next.beats(best)) && !next.isRevertedBy(reverted) {
				best = next
			}
		}
		if best == nil || !c.budget.Spend(len(reverted)*len(candidates)) && reverted != nil {
			return ""
		}
		c.noteDecider(best)
		switch value := c.resolved(best.declaration, t, p); value {
		case "revert":
			return ""
		case "revert-layer", "revert-rule":
			rolledBack := *best
			rolledBack.declaration = &declaration{value: value}
			reverted = append(reverted, &rolledBack)
		default:
			return value
		}
	}
}

func (a *candidate) isRevertedBy(reverted []*candidate) bool {
	for _, r := range reverted {
		if r.value == "revert-rule" && a.rule == r.rule && a.layer == r.layer && a.context == r.context ||
			r.value == "revert-layer" && cmp.Or(cmp.Compare(a.context, r.context), cmp.Compare(a.layer, r.layer)) >= 0 {
			return true
		}
	}
	return false
}

func (c *Cascade) resolved(d *declaration, t target, p property) string {
	if !d.pending {
		return d.value
	}
	text, ok := c.substitute(t, d.value)
	switch {
	case !ok:
		return either(p == onDemand, invalid, "unset")
	case p == onDemand:
		return cmp.Or(wideKeyword(text), text, " ")
	}
	return cmp.Or(wideKeyword(text), parseValue(p, text), "unset")
}
