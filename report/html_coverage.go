package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
)

// none is the position of what the report does not have.
const none = -1

type htmlFile struct {
	Name  string       `json:"name"`
	Pages []htmlColumn `json:"pages"`
	Keys  []htmlKey    `json:"keys"`
}

type htmlColumn struct {
	Name string `json:"name"`
	Page int    `json:"page"`
}

type htmlKey struct {
	Title      string   `json:"title"`
	Line       int      `json:"line,omitempty"`
	Strategies []string `json:"strategies"`
	Winner     string   `json:"winner,omitempty"`
	Accepted   []string `json:"accepted,omitempty"`
	Findings   [][2]int `json:"findings,omitempty"`
	Cells      [][6]int `json:"cells"`
}

type htmlPage struct {
	Name      string   `json:"name"`
	Failure   string   `json:"failure,omitempty"`
	Controls  int      `json:"controls"`
	Unreached [][4]int `json:"unreached"`
	Views     []int    `json:"views"`
}

type htmlView struct {
	Page    int    `json:"page"`
	Source  string `json:"source,omitempty"`
	LeftOut string `json:"leftOut,omitempty"`
}

// htmlPictures is read only when the first picture is shown. It has an entry for each view.
type htmlPictures struct {
	Views  []htmlPicture `json:"views"`
	Sheets [][]byte      `json:"sheets"`
}

type htmlPicture struct {
	Tree     []byte `json:"tree,omitempty"`
	Sheets   []int  `json:"sheets,omitempty"`
	Controls []int  `json:"controls,omitempty"`
	Reached  []int  `json:"reached,omitempty"`
}

func (d *htmlData) addCoverage(coverage *grid.Coverage) {
	d.Untried, d.pictures.Sheets = coverage.Untried, coverage.Sheets
	for _, visit := range coverage.Pages {
		d.addPage(visit)
	}
	for _, g := range coverage.Grids {
		file := htmlFile{Name: words.Printable(g.File), Pages: []htmlColumn{}, Keys: []htmlKey{}}
		for i, id := range g.Pages {
			// A file may know a page by a name of its own.
			file.Pages = append(file.Pages, htmlColumn{Name: words.Printable(g.Names[i]), Page: d.pageAt[id]})
		}
		for _, row := range g.Rows {
			key := d.keyOf(row)
			d.link(&key, row, coverage)
			file.Keys = append(file.Keys, key)
		}
		d.Files = append(d.Files, file)
	}
}

func (d *htmlData) addPage(visit grid.Visit) {
	page := htmlPage{Name: words.Printable(visit.Name), Failure: words.Printable(visit.Failure), Controls: visit.Controls, Unreached: [][4]int{}, Views: []int{}}
	d.pageAt[visit.ID] = len(d.Pages)
	for _, view := range visit.Views {
		if view.Tree == nil && view.LeftOut == "" {
			continue
		}
		d.viewAt[view.ID], page.Views = len(d.Views), append(page.Views, len(d.Views))
		d.Views = append(d.Views, htmlView{Page: len(d.Pages), Source: words.Printable(view.Source), LeftOut: words.Printable(view.LeftOut)})
		var picture htmlPicture
		if view.Tree != nil {
			picture = htmlPicture{Tree: view.Tree, Sheets: view.Sheets, Controls: view.Controls, Reached: view.Reached}
		}
		d.pictures.Views = append(d.pictures.Views, picture)
	}
	for _, c := range visit.Unreached {
		page.Unreached = append(page.Unreached, [4]int{d.intern(c.Title), d.intern(c.Markup), d.viewOf(c.Spot), c.Element})
	}
	d.Pages = append(d.Pages, page)
}

func (d *htmlData) viewOf(spot grid.Spot) int {
	if at, isShown := d.viewAt[spot.View]; isShown {
		return at
	}
	return none
}

// link ties a key to its findings, and each of those to its place on a page.
func (d *htmlData) link(key *htmlKey, row grid.Row, coverage *grid.Coverage) {
	for _, link := range row.Findings {
		fingerprint := cmp.Or(coverage.StandsFor[link.Fingerprint], link.Fingerprint)
		if rule, isAccepted := coverage.Accepted[fingerprint]; isAccepted && !slices.Contains(key.Accepted, rule) {
			key.Accepted = append(key.Accepted, rule)
		}
		at, isShown := d.findingAt[fingerprint]
		if !isShown {
			continue
		}
		key.Findings = append(key.Findings, [2]int{at, link.Page})
		// The elements that a finding names are on the page of its own check.
		if f, spot := &d.Findings[at], row.SpotOf(link); f.View == none && f.ID == link.Fingerprint && fingerprint == f.ID {
			f.View, f.Element = d.viewOf(spot), spot.Element
		}
	}
}

func (d *htmlData) keyOf(row grid.Row) htmlKey {
	key := htmlKey{Title: words.Printable(row.Title), Line: row.Line, Winner: words.Printable(row.Winner), Strategies: []string{}, Cells: [][6]int{}}
	for _, strategy := range row.Strategies {
		key.Strategies = append(key.Strategies, words.Printable(strategy))
	}
	for _, cell := range row.Cells {
		states := make([]string, len(cell.Attempts))
		for i, a := range cell.Attempts {
			states[i] = string(a.State)
			if a.Count > 1 {
				states[i] += fmt.Sprintf(" ×%d", a.Count)
			}
		}
		judged := 0
		if cell.Judged {
			judged = 1
		}
		key.Cells = append(key.Cells, [6]int{cell.Page, judged, d.intern(strings.Join(states, ",")), d.intern(cell.Markup), d.viewOf(cell.Spot), cell.Element})
	}
	return key
}
