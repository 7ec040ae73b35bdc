package aria

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
)

// Phrase is the name or label that a query asks for.
type Phrase struct {
	Text string
	// Substring accepts a part of the name, and MatchCase only the same case.
	Substring, MatchCase bool
}

// comparer returns the test of a candidate, given as written and normalized.
// Playwright drops case one way for names and another for labels, so the caller brings dropCase.
func (p Phrase) comparer(dropCase func(string) string) func(candidate *spelling) bool {
	normal := jstext.Normalize(p.Text)
	switch {
	case p.Substring && p.MatchCase:
		return func(s *spelling) bool { return strings.Contains(s.normal, normal) }
	case p.Substring:
		caseless := dropCase(normal)
		return func(s *spelling) bool { return strings.Contains(s.caseless, caseless) }
	case p.MatchCase:
		return func(s *spelling) bool { return s.normal == normal }
	}
	folded := p.wholeKey()
	return func(s *spelling) bool { return s.folded == folded }
}

// wholeKey is the spelling.folded of every candidate that equals the phrase.
func (p Phrase) wholeKey() string {
	if p.MatchCase {
		return jstext.Fold(jstext.Normalize(p.Text))
	}
	return jstext.Fold(jstext.Collapse(p.Text))
}

// spelling is a name or label in the forms that phrases are compared with.
type spelling struct {
	normal, caseless string
	// written is set on labels alone.
	written string
	// folded keeps soft hyphens, since a whole name in any case is matched by a regular expression.
	folded string
}
