package repair

import (
	"cmp"
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Proposer finds locators for an element that differ from an old one as little as they can.
type Proposer struct {
	Target
	Old *locator.Locator
	// Accepts is the test of what a new locator finds. With nil, it must find the element alone.
	Accepts func(found []*dom.Node) bool
}

// mostAncestors bounds the elements around the target that an earlier link may be meant for.
const mostAncestors = 12

// Changes yields the locators that are sturdy and accepted, the best first.
// A chain of calls stays one, in its own framework. Any other strategy is replaced whole.
func (p Proposer) Changes() iter.Seq[locator.Change] {
	return func(yield func(locator.Change) bool) {
		if p.Old.IsChain() && len(p.Old.Links) > 0 && p.Runtime.IsBrowser() {
			p.changesOfChain(yield)
			return
		}
		for _, s := range Strategies([]Target{p.Target}) {
			if !yield(locator.Change{Locator: p.Runtime.Locator(compile.Strategy(&s, nil))}) {
				return
			}
		}
	}
}

// changesOfChain changes one search, from the last one back, and only then adds scopes.
func (p Proposer) changesOfChain(yield func(locator.Change) bool) {
	links, last := p.Old.Links, -1
	if outer := len(links) - 2; p.Old.Notation == nil && Collapsed(p.Page, p.Root, p.Old) == p.Element && links[outer].Kind == locator.Find {
		if !p.try(outer, len(links), p.searchesFor(outer+1, []*dom.Node{p.Element}), yield) {
			return
		}
	}
	for i, link := range slices.Backward(links) {
		if link.Kind != locator.Find && link.Search == nil {
			continue
		}
		last = max(last, i)
		searches := p.searchesFor(i, p.meantBy(i, i == last))
		if !p.try(i, i+1, searches, yield) {
			return
		}
		// What follows the last search may go if it only counts, or no longer holds.
		mayDropRest := i == last && i+1 < len(links) && p.Old.Notation == nil && !p.stillFilters(links[i+1:])
		if mayDropRest && !p.try(i, len(links), searches, yield) {
			return
		}
	}
	if last >= 0 && !p.try(last, last+1, p.scopedSearches(last), yield) {
		return
	}
	if last > 0 && p.Old.Notation == nil && !p.try(0, last+1, p.bothEnds(last), yield) {
		return
	}
	end := len(links)
	if p.stillFilters(links[last+1:]) {
		end = last + 1
	}
	if end > 1 && p.Old.Notation == nil {
		p.try(0, end, slices.Concat(p.searchesFor(max(last, 0), []*dom.Node{p.Element}), p.scopedSearches(0)), yield)
	}
}

// bothEnds returns new first and last searches with the filters between them, for a redesign that has changed the two at once.
func (p Proposer) bothEnds(last int) (chains []call.Chain) {
	const mostEach = 12
	if p.Old.Links[0].Kind != locator.Find {
		return nil
	}
	scopes, searches := p.searchesFor(0, p.meantBy(0, false)), p.searchesFor(last, []*dom.Node{p.Element})
	for _, scope := range scopes[:min(len(scopes), mostEach)] {
		for _, search := range searches[:min(len(searches), mostEach)] {
			chains = append(chains, slices.Concat(scope, spell.Links(p.Old.Links[1:last]), search))
		}
	}
	return chains
}

// ChangesAt yields those in which one link is made to fit the element.
func (p Proposer) ChangesAt(index int) iter.Seq[locator.Change] {
	var chains []call.Chain
	switch link := p.Old.Links[index]; link.Kind {
	case locator.Find:
		chains = p.searchesFor(index, []*dom.Node{p.Element})
	case locator.HasText:
		for _, phrase := range phrasesOf(p.Page.Text().Of(p.Element)) {
			link.Pattern = &locator.Pattern{Text: call.Text{Value: phrase.text}, IgnoreCase: true}
			chains = append(chains, spell.Links([]locator.Link{link}))
		}
	}
	return func(yield func(locator.Change) bool) { p.try(index, index+1, chains, yield) }
}

// meantBy returns the elements that a search may be for: the one that it finds, the target, or one around that.
func (p Proposer) meantBy(index int, isLast bool) (meant []*dom.Node) {
	if isLast {
		meant = append(meant, p.Element)
	}
	if found := find.Run(p.Page, p.Root, p.Old.Prefix(index+1)).Elements; len(found) == 1 && found[0] != p.Element {
		meant = append(meant, found[0])
	}
	above := func(n *dom.Node) *dom.Node { return cmp.Or(n.ParentOrHost(), n.Tree.Document.Host) }
	for n := above(p.Element); n != nil && !isLast && len(meant) < mostAncestors; n = above(n) {
		meant = append(meant, n)
	}
	return meant
}

// searchesFor lists the calls that could stand for a link. Unless that is brittle, those most like it come first.
func (p Proposer) searchesFor(index int, meant []*dom.Node) (chains []call.Chain) {
	link := p.Old.Links[index]
	for _, n := range meant {
		for _, s := range p.ownStrategies(&link, n) {
			chains = append(chains, p.spell(index, &s, n)...)
		}
	}
	if len(brittle.Analyze(&locator.Locator{Links: []locator.Link{link}}).Flaws) > 0 {
		return chains
	}
	old, likeness := p.callOf(index), map[*call.Call]float64{}
	for _, chain := range chains {
		if chain[0].Name == old.Name {
			nearest := guess.NearestTo(call.Chain{old}.String())
			nearest.Offer(chain.String())
			likeness[&chain[0]] = nearest.Likeness
		}
	}
	slices.SortStableFunc(chains, func(a, b call.Chain) int { return cmp.Compare(likeness[&b[0]], likeness[&a[0]]) })
	return chains
}

// ownStrategies returns those that need nothing but the element.
func (p Proposer) ownStrategies(link *locator.Link, n *dom.Node) (strategies []schema.Strategy) {
	addAttributes := func(names ...string) {
		for _, name := range names {
			if value := n.Attr(name); isStable(name, value) {
				strategies = append(strategies, schema.Strategy{Type: schema.DataAttr, Query: name, Value: &value})
			}
		}
	}
	addAttributes(p.testIDAttribute())
	for _, own := range ownCandidates(p.Page, n) {
		// Being the only one of a tag or a class is chance, unless the link counted on that before.
		isByChance := own.spare && link.Search.Type != own.Type
		// All the text of a container is no name for it.
		isRunOn := own.Type == schema.Text && n != p.Element && link.Search.Type != schema.Text
		if own.Type != schema.XPath && !isByChance && !isRunOn {
			strategies = append(strategies, own.Strategy)
		}
	}
	addAttributes("placeholder", "alt", "title")
	return strategies
}

// scopedSearches returns what could stand for a link by way of the frame, row or region that tells the element apart.
func (p Proposer) scopedSearches(index int) (chains []call.Chain) {
	target := p.Target
	target.Root = cmp.Or(p.Root, p.Page.DOM().Top().Root)
	for _, parent := range find.Run(p.Page, p.Root, p.Old.Prefix(index)).Elements {
		if index > 0 && parent != p.Element && parent.Contains(p.Element) {
			target.Root = parent
		}
	}
	if p.Old.Notation == nil {
		own := p.searchesFor(max(index, p.Old.LastSearch()), []*dom.Node{p.Element})
		for _, scope := range target.roleScopes() {
			for _, search := range own {
				chains = append(chains, slices.Concat(scope, search))
			}
		}
		chains = append(chains, p.plannedFrom(target.Root)...)
	}
	for _, s := range Strategies([]Target{target}) {
		chains = append(chains, p.spell(index, &s, p.Element)...)
	}
	return chains
}

// plannedFrom spells for Playwright the scopes that a suggested map would give the element.
func (p Proposer) plannedFrom(root *dom.Node) (chains []call.Chain) {
	best := newPlanner(newVersions([]*page.Page{p.Page}), predict.Browser).plan(p.Element)
	if best == nil {
		return nil
	}
	var way call.Chain
	for scope := best.scope; scope != nil && !scope.element.Contains(root) && scope.element != root.Tree.Host; scope = scope.scope {
		calls := spell.StrategyWith(&scope.tries[0], p.testIDAttribute())
		if scope.element.IsFrame() {
			calls = append(calls, call.Call{Name: "contentFrame"})
		}
		way = append(calls, way...)
	}
	for i := range best.tries {
		exact := slices.Concat(way, spell.StrategyWith(&best.tries[i], p.testIDAttribute()))
		chains = append(chains, spell.Loosened(exact), exact)
	}
	return chains
}

// try puts each chain in the place of some links, and yields those that hold. It returns false once yield has.
func (p Proposer) try(start, end int, chains []call.Chain, yield func(locator.Change) bool) bool {
	tried := map[string]bool{p.textOfOld(): true}
	for _, calls := range chains {
		change, alone := p.change(start, end, calls)
		isRepeat, revealsSecret := tried[change.Strategy.Query], p.Page.Mask(calls.String()) != calls.String()
		tried[change.Strategy.Query] = true
		hasBetterThanXPath := slices.Contains([]locator.Dialect{locator.Playwright, locator.Cypress, locator.TestingLibrary}, p.Old.Dialect)
		hasXPath := hasBetterThanXPath && slices.ContainsFunc(alone.Links, func(l locator.Link) bool { return l.XPath != nil })
		if isRepeat || revealsSecret || hasXPath || len(brittle.Analyze(alone).Flaws) > 0 || !p.keepsConditions(change) {
			continue
		}
		if p.accepts(find.Run(p.Page, p.Root, change.Locator)) && !yield(change) {
			return false
		}
	}
	return true
}

func (p Proposer) accepts(found find.Found) bool {
	switch {
	case found.Err != nil || found.Uncertain != "":
		return false
	case p.Accepts != nil:
		return p.Accepts(found.Elements)
	}
	return slices.Equal(found.Elements, []*dom.Node{p.Element})
}
