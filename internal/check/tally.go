package check

import (
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/report"
)

// Tally is what the check of a file covered.
type Tally struct {
	// Total counts the file's keys or steps, and OnPages those that were checked against a page.
	Total, OnPages int
	// Wins counts the keys by what found them.
	Wins map[string]int
	// Used has an identity for each page that could be used.
	Used []string
	// Notes say what bears on the findings, and Failures which pages could not be used.
	Notes    []string
	Failures []error

	// Inputs has the other files that were read, or were meant to be.
	Inputs []string

	// partial counts the keys that have a hole. unread says why the file was not checked, or is nil.
	partial int
	unread  *report.Unread
	// base names the commit that the application was compared with. Without one, whyNoBase says why.
	base, whyNoBase string
	// masks hide the credentials that the pages were opened with.
	masks []func(string) string
}

// used records how a page fared.
func (t *Tally) used(page config.Page, state evidence.PageState) {
	t.Inputs = append(t.Inputs, state.Linked...)
	if state.Err != nil {
		t.Failures = append(t.Failures, state.Err)
		return
	}
	name := identityOf(page)
	t.Used = append(t.Used, name)
	for _, note := range state.Notes {
		t.Notes = append(t.Notes, name+": "+note)
	}
}
