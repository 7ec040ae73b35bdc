package application

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// meant returns those of the lost facts that a term most likely means, or none if it may as well mean one that is left.
func meant(s *sought, context Context, at *scene, lost, left []match) []match {
	scores := at.scores(context)
	scoreOf := func(m match) (best float64) {
		for _, f := range m.users {
			best = max(best, scores[at.numbers[f]])
		}
		return best
	}
	best := 0.0
	for _, m := range lost {
		best = max(best, scoreOf(m))
	}
	lost = slices.DeleteFunc(lost, func(m match) bool { return scoreOf(m) < best/2 })
	slices.SortStableFunc(lost, func(a, b match) int { return cmp.Compare(scoreOf(b), scoreOf(a)) })
	if len(left) == 0 {
		return lost
	}
	if lost[0].fit < whole || !s.IsLiteral() {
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
