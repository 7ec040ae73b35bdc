package repair

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

const healVersion = 1

// HealReport is the output of the heal command.
type HealReport struct {
	Old, Now *page.Page
	Healings []*Healing
	// Written says that the sure repairs have been applied.
	Written bool
}

func (r HealReport) applied(h *Healing) bool { return r.Written && h.Sure && h.IsRepair() }

// NeedsAttention reports whether the change of page left something to do.
func (r HealReport) NeedsAttention() bool {
	return slices.ContainsFunc(r.Healings, func(h *Healing) bool { return h.Status != Intact && h.Status != Unknown && !r.applied(h) })
}

// WriteJSON writes a result for every key.
func (r HealReport) WriteJSON(w io.Writer) error {
	type result struct {
		Key         string            `json:"key"`
		Status      Status            `json:"status"`
		Old         *string           `json:"old"`
		Element     *string           `json:"element"`
		Found       *string           `json:"found"`
		Confidence  float64           `json:"confidence"`
		Reasons     []string          `json:"reasons"`
		Tries       []schema.Strategy `json:"tries"`
		LeavesScope bool              `json:"leavesScope,omitempty"`
		Written     bool              `json:"written"`
	}
	results := make([]result, len(r.Healings))
	for i, h := range r.Healings {
		results[i] = result{
			h.Definition.Key, h.Status, pathOf(h.Old), pathOf(h.Element), pathOf(h.Found), h.Confidence,
			append([]string{}, h.Reasons...), append([]schema.Strategy{}, h.Tries...), h.LeavesScope, r.applied(h),
		}
	}
	return words.WriteJSON(w, struct {
		Version int      `json:"version"`
		Results []result `json:"results"`
	}{healVersion, results})
}

func pathOf(n *dom.Node) *string {
	if n == nil {
		return nil
	}
	return new(n.Path())
}

// WriteText writes the keys that changed, with the evidence, and a summary.
func (r HealReport) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(label, text string) { fmt.Fprintf(out, "  %-6s %s\n", label, words.Inert(text)) }
	element := func(label string, p *page.Page, n *dom.Node) {
		if n != nil {
			line(label, p.Show(n))
		}
	}
	for _, h := range r.Healings {
		if h.Status == Intact || h.Status == Unknown {
			continue
		}
		fmt.Fprintf(out, "%s: %s\n", words.Inert(words.Quote(h.Definition.Key)), r.headline(h))
		element("was:", r.Old, h.Old)
		element("now:", r.Now, h.Element)
		if h.Found != h.Element {
			element("finds:", r.Now, h.Found)
		}
		line("why:", strings.Join(h.Reasons, ", "))
		for _, change := range changesOf(h) {
			fmt.Fprintf(out, "  %s\n", words.Inert(change))
		}
		fmt.Fprint(out, "\n")
	}
	fmt.Fprintln(out, words.Inert(r.summary()))
	return out.Flush()
}

func (r HealReport) headline(h *Healing) string {
	var headline string
	switch h.Status {
	case Gone:
		if h.Found != nil {
			return "its element is gone, and the key now finds another"
		}
		return "its element is gone"
	case Weakened:
		headline = "still finds its element, but a strategy no longer does"
	case Misdirected:
		headline = "finds the wrong element"
	default:
		headline = "finds nothing"
	}
	switch {
	case h.Tries == nil:
		return fmt.Sprintf("%s; mend it yourself (confidence %.2f)", headline, h.Confidence)
	case r.applied(h):
		return fmt.Sprintf("%s; repaired (confidence %.2f)", headline, h.Confidence)
	case h.Sure:
		return fmt.Sprintf("%s; can be repaired (confidence %.2f)", headline, h.Confidence)
	}
	return fmt.Sprintf("%s; review this repair (confidence %.2f)", headline, h.Confidence)
}

// changesOf shows a repair as the lines of a diff.
func changesOf(h *Healing) (lines []string) {
	if h.Tries == nil {
		return nil
	}
	if h.LeavesScope {
		lines = append(lines, `- "scopeKey": `+words.Quote(*h.Definition.ScopeKey))
	}
	has := func(list []schema.Strategy, s schema.Strategy) bool {
		return slices.ContainsFunc(list, func(other schema.Strategy) bool { return spaced(other) == spaced(s) })
	}
	for _, s := range h.Definition.Tries {
		if !has(h.Tries, s) {
			lines = append(lines, "- "+spaced(s))
		}
	}
	for _, s := range h.Tries {
		if has(h.Definition.Tries, s) {
			lines = append(lines, "  "+spaced(s))
		} else {
			lines = append(lines, "+ "+spaced(s))
		}
	}
	return lines
}

func (r HealReport) summary() string {
	var intact, sure, unsure, gone int
	var unknown []string
	for _, h := range r.Healings {
		switch {
		case h.Status == Intact:
			intact++
		case h.Status == Gone:
			gone++
		case h.Status == Unknown:
			unknown = append(unknown, h.Definition.Key)
		case h.Sure:
			sure++
		default:
			unsure++
		}
	}
	repaired := "to repair with --write"
	if r.Written {
		repaired = "repaired"
	}
	summary := fmt.Sprintf("%s: %d intact, %d %s, %d to review, %d gone", words.Count(len(r.Healings), "key"), intact, sure, repaired, unsure, gone)
	if len(unknown) > 0 {
		summary += fmt.Sprintf("; not on %s: %s", r.Old.Name(), words.Some(unknown, 5))
	}
	return summary
}
