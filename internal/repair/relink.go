package repair

import (
	"cmp"
	"slices"
	"strings"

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

// Relinked is a Playwright locator of which the links from Start up to End are replaced by Calls.
type Relinked struct {
	*locator.Locator
	Start, End int
	Calls      call.Chain
}

// Relinker mends a Playwright locator by changing as little of it as it can.
type Relinker struct {
	Page    *page.Page
	Root    *dom.Node
	Locator *locator.Locator
	// TestIDAttribute is the one that getByTestId reads, if the locator does not tell.
	TestIDAttribute string
	// Accepts is the test of what a new locator finds.
	Accepts func(found []*dom.Node) bool
}

// Alone returns the test for finding one element and no other.
func Alone(n *dom.Node) func([]*dom.Node) bool {
	return func(found []*dom.Node) bool { return len(found) == 1 && found[0] == n }
}

const (
	// mostAncestors bounds the elements around the target that an earlier link may be meant for.
	mostAncestors = 12
	// mostRelinked bounds the locators that are kept for one place in the chain.
	mostRelinked = 2
)

// To returns a few locators for an element, the best first: those that change one link, and then new ones.
func (r Relinker) To(target *dom.Node) (found []Relinked) {
	links := r.Locator.Links
	isLastSearch := true
	for i := len(links) - 1; i >= 0; i-- {
		if links[i].Kind != locator.Find {
			continue
		}
		var meant []*dom.Node
		for n := target; n != nil && len(meant) < mostAncestors; n = cmp.Or(n.ParentOrHost(), n.Tree.Document.Host) {
			meant = append(meant, n)
		}
		if isLastSearch {
			// What follows the last search only filters, so it may go if the new search needs none.
			found = append(found, r.replace(i, i+1, r.searchesFor(&links[i], meant[:1]))...)
			if i+1 < len(links) {
				found = append(found, r.replace(i, len(links), r.searchesFor(&links[i], meant[:1]))...)
			}
		} else {
			found = append(found, r.replace(i, i+1, r.searchesFor(&links[i], meant[1:]))...)
		}
		isLastSearch = false
	}
	if len(found) == 0 || len(links) > 1 {
		found = append(found, r.replace(0, len(links), r.plannedFor(target))...)
	}
	return found
}

// At returns the locators in which one link is changed to fit an element.
func (r Relinker) At(index int, meant *dom.Node) []Relinked {
	link := &r.Locator.Links[index]
	switch link.Kind {
	case locator.Find:
		return r.replace(index, index+1, r.searchesFor(link, []*dom.Node{meant}))
	case locator.HasText:
		var filters []call.Chain
		for _, phrase := range phrasesOf(r.Page.Text().Of(meant)) {
			changed := *link
			changed.Pattern = &locator.Pattern{Text: call.Text{Value: phrase.text}, IgnoreCase: true}
			filters = append(filters, spell.Links([]locator.Link{changed}))
		}
		return r.replace(index, index+1, filters)
	default:
		return nil
	}
}

func (r Relinker) testIDAttribute() string {
	for link := range r.Locator.Searches() {
		if link.Search.Type == schema.TestID && link.Search.Attribute != nil {
			return *link.Search.Attribute
		}
	}
	return *cmp.Or(r.Locator.Strategy.Attribute, &r.TestIDAttribute)
}

// searchesFor lists the calls that could stand for a link, those of its own kind and nearest to its text first.
func (r Relinker) searchesFor(link *locator.Link, meant []*dom.Node) (chains []call.Chain) {
	type ranked struct {
		chain    call.Chain
		likeness float64
	}
	var all []ranked
	old := spell.Links([]locator.Link{*link})
	isFlawed := len(brittle.Analyze(&locator.Locator{Links: []locator.Link{*link}}).Flaws) > 0
	for _, n := range meant {
		for _, chain := range r.spellings(link, n) {
			next := ranked{chain: chain}
			if chain[0].Name == old[0].Name && !isFlawed {
				nearest := guess.NearestTo(old.String())
				nearest.Offer(chain.String())
				next.likeness = nearest.Likeness
			}
			all = append(all, next)
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, next := range all {
		chains = append(chains, next.chain)
	}
	return chains
}

// spellings returns the searches that an element's own facts give, each first as a test would write it, and then exact.
func (r Relinker) spellings(link *locator.Link, n *dom.Node) (chains []call.Chain) {
	attribute := r.testIDAttribute()
	var strategies []schema.Strategy
	if value := n.Attr(attribute); attribute != "" && isStable(attribute, value) {
		strategies = append(strategies, schema.Strategy{Type: schema.DataAttr, Query: attribute, Value: &value})
	}
	for _, own := range ownCandidates(r.Page, n) {
		// Being the only one of a tag or a class is chance, unless the link counted on that before.
		if own.Type != schema.XPath && (!own.spare || link.Search.Type == own.Type) {
			strategies = append(strategies, own.Strategy)
		}
	}
	for _, name := range []string{"placeholder", "alt", "title"} {
		if value := n.Attr(name); isStable(name, value) {
			strategies = append(strategies, schema.Strategy{Type: schema.DataAttr, Query: name, Value: &value})
		}
	}
	for _, s := range strategies {
		exact := spell.StrategyWith(&s, attribute)
		if loose := spell.Loosened(exact); link.Pattern == nil || link.Pattern.Comparison != locator.Equals || link.Search.Type == schema.TestID {
			chains = append(chains, loose)
		}
		chains = append(chains, exact)
	}
	return chains
}

// plannedFor returns whole chains that reach an element through its frames, and through the row or region that tells it apart.
func (r Relinker) plannedFor(target *dom.Node) (chains []call.Chain) {
	best := newPlanner(newVersions([]*page.Page{r.Page}), predict.Browser).plan(target)
	if best == nil {
		return nil
	}
	root := cmp.Or(r.Root, r.Page.DOM().Top().Root)
	var way call.Chain
	for scope := best.scope; scope != nil && !scope.element.Contains(root) && scope.element != root.Tree.Host; scope = scope.scope {
		calls := spell.StrategyWith(&scope.tries[0], r.testIDAttribute())
		if scope.element.IsFrame() {
			calls = append(calls, call.Call{Name: "contentFrame"})
		}
		way = append(calls, way...)
	}
	for i := range best.tries {
		exact := slices.Concat(way, spell.StrategyWith(&best.tries[i], r.testIDAttribute()))
		chains = append(chains, spell.Loosened(exact), exact)
	}
	return chains
}

// replace tries each chain in the place of some links, and returns those that are sturdy and accepted.
func (r Relinker) replace(start, end int, chains []call.Chain) (found []Relinked) {
	links, attribute := r.Locator.Links, r.testIDAttribute()
	tried := map[string]bool{spell.Links(links).String(): true}
	for _, calls := range chains {
		s := &schema.Strategy{Type: schema.Playwright, Query: slices.Concat(spell.Links(links[:start]), calls, spell.Links(links[end:])).String()}
		if attribute != "" && attribute != "data-testid" && strings.Contains(s.Query, "getByTestId") {
			s.Attribute = &attribute
		}
		if tried[s.Query] || len(found) == mostRelinked || r.Page.Mask(calls.String()) != calls.String() {
			continue
		}
		tried[s.Query] = true
		if analysis := brittle.Analyze(compile.Playwright(calls, compile.Options{})); len(analysis.Flaws) > 0 {
			continue
		}
		l := compile.Strategy(s, nil)
		if answer := find.Run(r.Page, r.Root, l); answer.Err == nil && answer.Uncertain == "" && r.Accepts(answer.Elements) {
			found = append(found, Relinked{Locator: l, Start: start, End: end, Calls: calls})
		}
	}
	return found
}
