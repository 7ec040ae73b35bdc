package resolve

import (
	"time"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// ErrScope is wrapped by the error of a key that had nowhere to search: its
// scope missed, is unknown, is in a loop, or is a frame that was not saved.
var ErrScope = keyset.ErrScope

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
	// Uncertain says why a browser might answer otherwise, as when the answer depends on layout. It is "" for a sure one.
	Uncertain string
}

func exported(page *snapshots.Page, r *keyset.Result) *Result {
	result := &Result{
		Key:      r.Key.Name,
		Scope:    bridge.Element(page, r.Scope),
		Element:  bridge.Element(page, r.Element),
		Index:    r.Index,
		Attempts: make([]Attempt, len(r.Attempts)),
		Err:      r.Err,
		Duration: r.Duration,
	}
	for i, a := range r.Attempts {
		result.Attempts[i] = Attempt{
			Strategy:  r.Key.Locators[i].Strategy,
			Count:     a.Count,
			Matches:   handles(page, a.Matches),
			Err:       a.Err,
			Uncertain: a.Uncertain,
		}
	}
	return result
}

// LogLine returns the line that the runtime logs for this outcome.
func (r *Result) LogLine() string {
	tried := make([]*schema.Strategy, len(r.Attempts))
	for i, attempt := range r.Attempts {
		tried[i] = attempt.Strategy
	}
	return keyset.LogLine(r.Key, tried, r.Index)
}

// Find returns every element that one strategy matches from root; nil stands
// for the whole page, and a frame for its document.
func Find(page *snapshots.Page, root *snapshots.Element, strategy *schema.Strategy) ([]*snapshots.Element, error) {
	from, err := keyset.Root(bridge.Page(page), bridge.Node(root))
	if err != nil {
		return nil, err
	}
	found, err := find.All(bridge.Page(page), from, strategy)
	if err != nil {
		return nil, err
	}
	return handles(page, found), nil
}

func handles(page *snapshots.Page, nodes []*dom.Node) []*snapshots.Element {
	elements := make([]*snapshots.Element, len(nodes))
	for i, n := range nodes {
		elements[i] = bridge.Element(page, n)
	}
	return elements
}
