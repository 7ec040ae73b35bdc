package brittle

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
)

func (a *Analysis) selector(selector *css.Selector, written call.Text) {
	a.Score = 1
	for _, entry := range selector.List {
		chain := make([]link, len(entry.Compounds))
		for i := range entry.Compounds {
			chain[i] = compoundLink(&entry.Compounds[i])
		}
		a.Score = min(a.Score, score(chain))
		a.positional(chain, written.Slice(entry.Start, entry.End))
	}
}

func compoundLink(c *css.Compound) link {
	l := link{child: c.Combinator == css.Child}
	for _, s := range c.Simples {
		switch {
		case s.Kind == css.Type:
			l.tag = s.Name
		case s.Kind == css.ID:
			l.hold = max(l.hold, scoreID)
		case s.Kind == css.Attribute:
			l.hold = max(l.hold, attributeScore(s.Name))
		case s.Kind == css.Class, s.Name == "has", s.Name == "is", s.Name == "where", s.Name == "scope":
			l.hold = max(l.hold, scoreClass)
		case s.Extra != nil && s.Extra.Strings != nil:
			l.hold = max(l.hold, scoreText)
		case strings.HasPrefix(s.Name, "nth-") && s.A == 0:
			l.position = s.B
		}
	}
	return l
}

// countsWrappers reports whether a position after some links counts the bare wrappers of a whole page,
// as in locator('div').filter({ hasText }).nth(3).
func countsWrappers(before []locator.Link) bool {
	if len(before) == 0 || before[0].CSS == nil || before[0].Query.HasHole() {
		return false
	}
	isOtherThanText := func(l locator.Link) bool { return l.Kind != locator.HasText }
	compounds := before[0].CSS.List[0].Compounds
	return len(compounds) == 1 && compoundLink(&compounds[0]).isAnonymous() && !slices.ContainsFunc(before[1:], isOtherThanText)
}
