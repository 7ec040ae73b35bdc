package report

import (
	"bufio"
	"cmp"
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/rules"
)

// jsonVersion rises only when a field changes its meaning or goes; fields may be added at any time.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Summary  jsonSummary   `json:"summary"`
	Notes    []string      `json:"notes"`
	Failures []string      `json:"failures"`
}

type jsonSummary struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	Summary
}

type jsonFinding struct {
	Rule        string        `json:"rule"`
	Severity    string        `json:"severity"`
	Message     string        `json:"message"`
	File        string        `json:"file"`
	Range       *jsonRange    `json:"range"`
	Pointer     string        `json:"pointer"`
	Key         *string       `json:"key"`
	Page        *string       `json:"page"`
	Related     []jsonRelated `json:"related"`
	Help        *string       `json:"help"`
	Fix         *jsonFix      `json:"fix"`
	Fingerprint string        `json:"fingerprint"`
}

type jsonRange struct {
	Start jsonPosition `json:"start"`
	End   jsonPosition `json:"end"`
}

type jsonPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

type jsonRelated struct {
	File    string         `json:"file"`
	Range   *jsonRange     `json:"range"`
	Message string         `json:"message"`
	Element *rules.Element `json:"element,omitempty"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	File  string     `json:"file"`
	Range *jsonRange `json:"range"`
	Text  string     `json:"text"`
}

func writeJSON(w *bufio.Writer, r *Report, _ settings) error {
	out := jsonReport{
		Version:  jsonVersion,
		Findings: make([]jsonFinding, len(r.Findings)),
		Summary:  jsonSummary{r.Count(rules.Error), r.Count(rules.Warning), r.Count(rules.Note), r.Summary},
		Notes:    append([]string{}, r.Notes...),
		Failures: append([]string{}, r.Failures...),
	}
	if out.Summary.Unread == nil {
		out.Summary.Unread = []Unread{}
	}
	if out.Summary.Wins == nil {
		out.Summary.Wins = map[string]int{}
	}
	for i := range r.Findings {
		out.Findings[i] = toJSONFinding(&r.Findings[i])
	}
	return words.WriteJSON(w, out)
}

func toJSONFinding(f *rules.Finding) jsonFinding {
	out := jsonFinding{
		Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, File: filepath.ToSlash(f.File),
		Range: toJSONRange(f.Range), Pointer: f.Pointer, Key: orNull(f.Key), Page: orNull(f.Page),
		Related: make([]jsonRelated, len(f.Related)), Help: orNull(f.Help), Fingerprint: f.Fingerprint,
	}
	for i, related := range f.Related {
		out.Related[i] = jsonRelated{filepath.ToSlash(related.File), toJSONRange(related.Range), related.Message, related.Element}
	}
	if fix := f.Fix; fix != nil {
		out.Fix = &jsonFix{fix.Title, fix.Safety == rules.Safe, []jsonEdit{{filepath.ToSlash(cmp.Or(fix.File, f.File)), toJSONRange(fix.Range), fix.Text}}}
	}
	return out
}

func toJSONRange(r rules.Range) *jsonRange {
	if r.Start.Line == 0 {
		return nil
	}
	return &jsonRange{jsonPosition{r.Start.Line, r.Start.Column}, jsonPosition{r.End.Line, r.End.Column}}
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
