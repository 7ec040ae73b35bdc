package heal

import (
	"cmp"
	"math"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/schema"
)

// conclude makes the edits, keeps one verdict for each cause at a place, and sees that the repairs agree with each other.
func (report *Report) conclude(checker *check.Checker) {
	for _, r := range report.results {
		if r.IsRepair() {
			r.makeEdits(report.mask)
		}
	}
	// The locator that has the fewest links is the one that the others build on, and so knows its element best.
	slices.SortStableFunc(report.results, func(a, b *result) int {
		return cmp.Or(a.comparePlace(b), cmp.Compare(b.urgency(), a.urgency()), cmp.Compare(a.length(), b.length()))
	})
	all := report.results
	report.results = nil
	for _, r := range all {
		report.keep(r)
	}
	var last *result
	for _, r := range report.results {
		if r.Sure && r.IsRepair() && r.isCode() {
			r.checkAgainst(last, all)
			last = r
		}
	}
	report.readBack(checker)
}

// keep adds a result, unless one at its place has said the same or more. Two values of a helper's parameter are two causes.
func (report *Report) keep(r *result) {
	for _, known := range slices.Backward(report.results) {
		if known.comparePlace(r) != 0 {
			break
		}
		isOtherCause := r.isAffected() && r.edits == nil && r.length() == known.length() && r.key.Name != known.key.Name
		if !isOtherCause {
			if r.isAffected() {
				known.tests = append(known.tests, r.test)
			}
			return
		}
	}
	r.tests, report.results = []string{r.test}, append(report.results, r)
}

func (r *result) comparePlace(other *result) int {
	return cmp.Or(cmp.Compare(r.text.Name, other.text.Name), cmp.Compare(r.span.Start, other.span.Start))
}

// urgency orders the verdicts at one place: an objection says more than a repair, that more than a loss, and that more than none.
func (r *result) urgency() int {
	if r.Objection != "" {
		return math.MaxInt
	}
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

// checkAgainst leaves an edit of code for review if it overlaps the one before, or changes the text of a locator that must stay as it is.
func (r *result) checkAgainst(last *result, all []*result) {
	if last != nil && last.Sure && last.text == r.text && last.span.End > r.span.Start {
		r.review("another repair changes the same text")
		return
	}
	isReworded := r.isReworded()
	for _, other := range all {
		name := words.Shorten(other.key.Name, 80)
		switch {
		case other == r || !other.isCode():
		case other.Objection != "" && r.sharesTextWith(other):
			r.Sure, r.Objection = false, "for "+name+", "+other.Objection
			return
		case other.passes && r.sharesLinkWith(other), other.Status == Intact && isReworded && r.sharesTextWith(other):
			r.review(name + " is made of the same text, and still works")
			return
		}
	}
}

// isReworded reports whether the edit is of a literal that reaches the locator through a variable.
func (r *result) isReworded() bool {
	return r.edits != nil && r.origin(r.Change.Start).Edit(r.key.Locators[0], *r.Change) == nil
}

// sharesTextWith reports whether the edit changes a term of another locator.
func (r *result) sharesTextWith(other *result) bool {
	isEdited := func(piece call.Piece) bool {
		at := piece.Written
		return at.File != nil && at.File.Name == r.text.Name && at.Span.Start < r.span.End && r.span.Start < at.Span.End
	}
	for i := range other.key.Locators[0].Links {
		if origin := other.origin(i); origin != nil {
			if slices.ContainsFunc(origin.Links[i].Terms(), func(t locator.Term) bool { return slices.ContainsFunc(t.Text.Pieces, isEdited) }) {
				return true
			}
		}
	}
	return false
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
