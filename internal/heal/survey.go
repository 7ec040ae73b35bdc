package heal

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/run/traced"
)

// finding is what a subject matches on one page.
type finding struct {
	count int32
	// winner is the index of the strategy that found it.
	winner int32
	// isOwn is false for another element than the one that the run used.
	isOwn bool
}

// tally notes what the subjects match on the old pages that have a partner, and then what those that were there match on the new ones.
func tally(subjects []*subject, pairs []pair, now *version) {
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
		paired[i].survey(subjects, func(index int) bool { return subjects[index].mayBeOn(paired[i], reached) })
	})
	wasThere := make([]bool, len(subjects))
	for i := range subjects {
		wasThere[i] = slices.ContainsFunc(paired, func(s *state) bool { return s.finds[i].isOwn })
	}
	parallel.Each(parallel.Cores(), len(now.pages), func(_, i int) {
		now.pages[i].survey(subjects, func(index int) bool { return wasThere[index] })
	})
}

// sameView is the likeness from which two addresses count as one view, as when each test opens a document of its own.
const sameView = 0.9

// mayBeOn keeps a locator of the old run to the pages where it was used. If the new run has not reached those, their look-alikes will do.
func (s *subject) mayBeOn(old *state, reached map[string]bool) bool {
	switch {
	case s.passes:
		return false
	case s.route == "" || s.route == old.route:
		return true
	}
	return !reached[s.route] && s.usedOn != nil && likeness(s.usedOn.features, old.features) >= sameView
}

func (s *state) survey(subjects []*subject, isWanted func(index int) bool) {
	s.finds = make([]finding, len(subjects))
	p, err := s.open()
	if s.err = err; err != nil {
		return
	}
	resolvers := map[*check.File]*keyset.Resolver{}
	for i, subject := range subjects {
		switch {
		case !isWanted(i):
		case subject.locator != nil:
			if found := find.Run(p, nil, subject.locator).Elements; len(found) > 0 {
				s.finds[i] = finding{count: int32(len(found)), isOwn: subject.element == "" || subject.element == traced.Identity(p, found[0])}
			}
		default:
			if resolvers[subject.file] == nil {
				resolvers[subject.file] = subject.file.Keys.On(p)
			}
			if r := resolvers[subject.file].Key(subject.key, nil); r.Index >= 0 {
				s.finds[i] = finding{count: int32(r.Attempts[r.Index].Count), winner: int32(r.Index), isOwn: true}
			}
		}
	}
}

// holds reports whether a subject does on a new page what it did on an old one, as far as counting tells.
func (s *subject) holds(before, after finding) bool {
	return after.count > 0 && after.winner <= before.winner && (after.count == 1 || before.count > 1 || s.several)
}
