package evidence

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/diagnose"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// maxDiagnoses bounds the misses explained on one page, since each takes a pass over it.
const maxDiagnoses = 500

// examine describes and explains the faults among the chosen outcomes, and fills Judged.
func (e *Evidence) examine(chosen map[*keyset.Key][]*Outcome) {
	onPage := make([][]*Outcome, len(e.openers))
	for _, k := range e.keys {
		for _, o := range chosen[k] {
			onPage[o.pageIndex] = append(onPage[o.pageIndex], o)
		}
	}
	for i, outcomes := range onPage {
		markTwins(outcomes)
		onPage[i] = slices.DeleteFunc(outcomes, func(o *Outcome) bool { return !e.hasFault(o) })
	}
	e.eachPage(func(i int) bool { return len(onPage[i]) > 0 }, func(i int, p *page.Page) {
		x := newExaminer(p)
		for _, o := range onPage[i] {
			x.examine(o)
		}
	})
	complete := e.Complete()
	for k, outcomes := range chosen {
		for _, o := range outcomes {
			earlier := e.Judged[k]
			switch {
			case e.Pages[o.pageIndex].Err != nil:
			// A key that does less than its best here may belong to a page that failed.
			case !o.Bound && !complete && o.Index != 0:
			case o.Bound || earlier == nil:
				e.Judged[k] = append(earlier, o)
			case o.Clue.Strength > earlier[0].Clue.Strength:
				earlier[0] = o
			}
		}
	}
}

// markTwins takes the outcomes of one page, in the order of their keys.
func markTwins(outcomes []*Outcome) {
	owners := map[reference]*keyset.Key{}
	for _, o := range outcomes {
		if o.Index < 0 || o.Attempts[o.Index].Count > 1 || o.Key.Miss == keyset.Absent {
			continue
		}
		o.Twin = owners[o.element()]
		if o.Twin == nil {
			owners[o.element()] = o.Key
		}
	}
}

func (e *Evidence) hasFault(o *Outcome) bool {
	if o.Index < 0 {
		return o.lacksFrame || !o.Blocked && (!o.Key.MayMiss() || !e.Present[o.Key])
	}
	return o.Index > 0 || o.Attempts[0].Count > 1 || o.HasDisagreement() ||
		o.Hidden || o.Twin != nil || o.Overlooked != nil || o.Doubt != nil || o.InBrowser != nil || o.Uncertain != "" || o.Key.Miss == keyset.Absent
}

// examiner looks into the faults on one page.
type examiner struct {
	page          *page.Page
	diagnosesLeft int
}

func newExaminer(p *page.Page) *examiner { return &examiner{page: p, diagnosesLeft: maxDiagnoses} }

func (x *examiner) examine(o *Outcome) {
	o.describe(x.page)
	switch {
	case o.Index < 0 && o.Doubt != nil:
		o.Clue = *o.Doubt
	case o.Index < 0 && o.InBrowser != nil:
		o.Clue = *o.InBrowser
	case o.Index != 0 && !o.Blocked:
		o.Clue = x.clue(o)
	}
}

// clue returns the strongest clue among the locators that missed.
func (x *examiner) clue(o *Outcome) Clue {
	root, err := keyset.Root(x.page, o.scope.in(x.page))
	if err != nil {
		return Clue{}
	}
	var strongest diagnose.Clue
	index := 0
	for i, l := range o.Key.Locators {
		if i == o.Index || x.diagnosesLeft == 0 {
			break
		}
		if a := o.Attempts[i]; a.Err != nil || a.Excused || len(l.Links) == 0 || !brittle.Analyze(l).Valid {
			continue
		}
		x.diagnosesLeft--
		if clue := diagnose.Miss(x.page, root, l); clue.Strength > strongest.Strength {
			strongest, index = clue, i
		}
	}
	return Clue{
		Index:    index,
		Reason:   strongest.Reason,
		Help:     strongest.Help,
		Nearest:  Describe(x.page, strongest.Nearest),
		Cause:    Describe(x.page, strongest.Cause),
		Strength: strongest.Strength,
		IsSlip:   strongest.IsSlip(),
	}
}

// describe fills in the outcome's elements.
func (o *Outcome) describe(p *page.Page) {
	if o.described {
		return
	}
	o.described = true
	for i := range o.Attempts {
		attempt := &o.Attempts[i]
		for _, match := range attempt.matches {
			attempt.Matches = append(attempt.Matches, describeOrBlank(p, match.in(p)))
		}
	}
	if o.lacksFrame {
		o.UnsavedFrame = Describe(p, o.scope.in(p))
	}
	if o.Doubt != nil {
		o.Doubt.Nearest = Describe(p, o.doubted.in(p))
	}
	if o.InBrowser != nil {
		o.InBrowser.Nearest = Describe(p, o.inBrowser.in(p))
	}
	if n := o.element().in(p); o.Hidden && n != nil {
		hiding := diagnose.WhyHidden(p, n)
		o.Hider, o.HiddenBy = Describe(p, hiding.Element), hiding.By
	}
}

func describeOrBlank(p *page.Page, n *dom.Node) Element {
	if n == nil {
		return Element{}
	}
	return *Describe(p, n)
}

// HasDisagreement reports whether some locator of the key lands on another element than the winner.
func (o *Outcome) HasDisagreement() bool {
	return slices.ContainsFunc(o.Attempts, func(a Attempt) bool { return a.Count > 0 && !a.Agrees && !a.Excused })
}
