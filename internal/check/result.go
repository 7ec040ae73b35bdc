package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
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
	Changes []source.Change
	// Inputs has every file that the run read, or was meant to.
	Inputs []string
	// Mask hides the run's secrets in what a caller shows besides the report.
	Mask func(string) string
	// whole has the files of which every finding is known, so that a baseline can tell which are gone.
	whole []string
}

// Checked is a file that a run has checked.
type Checked struct {
	Path   string
	Config *config.Config
}

// fill gathers the outcomes of a run, which has taken every file of some folders.
func (r *Result) fill(outcomes []outcome, folders []string) {
	r.Summary.Wins = map[string]int{}
	var pages []string
	for _, out := range outcomes {
		for _, err := range out.Failures {
			r.Failures = append(r.Failures, words.Error(err))
		}
		r.Notes, r.Inputs, pages = append(r.Notes, out.Notes...), append(r.Inputs, out.Inputs...), append(pages, out.Used...)
		if out.unread != nil {
			r.Summary.Unread = append(r.Summary.Unread, *out.unread)
		}
		if out.path == "" {
			continue
		}
		r.Files = append(r.Files, Checked{out.path, out.config})
		if len(out.Failures) == 0 && !out.isPartial {
			// A constant's findings come from all the files that import it.
			r.whole = append(append(r.whole, out.path), slices.DeleteFunc(slices.Clone(out.imports), func(path string) bool {
				return !slices.ContainsFunc(folders, func(dir string) bool { return config.Within(dir, path) })
			})...)
		}
		r.Summary.Since, r.Summary.NotCompared = cmp.Or(r.Summary.Since, out.base), cmp.Or(r.Summary.NotCompared, out.whyNoBase)
		r.Summary.Keys += out.Total
		r.Summary.Partial += out.partial
		r.Summary.KeysWithoutPage += out.Total - out.OnPages
		for winner, n := range out.Wins {
			r.Summary.Wins[winner] += n
		}
	}
	var standsFor map[string]string
	r.Findings, standsFor = distinctFindings(outcomes)
	for _, f := range r.Findings {
		if f.Rule == "uncertain-match" {
			r.Summary.Uncertain++
		}
	}
	r.Notes, r.Failures, r.Inputs = distinct(r.Notes), distinct(r.Failures), distinct(r.Inputs)
	r.Coverage = joinCoverage(outcomes, standsFor)
	r.Summary.Files, r.Summary.Pages = len(r.Files), len(distinct(pages))
}

// maskRemarks masks what is no finding.
func (r *Result) maskRemarks(mask func(string) string) {
	r.Mask = mask
	for _, remarks := range [][]string{r.Notes, r.Failures} {
		for i := range remarks {
			remarks[i] = mask(remarks[i])
		}
	}
}

// distinctFindings drops the repeats: each file that imports a faulty constant reports it, and a run knows more of what its source shows.
// standsFor has the fingerprint of the run's finding for each that it replaces.
func distinctFindings(outcomes []outcome) (findings []rules.Finding, standsFor map[string]string) {
	// A fix may have moved the text within its line since the run was judged.
	onLine := func(f *rules.Finding) string { return fmt.Sprint(f.Rule, f.File, f.Range.Start.Line, f.Excerpt.Text) }
	inRun, standsFor := map[string]string{}, map[string]string{}
	for _, out := range outcomes {
		for i := 0; out.isOfRun && i < len(out.findings); i++ {
			inRun[onLine(&out.findings[i])] = out.findings[i].Fingerprint
		}
	}
	seen := map[string]bool{}
	for _, out := range outcomes {
		for _, f := range out.findings {
			place := fmt.Sprint(f.Rule, f.File, f.Range.Start.Offset, f.Fingerprint)
			if ofRun, isKnown := inRun[onLine(&f)]; isKnown && !out.isOfRun {
				standsFor[f.Fingerprint] = ofRun
			} else if !seen[place] {
				seen[place], findings = true, append(findings, f)
			}
		}
	}
	rules.Sort(findings)
	return findings, standsFor
}

func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
