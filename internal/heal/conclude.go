package heal

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/repair"
)

// conclude keeps one verdict for each place, sees that the repairs agree with each other, and fills the report.
func (plan *Plan) conclude(mask func(string) string) {
	for _, m := range plan.repairs {
		m.checkWritable(mask)
	}
	// The locator that has the fewest links is the one that the others build on, and so knows its element best.
	slices.SortStableFunc(plan.repairs, func(a, b *mending) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column),
			cmp.Compare(b.urgency(), a.urgency()), cmp.Compare(a.length(), b.length()))
	})
	all := slices.Clone(plan.repairs)
	plan.repairs = slices.CompactFunc(plan.repairs, func(a, b *mending) bool { return a.File == b.File && a.At == b.At })
	var last *mending
	for _, m := range plan.repairs {
		if m.Sure && m.edit != nil {
			m.checkAgainst(last, all)
			last = m
		}
	}
	plan.Report.Where, plan.Report.Mask = map[*repair.Healing]*repair.Whereabouts{}, mask
	for _, m := range plan.repairs {
		plan.Report.Healings = append(plan.Report.Healings, m.Healing)
		plan.Report.Where[m.Healing] = m.Whereabouts
	}
}

// urgency orders the verdicts at one place: a repair says more than a loss, and that more than none.
func (m *mending) urgency() int {
	const (
		unknown = iota
		intact
		lost
		proposed
		repaired
	)
	switch {
	case m.Status == repair.Unknown:
		return unknown
	case m.Status == repair.Intact:
		return intact
	case !m.IsRepair():
		return lost
	case !m.Sure:
		return proposed
	}
	return repaired
}

func (m *mending) length() int {
	if m.locator == nil {
		return 0
	}
	return len(m.locator.Links)
}

func (m *mending) review(reason string) { m.Sure, m.Reasons = false, append(m.Reasons, reason) }

func (m *mending) checkWritable(mask func(string) string) {
	if !m.Sure || !m.IsRepair() {
		return
	}
	isOtherSelectorFile := m.locator == nil && (m.file.Document == nil || m.file.Document.Root.Get(m.key.Name).Get("tries") == nil)
	if isOtherSelectorFile {
		m.text, m.edit = m.file.Text, m.file.Sites[m.key.Index].Replace(0, &m.Tries[0])
		if m.edit == nil {
			m.review("the file cannot hold that strategy")
		}
	}
	for _, s := range m.Tries {
		if mask(s.String()) != s.String() {
			m.Tries, m.edit, m.Becomes = nil, nil, ""
			m.review("its locator would hold a secret")
			return
		}
	}
}

// checkAgainst leaves an edit for review if it overlaps the one before, or changes a link that the new run has used with success.
func (m *mending) checkAgainst(last *mending, all []*mending) {
	if last != nil && last.Sure && last.text == m.text && last.edit.Span.End > m.edit.Span.Start {
		m.review("another repair changes the same text")
		return
	}
	for _, other := range all {
		if m.locator != nil && other.passes && m.sharesLinkWith(other) {
			m.review(words.Shorten(other.key.Name, 80) + " is made of the same text, and still works")
			return
		}
	}
}
