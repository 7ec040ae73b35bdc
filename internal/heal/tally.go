package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
)

// count is what a subject matches on one page. It is small, since each subject has one for each page.
type count struct {
	matches int32
	// winner is the index of the strategy that found it.
	winner int32
}

func countOf(r *keyset.Result) count {
	if r.Index < 0 {
		return count{}
	}
	return count{matches: int32(r.Attempts[r.Index].Count), winner: int32(r.Index)}
}

// holdsAs reports whether a key does on a new page what it did on an old one, as far as counting tells.
func (before count) holdsAs(after count, k *keyset.Key) bool {
	if after.matches == 0 || after.winner > before.winner {
		return false
	}
	return after.matches == 1 || before.matches > 1 || k.AllowsMany(int(after.winner))
}

// tally counts what the subjects match on the old pages that have a partner, and then what those that were there match on the new ones.
func tally(subjects []*subject, pairs []pair, old, now *version) {
	var paired []*state
	for _, p := range pairs {
		if !slices.Contains(paired, p.old) {
			paired = append(paired, p.old)
		}
	}
	reached := map[string]bool{}
	for _, s := range now.pages {
		reached[s.route] = true
	}
	parallel.Each(parallel.Cores(), len(paired), func(_, i int) {
		paired[i].tally(subjects, true, func(index int) bool { return subjects[index].mayBeOn(paired[i], old, reached) })
	})
	wasThere := make([]bool, len(subjects))
	for i := range subjects {
		wasThere[i] = slices.ContainsFunc(paired, func(s *state) bool { return s.counts[i].matches > 0 })
	}
	parallel.Each(parallel.Cores(), len(now.pages), func(_, i int) {
		now.pages[i].tally(subjects, false, func(index int) bool { return wasThere[index] })
	})
}

// sameView is the likeness from which two addresses count as one view, as when each test opens a document of its own.
const sameView = 0.9

// mayBeOn keeps a locator of the old run to the pages where it was used. If the new run has not reached those, their look-alikes will do.
func (s *subject) mayBeOn(candidate *state, old *version, reached map[string]bool) bool {
	switch {
	case s.passes:
		return false
	case s.answer == nil || s.answer.Start.Route == candidate.route:
		return true
	}
	usedOn := old.byShape[s.answer.Start.Shape]
	return !reached[s.answer.Start.Route] && usedOn != nil && likeness(usedOn.features, candidate.features) >= sameView
}

// tally leaves out, on an old page, a match that is another element than the one that the run used.
func (s *state) tally(subjects []*subject, isOld bool, isWanted func(index int) bool) {
	s.counts = make([]count, len(subjects))
	p, err := s.open()
	if s.err = err; err != nil {
		return
	}
	resolvers := map[*keyset.Set]*keyset.Resolver{}
	for i, subject := range subjects {
		if !isWanted(i) {
			continue
		}
		if resolvers[subject.set] == nil {
			resolvers[subject.set] = subject.set.On(p)
		}
		r := resolvers[subject.set].Key(subject.key, nil)
		if !isOld || subject.answer == nil || subject.answer.Element == traced.Identity(p, r.Element) {
			s.counts[i] = countOf(r)
		}
	}
}
