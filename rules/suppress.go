package rules

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dgx-lint/dgx-lint/internal/keys/site"
)

// suppress drops the faults that a tag or comment ignores, and reports those that drop none.
func (p *pass) suppress() {
	if len(p.File.Suppressions) == 0 {
		return
	}
	index := indexSuppressions(p.File.Suppressions)
	used := map[*site.Suppression]bool{}
	p.faults = slices.DeleteFunc(p.faults, func(f *fault) bool {
		// Nothing can read a file with a syntax error, whatever its tags say.
		if f.rule == syntax {
			return false
		}
		s := index.covering(f.rule.ID, p.offsetOf(f))
		if s == nil && f.at.File == nil {
			s = index.covering(f.rule.ID, f.at.Span.Start)
		}
		used[s] = true
		return s != nil
	})
	if !p.canRun(unusedIgnore) {
		return
	}
	p.rule = unusedIgnore
	for i := range p.File.Suppressions {
		s := &p.File.Suppressions[i]
		if !used[s] && index.covering(unusedIgnore.ID, s.At.Span.Start) == nil {
			p.reportUnused(s)
		}
	}
}

// offsetOf returns where in this file a fault is suppressed, also if it lies in a constant that is written elsewhere.
func (p *pass) offsetOf(f *fault) int {
	if f.owner != nil && (p.File.Kind == site.Code || f.at.File != nil) {
		return f.owner.site.Whole(site.OfKey).Span.Start
	}
	return f.at.Span.Start
}

// suppressionIndex has each rule's suppressions in the order in which their stretches start.
type suppressionIndex map[string][]indexedSuppression

type indexedSuppression struct {
	*site.Suppression
	// reach is the farthest end of this stretch and those before it.
	reach int
}

func indexSuppressions(all []site.Suppression) suppressionIndex {
	index := suppressionIndex{}
	for i := range all {
		index[all[i].Rule] = append(index[all[i].Rule], indexedSuppression{Suppression: &all[i]})
	}
	for _, list := range index {
		// Of two tags on one stretch the first comes last, so that it is the one that counts.
		slices.SortFunc(list, func(a, b indexedSuppression) int {
			return cmp.Or(cmp.Compare(a.Covers.Start, b.Covers.Start), cmp.Compare(b.At.Span.Start, a.At.Span.Start))
		})
		reach := 0
		for i := range list {
			reach = max(reach, list[i].Covers.End)
			list[i].reach = reach
		}
	}
	return index
}

// covering returns the innermost suppression of a rule at an offset, or nil.
func (index suppressionIndex) covering(rule string, offset int) *site.Suppression {
	list := index[rule]
	after := sort.Search(len(list), func(i int) bool { return list[i].Covers.Start > offset })
	for i := after - 1; i >= 0 && list[i].reach > offset; i-- {
		if list[i].Covers.End > offset {
			return list[i].Suppression
		}
	}
	return nil
}
