package check

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Result is the outcome of a run.
type Result struct {
	report.Report
	// Files has each file that was checked.
	Files []Checked
	// Changes has the fixes that were not written.
	Changes []Change
	// Inputs has every file that the run read, or was meant to.
	Inputs []string
}

// Checked is a file that a run has checked.
type Checked struct {
	Path   string
	Config *config.Config
	// Whole is false if one of its pages failed or only a run's locators were judged, so that it may have more findings.
	Whole bool
}

func resultOf(outcomes []outcome) *Result {
	r := &Result{}
	r.Summary.Wins = map[string]int{}
	var pages []string
	for _, out := range outcomes {
		for _, err := range out.Failures {
			r.Failures = append(r.Failures, words.Error(err))
		}
		r.Notes = append(r.Notes, out.Notes...)
		r.Inputs = append(append(r.Inputs, out.path), out.Inputs...)
		if out.path == "" {
			continue
		}
		r.Files = append(r.Files, Checked{out.path, out.config, len(out.Failures) == 0 && !out.isPartial})
		r.Findings = append(r.Findings, out.findings...)
		pages = append(pages, out.Used...)
		r.Summary.Keys += out.Total
		r.Summary.KeysWithoutPage += out.Total - out.OnPages
		r.Summary.Fixed += out.fixed
		for winner, n := range out.Wins {
			r.Summary.Wins[winner] += n
		}
		if out.change != nil {
			r.Changes = append(r.Changes, *out.change)
		}
	}
	// Each file that imports a faulty constant reports it, and a trace repeats what its source shows.
	seen := map[string]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(f rules.Finding) bool {
		place := fmt.Sprint(f.Rule, f.File, f.Range.Start.Offset, f.Fingerprint)
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
	rules.Sort(r.Findings)
	r.Notes, r.Failures, r.Inputs = distinct(r.Notes), distinct(r.Failures), distinct(r.Inputs)
	r.countUncertain()
	r.Coverage = joinCoverage(outcomes)
	r.Summary.Files, r.Summary.Pages = len(r.Files), len(distinct(pages))
	return r
}

func (r *Result) countUncertain() {
	for i := range r.Findings {
		if r.Findings[i].Rule == "uncertain-match" {
			r.Summary.Uncertain++
		}
	}
}

func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
