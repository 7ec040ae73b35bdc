package brittle

import (
	"strings"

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
