// Package budget bounds the work of one query. It counts steps, not time, so
// that a query ends the same way on every machine.
package budget

import "errors"

// ErrExceeded is the error of a query that ran out of steps.
var ErrExceeded = errors.New("the query exceeded its work budget")

// A step is about one visit to a node. Any page allows the base, some tenths
// of a second; a larger page allows more, so that linear queries always end.
const (
	baseSteps    = 20_000_000
	stepsPerNode = 200
)

// Budget is the steps that one query has left. It serves one goroutine.
// A nil Budget has no limit.
type Budget struct{ left int64 }

// ForNodes returns the budget of a query on a page of that many nodes.
func ForNodes(nodes int) *Budget { return ForQueries(1, nodes) }

// ForQueries returns the budget of several queries together.
func ForQueries(queries, nodes int) *Budget {
	return Of(int64(queries) * (baseSteps + stepsPerNode*int64(nodes)))
}

// Of returns a budget of the given steps.
func Of(steps int64) *Budget { return &Budget{left: steps} }

// Spend takes steps from the budget and reports whether work may go on.
func (b *Budget) Spend(steps int) bool {
	if b == nil {
		return true
	}
	b.left -= int64(steps)
	return b.left >= 0
}

// Err returns ErrExceeded once the budget is overspent.
func (b *Budget) Err() error {
	if b != nil && b.left < 0 {
		return ErrExceeded
	}
	return nil
}
