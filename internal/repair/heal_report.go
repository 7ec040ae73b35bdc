package repair

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
)

const healVersion = 1

// Ambiguous is the status of a locator in code that still finds its element first, and no longer alone.
const Ambiguous Status = "ambiguous"

// HealReport is the output of the heal command.
type HealReport struct {
	Old, Now *page.Page
	Healings []*Healing
	// Written says that the sure repairs have been applied.
	Written bool

	// Where and Mask are set in the report of a whole project, in the place of Old and Now. Mask hides credentials.
	Where map[*Healing]*Whereabouts
	Mask  func(string) string
}

// Whereabouts says where in a project a key or a locator is written, and on which pages it was healed.
type Whereabouts struct {
	File string
	At   source.Position
	// OldPage and NowPage are nil if it needed no closer look.
	OldPage, NowPage *page.Page
	// IsCode is set for a locator in source code. Its repair puts Becomes in the place of Was.
	IsCode       bool
	Was, Becomes string
}

func (r HealReport) where(h *Healing) *Whereabouts {
	if r.Where == nil {
		return &Whereabouts{OldPage: r.Old, NowPage: r.Now}
	}
	return r.Where[h]
}

func (r HealReport) mask(text string) string {
	if r.Mask == nil {
		return text
	}
	return r.Mask(text)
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
		File        string            `json:"file,omitempty"`
		Line        int               `json:"line,omitempty"`
		Column      int               `json:"column,omitempty"`
		From        string            `json:"from,omitempty"`
		To          string            `json:"to,omitempty"`
		Replacement string            `json:"replacement,omitempty"`
	}
	results := make([]result, len(r.Healings))
	for i, h := range r.Healings {
		where := r.where(h)
		results[i] = result{
			Key: r.mask(h.Definition.Key), Status: h.Status, Old: pathOf(h.Old), Element: pathOf(h.Element), Found: pathOf(h.Found),
			Confidence: h.Confidence, Reasons: []string{}, Tries: append([]schema.Strategy{}, h.Tries...), LeavesScope: h.LeavesScope,
			Written: r.applied(h), File: filepath.ToSlash(where.File), Line: where.At.Line, Column: where.At.Column, Replacement: where.Becomes,
		}
		for _, reason := range h.Reasons {
			results[i].Reasons = append(results[i].Reasons, r.mask(reason))
		}
		if r.Where != nil && where.OldPage != nil {
			results[i].From, results[i].To = where.OldPage.Name(), where.NowPage.Name()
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
	line := func(label, text string) { fmt.Fprintf(out, "  %-6s %s\n", label, words.Inert(r.mask(text))) }
	element := func(label string, p *page.Page, n *dom.Node) {
		if n != nil {
			line(label, show(p, n))
		}
	}
	for _, h := range r.Healings {
		if h.Status == Intact || h.Status == Unknown {
			continue
		}
		where := r.where(h)
		fmt.Fprintf(out, "%s: %s\n", words.Inert(where.title(r.mask(h.Definition.Key))), r.headline(h))
		element("was:", where.OldPage, h.Old)
		element("now:", where.NowPage, h.Element)
		if h.Found != h.Element {
			element("finds:", where.NowPage, h.Found)
		}
		line("why:", strings.Join(h.Reasons, ", "))
		for _, change := range where.changes(h) {
			fmt.Fprintf(out, "  %s\n", words.Inert(r.mask(change)))
		}
		fmt.Fprint(out, "\n")
	}
	fmt.Fprintln(out, words.Inert(r.mask(r.summary())))
	return out.Flush()
}

// show names the page too where no line of a file does.
func show(p *page.Page, n *dom.Node) string {
	if p.IsTraced() {
		return p.Name() + ": " + p.Show(n)
	}
	return p.Show(n)
}

func (w *Whereabouts) title(key string) string {
	if !w.IsCode {
		key = words.Quote(key)
	}
	if w.File == "" {
		return key
	}
	return fmt.Sprintf("%s:%d:%d: %s", w.File, w.At.Line, w.At.Column, key)
}

func (w *Whereabouts) changes(h *Healing) []string {
	if w.IsCode && w.Becomes != "" {
		return []string{"- " + w.Was, "+ " + w.Becomes}
	}
	return changesOf(h)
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
	case Ambiguous:
		headline = "now finds other elements too"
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
	if len(unknown) > 0 && r.Where != nil {
		summary += fmt.Sprintf(", %d on no old page that is like a new one", len(unknown))
	} else if len(unknown) > 0 {
		summary += fmt.Sprintf("; not on %s: %s", r.Old.Name(), words.Some(unknown, 5))
	}
	return summary
}
