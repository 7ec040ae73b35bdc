// Package grid is how each key fares on each page, for the HTML report and hovers.
package grid

// Grid is how the keys of one file fare on its pages.
type Grid struct {
	File  string
	Pages []string
	Rows  []Row
}

// Row is one key.
type Row struct {
	Key string
	// Strategies names each strategy, as in `role=button "Pay now"`.
	Strategies []string
	// Cells has an entry for each page.
	Cells []Cell
}

// Cell is one key on one page.
type Cell struct {
	// Judged is set on the pages that the key's findings come from.
	Judged bool
	// Markup is the key's element, shortened, or "".
	Markup string
	// Attempts has an entry for each strategy, and none if the page failed.
	Attempts []Attempt
}

// Attempt is one strategy on one page.
type Attempt struct {
	State State
	Count int
}

// State is how a strategy fares.
type State string

// The states of a strategy.
const (
	Wins    State = "wins"
	Agrees  State = "agrees"
	Differs State = "differs"
	Misses  State = "misses"
	Invalid State = "invalid"
	// Blocked is the state under a scope that missed.
	Blocked State = "blocked"
)
