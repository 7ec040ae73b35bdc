package repair

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// A Playwright locator is written anew from its links, so that a map, a test and a trace get the same change.
// The other frameworks have a locator.Notation.

func (p Proposer) testIDAttribute() string {
	for link := range p.Old.Searches() {
		if link.Search.Type == schema.TestID && link.Search.Attribute != nil {
			return *link.Search.Attribute
		}
	}
	return p.Old.TestIDAttribute
}

// callsUpTo returns the calls of a notation up to the one that makes a link.
func (p Proposer) callsUpTo(index int) call.Chain {
	calls := p.Old.Notation.Calls
	return calls[:1+slices.IndexFunc(calls, func(c call.Call) bool { return c.At == p.Old.Links[index].At })]
}

func (p Proposer) callOf(index int) call.Call {
	if p.Old.Notation == nil {
		return spell.Links(p.Old.Links[index : index+1])[0]
	}
	calls := p.callsUpTo(index)
	return calls[len(calls)-1]
}

func (p Proposer) textOfOld() string {
	if p.Old.Notation == nil {
		return spell.Links(p.Old.Links).String()
	}
	return p.Old.Strategy.Query
}

// spell returns the calls that could stand for a link and find n by a strategy.
func (p Proposer) spell(index int, s *schema.Strategy, n *dom.Node) []call.Chain {
	if conditions := cssConditions(&p.Old.Links[index]); conditions != "" && spell.CSS(s) != "" {
		s = &schema.Strategy{Type: schema.CSS, Query: spell.CSS(s) + conditions}
	}
	if p.Old.Notation != nil {
		if old := p.callOf(index); len(old.Args) == 0 || old.At.File == nil {
			return nil
		}
		return p.Old.Notation.Spell(p.callsUpTo(index), s, n)
	}
	link := p.Old.Links[index]
	exact := withStates(spell.StrategyWith(s, p.testIDAttribute()), &link)
	if wasExact := link.Pattern != nil && link.Pattern.Comparison == locator.Equals; wasExact && link.Search.Type != schema.TestID {
		return []call.Chain{exact}
	}
	return []call.Chain{spell.Loosened(exact), exact}
}

// change puts calls in the place of some links. It also returns the locator of those calls alone.
func (p Proposer) change(start, end int, calls call.Chain) (change locator.Change, alone *locator.Locator) {
	links := p.Old.Links
	if notation := p.Old.Notation; notation != nil {
		// One call may make several links.
		for end < len(links) && links[end].At == links[start].At {
			end++
		}
		count := len(p.callsUpTo(start))
		whole := notation.Compile(slices.Concat(notation.Calls[:count-1], calls, notation.Calls[count:]))
		return locator.Change{Locator: whole, Start: start, End: end, Calls: calls}, notation.Compile(calls)
	}
	s := &schema.Strategy{Type: schema.Playwright, Query: slices.Concat(spell.Links(links[:start]), calls, spell.Links(links[end:])).String()}
	if attribute := p.testIDAttribute(); attribute != "" && attribute != "data-testid" && strings.Contains(s.Query, "getByTestId") {
		s.Attribute = &attribute
	}
	return locator.Change{Locator: compile.Strategy(s, nil), Start: start, End: end, Calls: calls}, compile.Playwright(calls, compile.Options{})
}
