package diagnose

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

const (
	// maxRoots bounds the elements under which a near match is looked for.
	maxRoots = 50
	// linkLength is the most characters of a link that a message shows.
	linkLength = 80
)

// Break returns the index of the link from which a chain has no elements left, and the nodes that reach that link.
func Break(p *page.Page, root *dom.Node, l *locator.Locator) (index int, reached []*dom.Node) {
	for index = len(l.Links) - 1; index > 0; index-- {
		length := index
		entersFrame := l.Links[index-1].Kind == locator.EnterFrame
		if entersFrame {
			length--
		}
		reached = find.Run(p, root, l.Prefix(length)).Elements
		switch {
		case l.Links[index-1].Kind == locator.AnyFrame:
			return index, []*dom.Node{root}
		case len(reached) > 0 && entersFrame && reached[0].Frame != nil:
			return index, []*dom.Node{reached[0].Frame.Root}
		case len(reached) > 0 && !entersFrame:
			return index, reached
		}
	}
	return 0, []*dom.Node{root}
}

// inChain says which link failed, how many elements reached it, and what was nearest there.
func inChain(p *page.Page, root *dom.Node, l *locator.Locator) Clue {
	index, reached := Break(p, root, l)
	link := &l.Links[index]
	at := chainBreak{page: p, root: root, link: link, dialect: l.Dialect, reached: reached}
	outcome, clue := at.explain()
	reason := fmt.Sprintf("link %d of %d, %s, %s", index+1, len(l.Links), words.Shorten(spell.Link(link), linkLength), outcome)
	if clue.Reason != "" {
		reason += "; " + clue.Reason
	}
	if clue.Nearest == nil && reached[0].IsElement() {
		clue.Nearest = reached[0]
	}
	clue.Reason, clue.Strength = reason, max(clue.Strength, partOfChain)
	return clue
}

// chainBreak is the link at which a chain fails.
type chainBreak struct {
	page    *page.Page
	root    *dom.Node
	link    *locator.Link
	dialect locator.Dialect
	reached []*dom.Node
}

func (b chainBreak) explain() (outcome string, clue Clue) {
	those := "the 1 element that reaches it"
	if len(b.reached) > 1 {
		those = fmt.Sprintf("the %d elements that reach it", len(b.reached))
	}
	switch link := b.link; {
	case !b.reached[0].IsElement() || b.reached[0] == b.root:
		return "finds nothing", searchMiss(b.page, b.reached[0], link, b.dialect)
	case link.Kind == locator.Find:
		return "finds nothing under " + those, b.nearSearch()
	case link.Kind == locator.Under:
		return "finds nothing under " + those, b.innerMiss()
	case link.Kind == locator.Nth:
		clue = Clue{Nearest: b.reached[len(b.reached)-1]}
		if link.Index == len(b.reached) {
			clue.Help = fmt.Sprintf("an index counts from 0, so the last is %d", link.Index-1)
		}
		return "is past " + those, clue
	case link.Kind == locator.EnterFrame:
		return "cannot enter " + those, Clue{Reason: find.ErrFrameNotSaved.Error()}
	case link.Kind == locator.Foreign:
		return "leaves nothing of " + those, Clue{}
	}
	return "keeps none of " + those, b.nearFilter()
}

func (b chainBreak) strongest(under func(*dom.Node) Clue) (best Clue) {
	for _, n := range b.reached[:min(len(b.reached), maxRoots)] {
		best = stronger(best, under(n))
	}
	return best
}

func (b chainBreak) searchUnder(root *dom.Node) search {
	return search{page: b.page, root: root, Strategy: b.link.Search, link: b.link, dialect: b.dialect, budget: budget.ForNodes(b.page.DOM().NodeCount)}
}

func (b chainBreak) nearSearch() Clue {
	s := b.searchUnder(nil)
	clue := b.strongest(func(n *dom.Node) Clue {
		s.root = n
		return s.near()
	})
	if clue.Strength >= exactButOther {
		return clue
	}
	s.root = b.reached[0]
	elsewhere := s.elsewhere()
	if elsewhere.Nearest != nil && elsewhere.Cause == nil {
		// A like element in the right place is the better guess: rows repeat their buttons.
		elsewhere.Reason, elsewhere.Help, elsewhere.Strength = "it matches elsewhere on the page", "", near/2
		if slices.Contains(b.reached, elsewhere.Nearest) {
			elsewhere.Reason, elsewhere.Strength = "it matches that element itself, and a link searches below", exactElsewhere
		} else if s.root.Contains(elsewhere.Nearest) {
			elsewhere.Reason, elsewhere.Strength = "its selector starts at or above that element, and a link searches below", exactElsewhere
		}
	}
	return stronger(clue, elsewhere)
}

// innerMiss explains a link whose inner locator finds nothing from the elements that reach it.
func (b chainBreak) innerMiss() Clue {
	other, reached := b.link.Other, b.reached[:min(len(b.reached), maxRoots)]
	for _, n := range find.Run(b.page, reached[0].Tree.Document.Root, other).Elements {
		i := slices.IndexFunc(reached, func(outer *dom.Node) bool { return outer.Contains(n) })
		if i < 0 {
			continue
		}
		clue := Clue{Reason: "the inner locator is relative: it searches below that element, and this one ", Nearest: n, Strength: exactElsewhere}
		if reached[i] == n {
			clue.Reason, clue.Help = clue.Reason+"matches the element itself", "join the two locators with and()"
			return clue
		}
		clue.Reason, clue.Help = clue.Reason+"starts at or above it", "leave out of the inner locator what leads to that element"
		for start := 1; start < len(other.Links); start++ {
			rest := &locator.Locator{Dialect: other.Dialect, Links: other.Links[start:]}
			if rest.Links[0].Kind == locator.Find && slices.Contains(find.Run(b.page, reached[i], rest).Elements, n) {
				clue.Help = "make the inner locator page." + spell.Links(rest.Links).String()
				break
			}
		}
		return clue
	}
	return b.strongest(b.inner)
}

// inner explains the miss of the locator inside the link, from one element.
func (b chainBreak) inner(n *dom.Node) Clue {
	other := b.link.Other
	index, reached := Break(b.page, n, other)
	_, clue := chainBreak{page: b.page, link: &other.Links[index], dialect: b.dialect, reached: reached}.explain()
	return clue
}

func (b chainBreak) nearFilter() Clue {
	switch link := b.link; {
	case link.Negated && link.Kind == locator.Visible:
		return Clue{Reason: "each is visible"}
	case link.Negated:
		return Clue{Reason: "each has it"}
	case link.Kind == locator.HasText:
		return b.strongest(func(n *dom.Node) Clue { return b.searchUnder(n).nearText(link.Pattern.Text.Value) })
	case link.Kind == locator.Has:
		return b.innerMiss()
	case link.Kind == locator.Visible:
		hiding := WhyHidden(b.page, b.reached[0])
		return hiding.clue(Clue{Reason: "none is visible; the first is hidden by " + hiding.By, Nearest: b.reached[0]})
	}
	if len(find.Run(b.page, b.root, b.link.Other).Elements) > 0 {
		return Clue{Reason: "the other locator matches other elements"}
	}
	return Miss(b.page, b.root, b.link.Other)
}

// otherState finds the element that has the role and the name, but not the state or the description that is asked for.
func (s search) otherState() Clue {
	options := s.link.Role
	if options == nil || len(options.States) == 0 && options.Description == nil {
		return Clue{}
	}
	loose := *s.link
	loose.Role = &locator.RoleOptions{IncludeHidden: options.IncludeHidden}
	s.link = &loose
	found := s.run(s.root).Elements
	if len(found) == 0 {
		return Clue{}
	}
	facts, n := s.page.Aria(), found[0]
	clue := Clue{Nearest: n, Strength: exactButOther}
	clue.Reason = fmt.Sprintf("the nearest %s is described as %s", s.Query, words.Quote(facts.Description(n, options.IncludeHidden, s.budget)))
	for _, state := range options.States {
		if actual := facts.State(n, state.Name); actual == "" {
			clue.Reason = fmt.Sprintf("the nearest %s has no aria-%s", s.Query, state.Name)
		} else if actual != state.Value {
			clue.Reason = fmt.Sprintf("the nearest %s has %s: %s", s.Query, state.Name, actual)
		}
	}
	return clue
}
