// Package grid is how each key fares on each page, for the HTML report and hovers.
package grid

import (
	"bytes"
	"compress/gzip"
)

// Pack compresses data with gzip, which a browser can undo by itself.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // A buffer takes everything.
	_ = w.Close()
	return packed.Bytes()
}

// Coverage is what a run has seen of its keys and pages.
type Coverage struct {
	Grids []Grid
	Pages []Visit
	// Untried counts the locators that were looked for on no page, and so may reach any control.
	Untried int
	// Accepted has the rule of each finding that a baseline leaves out, by its fingerprint.
	Accepted map[string]string
	// StandsFor leads from the fingerprint of a finding that is left out as a repeat to that of the one in the report.
	StandsFor map[string]string
	// Sheets has the style sheets of all pictures, each compressed with gzip.
	Sheets [][]byte
}

// Grid is how the keys of one file fare on its pages.
type Grid struct {
	File string
	// Pages has the Visit.ID of each of the file's pages, and Names what the file calls them.
	Pages, Names []string
	Rows         []Row
}

// Row is one key.
type Row struct {
	Title string
	// Line is where code has it, since it may have the same locator many times. It is 0 in other files.
	Line int
	// Winner is the type of the strategy that found it, or "".
	Winner   string
	Findings []Link
	// Strategies names each strategy, as in `role=button "Pay now"`.
	Strategies []string
	// Cells has an entry for each page on which the key matches or is judged, in their order.
	Cells []Cell
}

// Link leads from a row to one of its findings. Page is a position in the grid's Pages, or -1 if it is about no page.
type Link struct {
	Fingerprint string
	Page        int
}

// SpotOf returns the key's element on the page of a finding, or for one about no page, on the first where the key is judged.
func (r Row) SpotOf(link Link) Spot {
	for _, cell := range r.Cells {
		if cell.Page == link.Page {
			return cell.Spot
		}
		if link.Page < 0 && cell.Judged && cell.Element != 0 {
			return cell.Spot
		}
	}
	return Spot{}
}

// Spot is an element of a view, by the View.ID and its dom.Node.Number. Either may be zero.
type Spot struct {
	View    string
	Element int
}

// Cell is one key on one page.
type Cell struct {
	Spot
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
	// Views has the states that it was seen in: one, unless it is the route of a run. It has none if the page failed.
	Views []*View
}

// View is one state of a page.
type View struct {
	// ID is unique in a run. Source names the moment of a trace, or is "".
	ID, Source string
	// Controls has the visible ones, and Reached those of them and the other elements that a locator reaches, in order.
	Controls, Reached []int
	// Tree is the JSON of a freeze.Picture, compressed with gzip, and Sheets the positions of its sheets in Coverage.Sheets.
	Tree   []byte
	Sheets []int
	// LeftOut says why there is no Tree. Both are empty if nothing in the report leads to the view.
	LeftOut string
}

// Control is an element that a person can act on.
type Control struct {
	Spot
	// Title has its role, its name and what it is in.
	Title, Markup string
}
