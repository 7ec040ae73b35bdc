package report

import (
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

// htmlData is what the report's script draws; html/data.d.ts describes it.
type htmlData struct {
	Findings []htmlFinding     `json:"findings"`
	Files    []htmlFile        `json:"files"`
	Pages    []htmlPage        `json:"pages"`
	Views    []htmlView        `json:"views"`
	Untried  int               `json:"untried"`
	Wins     map[string]int    `json:"wins"`
	RuleURLs map[string]string `json:"ruleURLs"`
	// Texts has each text of the cells once, since a large grid repeats few of them.
	Texts []string `json:"texts"`

	pictures htmlPictures
	// These give positions: in Texts, in Findings by fingerprint, and in Pages and Views by ID.
	textAt, findingAt, pageAt, viewAt map[string]int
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
	View     int           `json:"view"`
	Element  int           `json:"element"`
	// Members has one for each finding of its cause, itself too.
	Members []htmlMember `json:"members"`
}

type htmlMember struct {
	File  string `json:"file"`
	Rule  string `json:"rule"`
	Level int    `json:"level"`
}

type htmlRelated struct {
	Place   string `json:"place"`
	Message string `json:"message"`
	Element int    `json:"element,omitempty"`
}

func htmlDataOf(r *Report) *htmlData {
	d := &htmlData{
		Findings: []htmlFinding{}, Files: []htmlFile{}, Pages: []htmlPage{}, Views: []htmlView{}, Texts: []string{},
		Wins: r.Summary.Wins, RuleURLs: map[string]string{},
		textAt: map[string]int{}, findingAt: map[string]int{}, pageAt: map[string]int{}, viewAt: map[string]int{},
	}
	for _, rule := range rules.All() {
		d.RuleURLs[rule.ID] = rule.URL()
	}
	for _, f := range oneForEachCause(r.Findings) {
		d.Findings = append(d.Findings, toHTMLFinding(&f))
	}
	for i, group := range byCause(r.Findings) {
		for _, f := range group {
			d.findingAt[f.Fingerprint] = i
			d.Findings[i].Members = append(d.Findings[i].Members, htmlMember{File: words.Printable(f.File), Rule: f.Rule, Level: int(f.Severity)})
		}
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
		View:     none,
	}
	for _, related := range f.Related {
		out.Related = append(out.Related, htmlRelated{Place: place(related.File, related.Range), Message: plain(related.Message), Element: related.Number})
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

func (d *htmlData) intern(text string) int {
	index, known := d.textAt[text]
	if !known {
		index = len(d.Texts)
		d.textAt[text] = index
		d.Texts = append(d.Texts, words.Printable(text))
	}
	return index
}
