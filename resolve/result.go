package resolve

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// ErrScope is wrapped by the error of a key that had nowhere to search: its
// scope missed, is unknown, is in a loop, or is a frame that was not saved.
var ErrScope = errors.New("the scope did not resolve")

var errNoMatch = errors.New("no strategy matches")

const keptMatches = 20

// Result is the outcome for one key.
type Result struct {
	Key string
	// Scope is the element that the search started from; nil for the whole page or a missed scope.
	Scope *snapshots.Element
	// Element is the first match of the first strategy that has one; nil on a miss.
	Element *snapshots.Element
	// Index is the position of that strategy in Attempts; -1 on a miss.
	Index int
	// Attempts has an entry for every strategy, also those after the winner.
	Attempts []Attempt
	// Err says why Element is nil.
	Err      error
	Duration time.Duration
}

// Attempt is what one strategy matched.
type Attempt struct {
	Strategy *schema.Strategy
	Count    int
	// Matches has the first 20 of the Count elements.
	Matches []*snapshots.Element
	// Err is set if the strategy is invalid or exceeded its work budget.
	Err error
}

func (a *Attempt) record(page *snapshots.Page, found []*dom.Node, err error) {
	if a.Err = err; err == nil {
		a.Count, a.Matches = len(found), handles(page, found[:min(len(found), keptMatches)])
	}
}

// LogLine returns the line that the runtime logs for this outcome.
func (r *Result) LogLine() string {
	if r.Element == nil {
		tried := make([]string, len(r.Attempts))
		for i, attempt := range r.Attempts {
			tried[i] = attempt.Strategy.String()
		}
		return fmt.Sprintf("[DGX] Selector Miss: Failed to resolve key %q. Attempted strategies: [%s]", r.Key, strings.Join(tried, ", "))
	}
	winner := r.Attempts[r.Index].Strategy
	return fmt.Sprintf("[DGX] Resolved key %q using %s with params: %s", r.Key, winner.Type, parameters(winner))
}

// parameters is the strategy's JSON without the type that it starts with.
func parameters(s *schema.Strategy) string {
	whole, err := s.MarshalJSON()
	if err != nil {
		return "{}"
	}
	_, fields, _ := strings.Cut(string(whole), ",")
	return "{" + fields
}

// Find returns every element that one strategy matches from root; nil stands
// for the whole page, and a frame for its document.
func Find(page *snapshots.Page, root *snapshots.Element, strategy *schema.Strategy) ([]*snapshots.Element, error) {
	from, err := searchRoot(root)
	if err != nil {
		return nil, err
	}
	found, err := find.All(bridge.Page(page), from, strategy)
	if err != nil {
		return nil, err
	}
	return handles(page, found), nil
}

func searchRoot(scope *snapshots.Element) (*dom.Node, error) {
	if scope == nil {
		return nil, nil
	}
	return find.Inside(bridge.Node(scope))
}

func handles(page *snapshots.Page, nodes []*dom.Node) []*snapshots.Element {
	elements := make([]*snapshots.Element, len(nodes))
	for i, n := range nodes {
		elements[i] = bridge.Element(page, n)
	}
	return elements
}
