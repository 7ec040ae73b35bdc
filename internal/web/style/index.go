package style

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// entry is one declaration under one selector of its rule.
type entry struct {
	*declaration
	rule     *rule
	selector *css.Complex
	order    int32
}

// ruleIndex files entries under what an element needs to have to match them.
type ruleIndex struct {
	ids, classes, tags, attributes map[string][]entry
	rest                           []entry
	// These reach out of the tree that holds them.
	host, slotted, parts []entry
}

type ruleIndexes [targetCount]ruleIndex

// index returns the rules for one onDemand property, or with no name for all the others.
// Only now are their selectors and values parsed.
func (s *treeStyle) index(name string, pseudo Pseudo) *ruleIndex {
	if name == "" {
		if s.common == nil {
			s.common = s.buildIndexes(s.declarations)
		}
		return &s.common[pseudo]
	}
	if s.named == nil {
		s.named = map[string]*ruleIndexes{}
	}
	if s.named[name] == nil {
		s.named[name] = s.buildIndexes(s.declarationsOf(name))
	}
	return &s.named[name][pseudo]
}

// declarationsOf returns the declarations of an onDemand property.
func (s *ruleSet) declarationsOf(name string) []placed {
	if s.byName == nil {
		s.byName = map[string][]placed{}
		for _, d := range s.onDemand {
			filed := either(isCustom(d.name) || d.name == cursor, d.name, sizes)
			s.byName[filed] = append(s.byName[filed], d)
		}
	}
	return s.byName[name]
}

// entrySteps is what filing an entry costs, so that the budget bounds memory too.
const entrySteps = 20

func (s *treeStyle) buildIndexes(declarations []placed) *ruleIndexes {
	indexes := &ruleIndexes{}
	for order, d := range declarations {
		selector := d.rule.parsed()
		if selector == nil || !s.budget.Spend(entrySteps*len(selector.List)) {
			continue
		}
		prepared, ok := d.prepare()
		for _, c := range selector.List {
			if pseudo, wanted := pseudoOf(c.Tail); ok && wanted && s.canMatch(c) {
				indexes[pseudo].add(entry{&prepared, d.rule, c, int32(order)}, s.tree)
			}
		}
	}
	return indexes
}

// canMatch is false if a compound before the subject has no element in the document, as
// is the case for most of a framework's rules. Shadow trees share an index, so they keep all.
func (s *treeStyle) canMatch(c *css.Complex) bool {
	return s.tree.IsShadow() || !slices.ContainsFunc(c.Compounds[:len(c.Compounds)-1], func(compound css.Compound) bool {
		return len(compound.Candidates(s.tree)) == 0
	})
}

// pseudoOf returns what the end of a selector styles, and whether that is of use here.
func pseudoOf(tail []css.Simple) (Pseudo, bool) {
	if len(tail) > 0 && (tail[0].Name == "slotted" || tail[0].Name == "part") {
		for tail = tail[1:]; len(tail) > 0 && tail[0].Kind != css.PseudoElement; {
			tail = tail[1:]
		}
	}
	if len(tail) != 1 {
		return self, len(tail) == 0
	}
	i := slices.Index([]string{Before: "before", After: "after", DetailsContent: "details-content", picker: "picker"}, tail[0].Name)
	return Pseudo(max(i, 0)), i >= 0
}

func (x *ruleIndex) add(e entry, tree *dom.Tree) {
	file := func(buckets *map[string][]entry, key string) {
		if *buckets == nil {
			*buckets = map[string][]entry{}
		}
		if tree.Quirks {
			key = ascii.Lower(key)
		}
		(*buckets)[key] = append((*buckets)[key], e)
	}
	switch key, tail := e.selector.Subject().Key(), e.selector.Tail; {
	case tail != nil && tail[0].Name == "slotted":
		x.slotted = append(x.slotted, e)
	case tail != nil && tail[0].Name == "part":
		x.parts = append(x.parts, e)
	case key == nil:
		x.rest = append(x.rest, e)
		if tree.IsShadow() && len(e.selector.Compounds) == 1 {
			x.host = append(x.host, e)
		}
	case key.Kind == css.ID:
		file(&x.ids, key.Name)
	case key.Kind == css.Class:
		file(&x.classes, key.Name)
	case key.Kind == css.Type:
		file(&x.tags, key.Name)
	default:
		file(&x.attributes, key.Name)
	}
}

// bucketsOf adds the lists of entries that n may match.
func (x *ruleIndex) bucketsOf(n *dom.Node, to [][]entry) [][]entry {
	add := func(bucket []entry) {
		if len(bucket) > 0 {
			to = append(to, bucket)
		}
	}
	add(x.rest)
	add(x.tags[ascii.Lower(n.Name)])
	for _, a := range n.Attrs {
		if x.attributes != nil {
			add(x.attributes[ascii.Lower(a.Key)])
		}
		if a.Key != "id" && a.Key != "class" {
			continue
		}
		if n.Tree.Quirks {
			a.Val = ascii.Lower(a.Val)
		}
		if a.Key == "id" {
			add(x.ids[a.Val])
			continue
		}
		for class, rest := ascii.Cut(a.Val); class != "" && x.classes != nil; class, rest = ascii.Cut(rest) {
			add(x.classes[class])
		}
	}
	return to
}
