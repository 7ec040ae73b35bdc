package heal

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/schema"
)

// conclude makes the edits, keeps one verdict for each place, and sees that the repairs agree with each other.
func (report *Report) conclude() {
	for _, r := range report.results {
		if r.IsRepair() {
			r.makeEdits(report.mask)
		}
	}
	// The locator that has the fewest links is the one that the others build on, and so knows its element best.
	slices.SortStableFunc(report.results, func(a, b *result) int {
		return cmp.Or(a.comparePlace(b), cmp.Compare(b.urgency(), a.urgency()), cmp.Compare(a.length(), b.length()))
	})
	passing := slices.DeleteFunc(slices.Clone(report.results), func(r *result) bool { return !r.passes })
	report.results = slices.CompactFunc(report.results, func(a, b *result) bool { return a.comparePlace(b) == 0 })
	var last *result
	for _, r := range report.results {
		if r.Sure && r.IsRepair() && r.isCode() {
			r.checkAgainst(last, passing)
			last = r
		}
	}
}

func (r *result) comparePlace(other *result) int {
	return cmp.Or(cmp.Compare(r.text.Name, other.text.Name), cmp.Compare(r.span.Start, other.span.Start))
}

// urgency orders the verdicts at one place: a repair says more than a loss, and that more than none.
func (r *result) urgency() int {
	return slices.Index([]bool{r.Status == Unknown, r.Status == Intact, !r.IsRepair(), !r.Sure, true}, true)
}

func (r *result) length() (links int) {
	for _, l := range r.key.Locators {
		links += len(l.Links)
	}
	return links
}

func (r *result) review(reason string) { r.Sure, r.Reasons = false, append(r.Reasons, reason) }

// makeEdits also moves a result of code to the place that changes, which may be in a page object.
func (r *result) makeEdits(mask func(string) string) {
	if slices.ContainsFunc(r.Tries, func(s schema.Strategy) bool { return mask(s.String()) != s.String() }) {
		r.Tries = nil
		r.review("its locator would hold a secret")
		return
	}
	if !r.isCode() {
		if r.edits = r.site.Renew(r.Tries, r.LeavesScope); r.edits == nil {
			r.review("the file cannot hold that strategy")
		}
		for i := range r.edits {
			r.edits[i].File = r.text
		}
	} else if edit := r.edit(*r.Change); edit != nil {
		r.edits, r.text, r.span = []source.Edit{*edit}, edit.File, edit.Span
	} else {
		r.review("the part that has to change is not written out in one place")
	}
}

// checkAgainst leaves an edit of code for review if it overlaps the one before, or changes a link that the new run has used with success.
func (r *result) checkAgainst(last *result, passing []*result) {
	if last != nil && last.Sure && last.text == r.text && last.span.End > r.span.Start {
		r.review("another repair changes the same text")
	} else if i := slices.IndexFunc(passing, r.sharesLinkWith); i >= 0 {
		r.review(words.Shorten(passing[i].key.Name, 80) + " is made of the same text, and still works")
	}
}

// sharesLinkWith reports whether the edit changes a link that another locator is made of.
func (r *result) sharesLinkWith(other *result) bool {
	for i, link := range other.key.Locators[0].Links {
		isSame := func(own locator.Link) bool { return spell.Link(&own) == spell.Link(&link) }
		if !slices.ContainsFunc(r.key.Locators[0].Links, isSame) {
			continue
		}
		if origin := other.origin(i); origin != nil && origin.File.Text == r.text && r.span.Contains(origin.Links[i].At.Span.Start) {
			return true
		}
	}
	return false
}
