package rules

import (
	"cmp"
	"slices"
)

// Severity says how much a finding matters. A greater one is worse.
type Severity int

// The severities. Off is the level of a rule that does not run.
const (
	Off Severity = iota
	// Note is advice.
	Note
	// Warning is what will break, or may pick the wrong element.
	Warning
	// Error is what is broken now.
	Error
)

var severityNames = [...]string{"off", "note", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity is the inverse of Severity.String.
func ParseSeverity(name string) (s Severity, ok bool) {
	i := slices.Index(severityNames[:], name)
	return Severity(max(i, 0)), i >= 0
}

// Finding is one fault at one place.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string
	File     string
	Range    Range
	// Owner is the file whose check made the finding, and whose configuration applies. File may be one that it imports.
	Owner string
	// Pointer is the JSON pointer of the value at fault.
	Pointer string
	// Key and Page are "" where the finding is about no key or no page.
	Key, Page string
	// Keys has the positions, among the keys of the Owner, of those that it is about. Locators in code may share a name or a part.
	Keys []int
	// Excerpt is the line on which Range starts.
	Excerpt Excerpt
	Related []Related
	Help    string
	Fix     *Fix
	// Cause is set if a change of the application has brought the finding about.
	Cause *Cause
	// ID tells the finding from the others of its file, and Fingerprint from all
	// others of its project. Both outlive reformatting and moved lines.
	ID, Fingerprint string
	// Traced is set if it is about a call of a trace.
	Traced bool
}

// Cause is a change of the application. The findings that it brings about have equal ones.
type Cause struct {
	// File and Range are the changed line. They are zero for a file that is deleted, and for a change that only a trace shows.
	File  string
	Range Range
	// Message says what has gone, as in: the button "Save" is gone since HEAD.
	Message string
}

// Position is a place in a file.
type Position struct {
	// Line and both columns start at 1. Column counts code points, and Column16 UTF-16 code units.
	Line, Column, Column16 int
	// Offset counts the bytes of the text as UTF-8, after any byte order mark. It is not set in snapshots.
	Offset int
}

// Range is the text from Start up to End. The zero Range is no place, as in a live page.
type Range struct{ Start, End Position }

// Excerpt is a line around a range, shortened if it is long.
type Excerpt struct{ Before, Text, After string }

// Related is another place that a finding is about.
type Related struct {
	File    string
	Range   Range
	Message string
	// Markup is the HTML of the element there, shortened.
	Markup string
	// Number tells the element from the others of the finding's page. It is 0 if there is no such element.
	Number int
	// Element is set for an element of a live page.
	Element *Element
}

// Safety says when a fix may be applied.
type Safety int

// The degrees of safety.
const (
	// Safe fixes cannot change which element a key finds.
	Safe Safety = iota
	// Unsafe fixes keep the element on the pages at hand, which show only some states of a page.
	Unsafe
	// Guess is a fix that a person must choose, as in an editor.
	Guess
)

// Fix ends a finding by one edit.
type Fix struct {
	// File is the one to edit, which is another than the finding's where a text stands in a file of constants.
	File   string
	Title  string
	Safety Safety
	Range  Range
	Text   string
}

// Sort orders findings by file, place, rule and page, so that a run's output never varies.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if c := cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Range.Start.Offset, b.Range.Start.Offset)); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Page, b.Page), cmp.Compare(a.Message, b.Message))
	})
}
