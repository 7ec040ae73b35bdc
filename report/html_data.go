package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/rules"
)

// htmlData is what the report's script draws; html/data.d.ts describes it.
type htmlData struct {
	Findings []htmlFinding     `json:"findings"`
	Files    []htmlFile        `json:"files"`
	Pages    []htmlPageData    `json:"pages"`
	Untried  int               `json:"untried"`
	Wins     map[string]int    `json:"wins"`
	RuleURLs map[string]string `json:"ruleURLs"`
	// Texts has each text of the cells once, since a large grid repeats few of them.
	Texts []string `json:"texts"`

	textIndex map[string]int
}

type htmlFinding struct {
	ID       string        `json:"id"`
	Level    int           `json:"level"`
	Rule     string        `json:"rule"`
	File     string        `json:"file"`
	Place    string        `json:"place"`
	Key      string        `json:"key"`
	Page     string        `json:"page"`
	Strategy int           `json:"strategy"`
	Message  string        `json:"message"`
	Excerpt  [3]string     `json:"excerpt"`
	Related  []htmlRelated `json:"related,omitempty"`
	Help     string        `json:"help,omitempty"`
}

type htmlRelated struct {
	Place   string `json:"place"`
	Message string `json:"message"`
}

type htmlFile struct {
	Name  string       `json:"name"`
	Pages []htmlColumn `json:"pages"`
	Keys  []htmlKey    `json:"keys"`
}

type htmlColumn struct {
	Name    string `json:"name"`
	Failure string `json:"failure,omitempty"`
}

type htmlKey struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Strategies []string `json:"strategies"`
	Accepted   []string `json:"accepted,omitempty"`
	// Cells has for each its page, whether it is judged, and the positions of its states and its markup in Texts.
	Cells [][4]int `json:"cells"`
}

type htmlPageData struct {
	htmlColumn
	Controls int `json:"controls"`
	// Unreached has the title and the markup of each control, as positions in Texts.
	Unreached [][2]int `json:"unreached"`
}

func htmlDataOf(r *Report) *htmlData {
	d := &htmlData{
		Findings:  []htmlFinding{},
		Files:     []htmlFile{},
		Pages:     []htmlPageData{},
		Texts:     []string{},
		Wins:      r.Summary.Wins,
		RuleURLs:  map[string]string{},
		textIndex: map[string]int{},
	}
	for _, rule := range rules.All() {
		d.RuleURLs[rule.ID] = rule.URL()
	}
	for _, f := range oneForEachCause(r.Findings) {
		d.Findings = append(d.Findings, toHTMLFinding(&f))
	}
	if r.Coverage != nil {
		d.addCoverage(r.Coverage)
	}
	return d
}

func toHTMLFinding(f *rules.Finding) htmlFinding {
	plain := words.Printable
	out := htmlFinding{
		ID:       f.Fingerprint,
		Level:    int(f.Severity),
		Rule:     f.Rule,
		File:     plain(f.File),
		Place:    place(f.File, f.Range),
		Key:      plain(f.Key),
		Page:     plain(f.Page),
		Strategy: strategyAt(f.Pointer),
		Message:  plain(f.Message),
		Excerpt:  [3]string{plain(strings.TrimLeft(f.Excerpt.Before, " \t")), plain(f.Excerpt.Text), plain(f.Excerpt.After)},
		Help:     plain(f.Help),
	}
	for _, related := range f.Related {
		out.Related = append(out.Related, htmlRelated{Place: place(related.File, related.Range), Message: plain(related.Message)})
	}
	return out
}

// strategyAt returns the position of the strategy that a pointer such as /pay/tries/1/css leads into, or -1.
func strategyAt(pointer string) int {
	if steps := strings.Split(pointer, "/"); len(steps) > 3 && steps[2] == "tries" {
		if index, err := strconv.Atoi(steps[3]); err == nil {
			return index
		}
	}
	return -1
}

func (d *htmlData) addCoverage(coverage *grid.Coverage) {
	d.Untried = coverage.Untried
	columns := map[string]htmlColumn{}
	for _, visit := range coverage.Pages {
		columns[visit.ID] = htmlColumn{Name: words.Printable(visit.Name), Failure: words.Printable(visit.Failure)}
		page := htmlPageData{htmlColumn: columns[visit.ID], Controls: visit.Controls, Unreached: [][2]int{}}
		for _, control := range visit.Unreached {
			page.Unreached = append(page.Unreached, [2]int{d.intern(control.Title), d.intern(control.Markup)})
		}
		d.Pages = append(d.Pages, page)
	}
	accepted := map[grid.Accepted][]string{}
	for _, a := range coverage.Accepted {
		key := grid.Accepted{File: a.File, Key: a.Key}
		accepted[key] = append(accepted[key], a.Rule)
	}
	for _, g := range coverage.Grids {
		file := htmlFile{Name: words.Printable(g.File), Pages: []htmlColumn{}, Keys: []htmlKey{}}
		for i, id := range g.Pages {
			// A file may know a page by a name of its own.
			file.Pages = append(file.Pages, htmlColumn{Name: words.Printable(g.Names[i]), Failure: columns[id].Failure})
		}
		for _, row := range g.Rows {
			key := d.keyOf(row)
			key.Accepted = accepted[grid.Accepted{File: g.File, Key: row.Name}]
			file.Keys = append(file.Keys, key)
		}
		d.Files = append(d.Files, file)
	}
}

func (d *htmlData) keyOf(row grid.Row) htmlKey {
	key := htmlKey{Name: words.Printable(row.Name), Title: words.Printable(row.Title), Strategies: []string{}, Cells: [][4]int{}}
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
		key.Cells = append(key.Cells, [4]int{cell.Page, judged, d.intern(strings.Join(states, ",")), d.intern(cell.Markup)})
	}
	return key
}

func (d *htmlData) intern(text string) int {
	index, known := d.textIndex[text]
	if !known {
		index = len(d.Texts)
		d.textIndex[text] = index
		d.Texts = append(d.Texts, words.Printable(text))
	}
	return index
}
