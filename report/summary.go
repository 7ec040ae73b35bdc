package report

import (
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/rules"
)

// Report is the outcome of a check.
type Report struct {
	Findings []rules.Finding
	Summary  Summary
	// Notes say what bears on the findings, such as a style sheet that could not be read.
	Notes []string
	// Failures say what could not be checked.
	Failures []string
	// Rules are those that ran besides the built-in ones.
	Rules []*rules.Rule
	// Coverage shows each key on each page. Only the HTML format reads it, and only dgx-lint can make it.
	Coverage *grid.Coverage
}

// Summary counts what a check covered.
type Summary struct {
	Files int `json:"files"`
	Keys  int `json:"keys"`
	Pages int `json:"pages"`
	// KeysWithoutPage is the keys that were checked against no page.
	KeysWithoutPage int `json:"keysWithoutPage"`
	// Traces is the paths of traces that were given.
	Traces int `json:"-"`
	// Fixed is the findings that this run fixed, and Baselined those that the baseline holds.
	Fixed     int `json:"fixed"`
	Baselined int `json:"baselined"`
	// StaleBaseline is the entries of the baseline that no longer fire.
	StaleBaseline int `json:"staleBaseline"`
	// Wins counts the keys by the type of the strategy that found them.
	Wins map[string]int `json:"wins"`
	// Uncertain is the answers that only a browser could have given for sure.
	Uncertain int `json:"uncertain"`
	// Partial is the keys of which a part is known only when the code runs, or only to its framework.
	Partial int `json:"partial"`
	// Unread has the files that may hold locators and were not checked.
	Unread []Unread `json:"unread"`
	// Since names the commit that the application was compared with. Without one, NotCompared says why.
	Since       string `json:"since,omitempty"`
	NotCompared string `json:"notCompared,omitempty"`
}

// Unread is a file that was not checked, and why.
type Unread struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Style is what a format needs to know of the run.
type Style struct {
	// Color turns on terminal colours in the text format.
	Color bool
	// Version is the version of dgx-lint.
	Version string
	// Repository is the absolute path of the folder that CI formats name files from; "" leaves names as they are.
	Repository string
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity rules.Severity) int {
	n := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			n++
		}
	}
	return n
}
