package style

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// collect adds the declarations that apply to t: those of one onDemand property,
// or with no name those of all the others.
func (c *Cascade) collect(to []candidate, t target, name string) []candidate {
	n := t.Node
	if t.pseudo == self && len(n.Attrs) > 0 {
		to = c.fromAttributes(to, n)
	}
	if c.budget.Err() != nil {
		return to
	}
	own := c.styleOf(n.Tree)
	rules := own.index(name, t.pseudo)
	for _, bucket := range rules.bucketsOf(n, make([][]entry, 0, 16)) {
		for i := 0; i < len(bucket) && c.budget.Err() == nil; i++ {
			to = c.try(to, &bucket[i], own, n, 0)
		}
	}
	if n.Shadow != nil {
		inner := c.styleOf(n.Shadow)
		entries := inner.index(name, t.pseudo).host
		for i := range entries {
			to = c.try(to, &entries[i], inner, n, hostContext)
		}
	}
	return c.fromParts(c.fromSlots(to, t, name), t, name)
}

// try adds the declaration of e if subject matches its selector.
func (c *Cascade) try(to []candidate, e *entry, style *treeStyle, subject *dom.Node, context int32) []candidate {
	if !c.assumed.admits(e.declaration) {
		return to
	}
	var matches bool
	distance := int32(outsideScope)
	if e.rule.scope == nil {
		matches = c.matcher.Match(e.selector, subject, style.tree, nil)
	} else {
		distance, matches = c.matchInScope(e, style, subject)
	}
	// Each property looks through every candidate.
	if !matches || !c.budget.Spend(int(propertyCount)) {
		return to
	}
	return append(to, candidate{
		declaration: e.declaration, rule: e.rule, order: e.order, layer: e.rule.layer.rank,
		context: context, distance: distance, specificity: e.selector.Specificity,
	})
}

func (c *Cascade) fromAttributes(to []candidate, n *dom.Node) []candidate {
	presentationalHints(n, func(p property, value string) {
		if d, ok := (declaration{property: p, value: value}).prepare(); ok && !d.important {
			to = append(to, candidate{declaration: &d, context: hintContext})
		}
	})
	declarations := c.inlineDeclarations(n)
	c.budget.Spend(len(declarations))
	for i := range declarations {
		if c.assumed.admits(&declarations[i]) {
			to = append(to, candidate{declaration: &declarations[i], layer: inlineLayer, order: int32(i)})
		}
	}
	return to
}

func (c *Cascade) inlineDeclarations(n *dom.Node) []declaration {
	key := inlineKey{n.Tree, n.Attr("style")}
	declarations, known := c.inline[key]
	if known || key.text == "" {
		return declarations
	}
	for _, written := range splitDeclarations(key.text) {
		outcomes := written.outcomes()
		if written.property == animation {
			outcomes = c.styleOf(n.Tree).animated(written)
		}
		for _, d := range outcomes {
			if prepared, ok := d.prepare(); ok {
				declarations = append(declarations, prepared)
			}
		}
	}
	c.inline[key] = declarations
	return declarations
}

// inlineKey is a style attribute, with the tree whose keyframes it may name.
type inlineKey struct {
	tree *dom.Tree
	text string
}

// fromSlots adds the ::slotted() rules of each slot that t passes through.
func (c *Cascade) fromSlots(to []candidate, t target, name string) []candidate {
	context := int32(-1)
	for slot := t.Slot; slot != nil; slot, context = slot.Slot, context-1 {
		style := c.styleOf(slot.Tree)
		entries := style.index(name, t.pseudo).slotted
		for i := range entries {
			if c.matcher.Any(entries[i].selector.Tail[0].Args, t.Node, t.Tree, nil) {
				to = c.try(to, &entries[i], style, slot, context)
			}
		}
	}
	return to
}

// fromParts adds the ::part() rules of each tree that the part names of t are exported to.
func (c *Cascade) fromParts(to []candidate, t target, name string) []candidate {
	if !t.Tree.IsShadow() {
		return to
	}
	names := ascii.Fields(t.Attr("part"))
	from := func(tree *dom.Tree, host *dom.Node, context int32) {
		style := c.styleOf(tree)
		entries := style.index(name, t.pseudo).parts
		for i := range entries {
			tail := entries[i].selector.Tail
			if c.budget.Spend(len(names)) && containsAll(names, tail[0].Value) && c.matcher.HasStates(tail[1:], t.Node) {
				to = c.try(to, &entries[i], style, host, context)
			}
		}
	}
	for tree, context := t.Tree, int32(0); tree.IsShadow() && len(names) > 0; tree, context = tree.Host.Tree, context+1 {
		if context == 0 {
			from(tree, tree.Host, context) // :host::part()
		}
		from(tree.Host.Tree, tree.Host, context+1)
		names = exported(names, tree.Host.Attr("exportparts"))
	}
	return to
}

func containsAll(names []string, wanted string) bool {
	for name := range strings.SplitSeq(wanted, " ") {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return true
}

// exported returns what an exportparts attribute calls those part names outside.
func exported(names []string, exportparts string) []string {
	var outside []string
	for mapping := range strings.SplitSeq(exportparts, ",") {
		inner, outer, renamed := strings.Cut(mapping, ":")
		if slices.Contains(names, ascii.Trim(inner)) {
			outside = append(outside, ascii.Trim(either(renamed, outer, inner)))
		}
	}
	return outside
}
