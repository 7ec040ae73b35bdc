package report

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed" // for the page's template, style and script
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/rules"
)

var (
	//go:embed html/report.html
	htmlTemplate string
	//go:embed html/report.css
	htmlStyle string
	//go:embed html/report.js
	htmlScript string
)

type htmlPage struct {
	*Report
	Sentence, Version string
	// Policy lets nothing load or run but the page's own style and script.
	Policy string
	Style  template.CSS
	Script template.JS
	Shares []share
	Rules  []string
	Tables []htmlTable
	// Elements has the key's elements for each finding that shows none itself, by its index.
	Elements map[int][]htmlElement
}

type htmlElement struct{ Page, Markup string }

// share is the keys that one type of strategy found.
type share struct {
	Type          string
	Keys, Percent int
}

type htmlTable struct {
	grid.Grid
	Keys []htmlKey
}

type htmlKey struct {
	grid.Row
	// Worst is the highest severity among the key's findings, and First the index of the first of them.
	Worst rules.Severity
	First int
	Rules []string
}

func writeHTML(w *bufio.Writer, r *Report, o settings) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"place": place, "plain": words.Printable, "ruleURL": func(id string) string { return rules.Lookup(id).URL() },
		"next":     func(i int) int { return i + 1 },
		"trimLeft": func(s string) string { return strings.TrimLeft(s, " \t") },
	}).Parse(htmlTemplate)
	if err != nil {
		return err
	}
	var ids []string
	for i := range r.Findings {
		ids = append(ids, r.Findings[i].Rule)
	}
	slices.Sort(ids)
	data := htmlPage{
		Report: r, Sentence: sentence(r), Version: o.Version, Style: template.CSS(htmlStyle), Script: template.JS(htmlScript),
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", policyHash(htmlStyle), policyHash(htmlScript)),
		Shares: shares(r.Summary.Wins), Rules: slices.Compact(ids), Elements: map[int][]htmlElement{},
	}
	data.addTables()
	var markup bytes.Buffer
	if err := page.Execute(&markup, data); err != nil {
		return err
	}
	return words.WriteMarkup(w, &markup)
}

// policyHash hashes text as a browser has it, which is with LF even after a checkout with CRLF.
func policyHash(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func shares(wins map[string]int) []share {
	total := 0
	for _, n := range wins {
		total += n
	}
	var list []share
	for winner, n := range wins {
		list = append(list, share{winner, n, (200*n + total) / max(2*total, 1)})
	}
	slices.SortFunc(list, func(a, b share) int { return cmp.Or(b.Keys-a.Keys, cmp.Compare(a.Type, b.Type)) })
	return list
}

func (p *htmlPage) addTables() {
	findingsOf := map[[2]string][]int{}
	for i := range p.Findings {
		key := [2]string{p.Findings[i].File, p.Findings[i].Key}
		findingsOf[key] = append(findingsOf[key], i)
	}
	for _, grid := range p.Grids {
		table := htmlTable{Grid: grid}
		for _, row := range grid.Rows {
			key := htmlKey{Row: row}
			for _, at := range slices.Backward(findingsOf[[2]string{grid.File, row.Key}]) {
				f := &p.Findings[at]
				key.Worst, key.First, key.Rules = max(key.Worst, f.Severity), at, append(key.Rules, f.Rule)
				if !slices.ContainsFunc(f.Related, func(r rules.Related) bool { return r.Markup != "" }) {
					p.Elements[at] = elementsOf(grid, row, f.Page)
				}
			}
			table.Keys = append(table.Keys, key)
		}
		p.Tables = append(p.Tables, table)
	}
}

// elementsOf returns a key's element on a page, or for "", on the first few where it is judged.
func elementsOf(grid grid.Grid, row grid.Row, page string) (elements []htmlElement) {
	for i, cell := range row.Cells {
		if cell.Judged && cell.Markup != "" && len(elements) < 3 && (page == "" || page == grid.Pages[i]) {
			elements = append(elements, htmlElement{grid.Pages[i], cell.Markup})
		}
	}
	return elements
}
