// Package grid is how each key fares on each page, for the HTML report and hovers.
package grid

// Coverage is what a run has seen of its keys and pages.
type Coverage struct {
	Grids []Grid
	Pages []Visit
	// Untried counts the locators that were looked for on no page, and so may reach any control.
	Untried int
	// Accepted has the findings that a baseline leaves out.
	Accepted []Accepted
}

// Grid is how the keys of one file fare on its pages.
type Grid struct {
	File string
	// Pages has the Visit.ID of each of the file's pages, and Names what the file calls them.
	Pages, Names []string
	Rows         []Row
}

// Row is one key. Name is what findings know it by, and Title what people do.
type Row struct {
	Name, Title string
	// Strategies names each strategy, as in `role=button "Pay now"`.
	Strategies []string
	// Cells has an entry for each page on which the key matches or is judged, in their order.
	Cells []Cell
}

// Cell is one key on one page.
type Cell struct {
	// Page is a position in the grid's Pages.
	Page int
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

// Visit is what was seen of one page.
type Visit struct {
	// ID is the same for one page in all files, whatever they name it.
	ID, Name string
	// Failure says why the page could not be used, or is "".
	Failure string
	// Controls counts those that a person can see, and Unreached has the ones that no locator finds.
	Controls  int
	Unreached []Control
}

// Control is an element that a person can act on. Number tells it from the others of its page.
type Control struct {
	Number int
	// Title has its role, its name and what it is in.
	Title, Markup string
}

// Accepted is a finding that a baseline holds.
type Accepted struct{ File, Key, Rule string }
