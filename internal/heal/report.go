package heal

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Report is the verdict on each key and locator.
type Report struct {
	// Notes say what the pages lack, such as a style sheet.
	Notes []string

	results               []*result
	old                   *version
	isOfOneMap, isWritten bool
	// mask hides the credentials of the runs.
	mask func(string) string
}

// described is an element as a report shows it. The zero value is none.
type described struct {
	path  *string
	shown string
}

func describe(p *page.Page, n *dom.Node) described {
	switch {
	case n == nil:
		return described{}
	case p.IsTraced(): // No line of a file names the page.
		return described{path: new(n.Path()), shown: p.Name() + ": " + p.Show(n)}
	}
	return described{path: new(n.Path()), shown: p.Show(n)}
}

func (report *Report) applied(r *result) bool { return report.isWritten && r.Sure && r.IsRepair() }

func (r *result) isAffected() bool { return r.Status != Intact && r.Status != Unknown }

// NeedsAttention reports whether the change of page left something to do.
func (report *Report) NeedsAttention() bool {
	return slices.ContainsFunc(report.results, func(r *result) bool { return r.isAffected() && !report.applied(r) })
}

// replacement returns the new text of a locator in code, or "".
func (r *result) replacement() string {
	switch {
	case !r.isCode() || !r.IsRepair():
		return ""
	case r.edits == nil || r.isReworded():
		return r.Tries[0].Query
	}
	return r.edits[0].Text
}

// WriteText writes the keys that changed, with the evidence, and a summary.
func (report *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) {
		fmt.Fprintln(out, words.Inert(report.mask(fmt.Sprintf(format, args...))))
	}
	labelled := func(label, text string) {
		if text != "" {
			line("  %-6s %s", label, text)
		}
	}
	for _, group := range report.causes() {
		r := group[0]
		line("%s: %s", report.nameOf(r), report.headline(r))
		labelled("was:", r.old.shown)
		labelled("now:", r.element.shown)
		if r.found.shown != r.element.shown {
			labelled("finds:", r.found.shown)
		}
		labelled("why:", strings.Join(r.Reasons, ", "))
		if r.Objection != "" {
			labelled("but:", r.Objection+"; "+mayBeABug)
		}
		var tests []string
		for i, r := range group {
			if i > 0 {
				labelled("also:", report.nameOf(r))
			}
			for _, change := range r.diff() {
				line("  %s", change)
			}
			tests = append(tests, r.tests...)
		}
		tests = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(tests))), func(test string) bool { return test == "" })
		labelled("tests:", words.Some(tests, 5))
		line("")
	}
	line("%s", report.summary())
	return out.Flush()
}

func (report *Report) headline(r *result) string {
	var headline string
	switch r.Status {
	case Gone:
		if r.found.path != nil {
			return "its element is gone, and the key now finds another"
		}
		return "its element is gone"
	case Weakened:
		headline = "still finds its element, but a strategy no longer does"
	case Ambiguous:
		headline = "now finds other elements too"
	case Misdirected:
		headline = "finds the wrong element"
	default:
		headline = "finds nothing"
	}
	switch {
	case r.Tries == nil:
		return fmt.Sprintf("%s; repair it yourself (confidence %.2f)", headline, r.Confidence)
	case report.applied(r):
		return fmt.Sprintf("%s; repaired (confidence %.2f)", headline, r.Confidence)
	case r.Sure:
		return fmt.Sprintf("%s; can be repaired (confidence %.2f)", headline, r.Confidence)
	}
	return fmt.Sprintf("%s; review this repair (confidence %.2f)", headline, r.Confidence)
}

// diff shows a repair as the lines of a diff.
func (r *result) diff() (lines []string) {
	switch {
	case r.Tries == nil:
		return nil
	case r.isCode() && r.edits == nil:
		return []string{"- " + r.key.Name, "+ " + r.replacement()}
	case r.isCode():
		return []string{"- " + r.text.Text[r.span.Start:r.span.End], "+ " + r.edits[0].Text}
	}
	if r.LeavesScope {
		lines = append(lines, `- "scopeKey": `+words.Quote(*r.key.Definition.ScopeKey))
	}
	has := func(list []schema.Strategy, s schema.Strategy) bool {
		return slices.ContainsFunc(list, func(other schema.Strategy) bool { return repair.OneLine(other) == repair.OneLine(s) })
	}
	for _, s := range r.key.Definition.Tries {
		if !has(r.Tries, s) {
			lines = append(lines, "- "+repair.OneLine(s))
		}
	}
	for _, s := range r.Tries {
		if has(r.key.Definition.Tries, s) {
			lines = append(lines, "  "+repair.OneLine(s))
		} else {
			lines = append(lines, "+ "+repair.OneLine(s))
		}
	}
	return lines
}

func (report *Report) summary() string {
	var intact, sure, unsure, gone int
	var unknown []string
	for _, r := range report.results {
		switch {
		case r.Status == Intact:
			intact++
		case r.Status == Gone:
			gone++
		case r.Status == Unknown:
			unknown = append(unknown, r.key.Name)
		case r.Sure:
			sure++
		default:
			unsure++
		}
	}
	repaired := "to repair with --write"
	if report.isWritten {
		repaired = "repaired"
	}
	summary := fmt.Sprintf("%s: %d intact, %d %s, %d to review, %d gone", words.Count(len(report.results), "key"), intact, sure, repaired, unsure, gone)
	switch {
	case len(unknown) == 0:
		return summary
	case len(report.old.pages) == 1:
		return fmt.Sprintf("%s; not on %s: %s", summary, report.old.path, words.Some(unknown, 5))
	}
	return fmt.Sprintf("%s, %d on no old page that is like a new one", summary, len(unknown))
}

func (report *Report) nameOf(r *result) string {
	at, name := r.text.Position(r.span.Start), r.key.Name
	if !r.isCode() {
		name = words.Quote(name)
	}
	if report.isOfOneMap {
		return name
	}
	return fmt.Sprintf("%s:%d:%d: %s", r.text.Name, at.Line, at.Column, name)
}

// causes groups the locators in code that have lost the same terms, and have the same verdict.
func (report *Report) causes() (groups [][]*result) {
	indexes := map[string]int{}
	for i, r := range report.results {
		if !r.isAffected() {
			continue
		}
		cause := fmt.Sprint(r.Status, r.Sure, r.IsRepair(), r.Objection)
		for _, t := range lostTerms(&r.Verdict) {
			cause += "\x00" + t.Text.Value
		}
		if !r.isCode() {
			cause = strconv.Itoa(i)
		} else if !r.Sure || !strings.Contains(cause, "\x00") {
			cause += r.old.shown + strings.Join(r.Reasons, "")
		}
		if _, isKnown := indexes[cause]; !isKnown {
			indexes[cause], groups = len(groups), append(groups, nil)
		}
		groups[indexes[cause]] = append(groups[indexes[cause]], r)
	}
	return groups
}
