package locator

import (
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Change is a locator that could stand for another. It has Calls in the place of the old one's links from Start up to End.
// Without Calls, it is another of a map's strategies.
type Change struct {
	*Locator
	Start, End int
	Calls      call.Chain
}

// Notation is how a locator in test code is written anew. Playwright needs none, since its links can be spelled as calls again.
type Notation struct {
	Calls   call.Chain
	Compile func(call.Chain) *Locator
	Spell   Speller
}

// Speller returns what could stand for the last of some calls, so as to find an element by a strategy.
type Speller func(calls call.Chain, s *schema.Strategy, n *dom.Node) []call.Chain

// IsChain reports whether the locator is written as calls, of which one can change while the others stay.
func (l *Locator) IsChain() bool { return l.Notation != nil || l.Strategy.Type == schema.Playwright }
