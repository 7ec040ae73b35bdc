package application

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// meant returns those of the lost facts that a term most likely means, or none if it may as well mean one that is left.
func (c *Change) meant(s *sought, context Context, lost, left []match) []match {
	scores := c.scores(context, slices.Concat(lost, left))
	scoreOf := func(m match) (best float64) {
		for _, f := range m.users {
			best = max(best, scores[f])
		}
		return best
	}
	slices.SortStableFunc(lost, func(a, b match) int { return cmp.Compare(scoreOf(b), scoreOf(a)) })
	best, fit := scoreOf(lost[0]), lost[0].fit
	lost = slices.DeleteFunc(lost, func(m match) bool { return scoreOf(m) < best/2 })
	if len(left) == 0 {
		return lost
	}
	if fit < whole || !s.IsLiteral() {
		return nil
	}
	isRival := func(m match) bool {
		isSameFile := slices.Contains(m.users, lost[0].users[0])
		switch {
		case m.fit == remote:
			return isSameFile && m.Kind != facts.Selected && s.IsProse() && m.bearsWords(s) && len(wordsOf(s.value)) == 1
		case m.fit == partial && len(wordsOf(words.SplitHumps(s.Text.Value, " "))) > 1:
			return isSameFile && s.IsProse() || scoreOf(m) > best
		}
		// Only the test's other locators can tell two alike apart, and not from a file that is gone.
		return isSameFile || best < leastScore || 2*scoreOf(m) > best || lost[0].hunk.after == nil
	}
	if slices.ContainsFunc(left, isRival) {
		return nil
	}
	return lost
}

// leastScore is about two near neighbours that only one of the files has.
const leastScore = 1.0

// scores tells how much of a test's context is in each file of some matches. What many of them have counts less.
func (c *Change) scores(context Context, matches []match) map[*file]float64 {
	scores := map[*file]float64{}
	for _, m := range matches {
		for _, f := range m.users {
			scores[f] = 0
		}
	}
	share := func(weight float64, has func(*file) bool) {
		var holders []*file
		for f := range scores {
			if !f.isCatalogue && has(f) {
				holders = append(holders, f)
			}
		}
		for _, f := range holders {
			scores[f] += weight / float64(len(holders))
		}
	}
	for _, neighbour := range context.Neighbours {
		if s := newSought(neighbour.Term); s != nil {
			share(neighbour.Weight, func(f *file) bool { return c.has(f, s) })
		}
	}
	const weightOfWord = 0.6
	for _, word := range context.Words {
		share(weightOfWord, func(f *file) bool { return strings.Contains(strings.ToLower(f.path), strings.TrimSuffix(word, "s")) })
	}
	return scores
}

// has reports whether a file has a term, or had it before the change.
func (c *Change) has(f *file, s *sought) bool {
	has, _ := c.holds.Get(f.path+"\x00"+s.id(), func() (bool, error) {
		isIt := func(fact *Fact) bool { return s.fit(fact) == whole }
		wasHere := func(fact *Fact) bool { return fact.hunk.after == f && isIt(fact) }
		return slices.ContainsFunc(f.facts(c.app.messages), isIt) || slices.ContainsFunc(c.removed, wasHere), nil
	})
	return has
}
