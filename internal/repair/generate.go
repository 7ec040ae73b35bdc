// Package repair proposes locators for an element: for a new map, for a brittle locator, and
// for one whose page has changed. It offers none that it has not run.
package repair

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/schema"
)

// FewestTries and mostTries bound the strategies that a key is given.
const FewestTries, mostTries = 2, 4

// Strategies returns up to four strategies of different types, the sturdiest first
// unless the runtime has an order, that hold for every target: one element, on each of its pages.
// None has a flaw that a rule reports, so there may be none at all.
func Strategies(targets []Target) []schema.Strategy {
	if len(targets) == 0 {
		return nil
	}
	c, first := choice{targets: targets}, targets[0]
	if first.Earlier.Element != nil {
		c.drift = driftBetween(first.Earlier, first.appearance())
	}
	if first.isAloneByChance() {
		c.takeIdentifiers()
		c.take(besideCandidates(first))
	}
	if len(c.taken) == 0 {
		c.takeOwn()
		c.fill()
	}
	return c.strategies()
}

// candidate is a strategy that has not been run yet.
type candidate struct {
	schema.Strategy
	// fact is what it holds on to. A second strategy on one attribute would fail with the first.
	fact string
	// spare marks one that is worth its risk only while there are too few.
	spare bool
	// score is set when it is taken.
	score float64
}

// choice is the strategies taken so far for one element.
type choice struct {
	targets []Target
	taken   []candidate
	drift   drift
	filling bool
	// allowFlaws lets a chain of positions through, for an element that nothing else tells apart.
	allowFlaws bool
}

// takeOwn takes what the element says of itself.
func (c *choice) takeOwn() {
	first := c.targets[0]
	c.take(ownCandidates(first.Page, first.Element))
	if c.drift.name != "" {
		c.take(sharedNameCandidates(first.appearance(), first.Earlier))
	}
	for _, other := range c.targets[1:] {
		c.take(sharedNameCandidates(first.appearance(), other.appearance()))
	}
}

// takeIdentifiers takes the test id and the id, which are meant for one element wherever it stands.
func (c *choice) takeIdentifiers() {
	n := c.targets[0].Element
	c.take(append(testCandidates(n), attributeCandidates(n, schema.ID)...))
}

// takeContent takes what tells a row or a card by its content.
func (c *choice) takeContent() { c.take(contentCandidates(c.targets[0].Page, c.targets[0].Element)) }

// fill turns to the element's surroundings while there are too few strategies.
func (c *choice) fill() {
	c.takeReworded()
	c.filling = true
	for _, more := range [...]func(Target) []candidate{containerCandidates, anchoredCandidates, besideCandidates, bareCandidates, echoCandidates} {
		if len(c.taken) < FewestTries {
			c.take(more(c.targets[0]))
		}
	}
}

// takeReworded adds a last resort behind other strategies. A spare XPath on the same words finds less, and gives way to it.
func (c *choice) takeReworded() {
	before := slices.Clone(c.taken)
	c.taken = slices.DeleteFunc(c.taken, func(old candidate) bool { return old.spare && old.Type == schema.XPath && old.fact == "text" })
	if len(c.taken) > 0 {
		c.take(rewordedCandidates(c.targets[0]))
	}
	if len(c.taken) < len(before) {
		c.taken = before
	}
}

// fillByPosition is the last resort.
func (c *choice) fillByPosition() {
	for _, allowFlaws := range [...]bool{false, true} {
		c.allowFlaws = allowFlaws
		if len(c.taken) == 0 {
			c.take(positionalCandidates(c.targets[0]))
		}
	}
}

func (c *choice) take(candidates []candidate) {
	for _, next := range candidates {
		enough := mostTries
		if next.spare || c.filling {
			enough = FewestTries
		}
		if len(c.taken) >= enough || c.repeats(next) || c.drift.touches(next) || c.revealsSecret(next) {
			continue
		}
		compiled := compile.Strategy(&next.Strategy, nil)
		analysis := brittle.Analyze(compiled)
		if !analysis.Valid || len(analysis.Flaws) > 0 && !c.allowFlaws {
			continue
		}
		if !slices.ContainsFunc(c.targets, func(t Target) bool { return !t.foundAloneWith(compiled) }) {
			next.score = analysis.Score
			c.taken = append(c.taken, next)
		}
	}
}

func (c *choice) repeats(next candidate) bool {
	return slices.ContainsFunc(c.taken, func(old candidate) bool {
		return old.Type == next.Type || old.fact != "" && old.fact == next.fact
	})
}

func (c *choice) revealsSecret(next candidate) bool {
	text := next.String()
	return c.targets[0].Page.Mask(text) != text
}

func (c *choice) strategies() []schema.Strategy {
	strategies := make([]schema.Strategy, len(c.taken))
	sturdiestFirst := func(a, b candidate) int {
		return cmp.Or(c.targets[0].Runtime.Compare(a.Type, b.Type), cmp.Compare(b.score, a.score))
	}
	for i, taken := range slices.SortedStableFunc(slices.Values(c.taken), sturdiestFirst) {
		strategies[i] = taken.Strategy
	}
	return strategies
}

// Sturdiness is the score that a strategy earns by its text.
func Sturdiness(s *schema.Strategy) float64 { return brittle.Analyze(compile.Strategy(s, nil)).Score }
