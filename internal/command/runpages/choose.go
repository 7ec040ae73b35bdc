package runpages

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/run/survey"
)

// candidate is a page of the run.
type candidate struct {
	page survey.PageRef
	stem string
	// needs are those that it meets, in the order of their ids, and fits the slots whose tenants it serves. wishes has both kinds.
	needs  []*need
	fits   []*slot
	wishes []*wish

	snapshot *stored
	notes    []string
	isChosen bool
}

// findCandidates tries each page on which a locator was used.
func (s *saver) findCandidates() error {
	for _, n := range s.needs {
		isSame := func(c *candidate) bool { return c.page.ViewShape == n.page.ViewShape && c.page.Route == n.page.Route }
		if !slices.ContainsFunc(s.candidates, isSame) {
			s.candidates = append(s.candidates, &candidate{page: n.page, stem: s.stemOf(n.page)})
		}
	}
	// In the order of their traces, so that each of those is read once.
	inOrder := slices.SortedFunc(slices.Values(s.candidates), func(a, b *candidate) int { return cmp.Compare(a.page.Name, b.page.Name) })
	failures := make([]error, len(inOrder))
	parallel.Each(parallel.Cores(), len(inOrder), func(_, i int) { failures[i] = s.try(inOrder[i]) })
	return errors.Join(failures...)
}

func (s *saver) try(c *candidate) error {
	p, err := c.page.Open()
	if err != nil {
		return err
	}
	if len(s.slots) > 0 {
		s.addWording(s.ofRun, p)
	}
	for _, n := range s.needs {
		if slices.Contains(n.stems, c.stem) && n.isMetOn(p) {
			c.needs, c.wishes = append(c.needs, n), append(c.wishes, &n.wish)
		}
	}
	for _, at := range s.slots {
		if len(at.tenants) > 0 && hasStem(at.name, c.stem) && !slices.ContainsFunc(at.tenants, func(w *wish) bool { return !w.isMetOn(p) }) {
			c.fits, c.wishes = append(c.fits, at), append(c.wishes, at.tenants...)
		}
	}
	return nil
}

// choose renews each page that the folder has with one that serves its locators, so that the same run gives the same files.
// For the needs that are left it is greedy: it takes the page that meets most, again and again.
func (s *saver) choose() error {
	for _, at := range s.slots {
		if err := s.renew(at); err != nil {
			return err
		}
	}
	for _, at := range s.slots {
		for _, n := range s.needs {
			staysForOthers := at.next == nil && at.isPinned && n.mayBeOn(at.name)
			s.isMet[n] = s.isMet[n] || staysForOthers && n.isMetOn(s.open(at.old))
		}
	}
	for {
		best := slices.MinFunc(s.candidates, s.byUnmetNeeds)
		if len(s.unmet(best)) == 0 {
			return nil
		}
		if err := s.freeze(best); err != nil {
			return fmt.Errorf("%s cannot be saved: %w", best.page.Name, err)
		}
		s.place(best, s.slotFor(best))
	}
}

// renew prefers a page that leaves the file as it is.
func (s *saver) renew(at *slot) error {
	fitting := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.isChosen || !slices.Contains(c.fits, at) })
	slices.SortStableFunc(fitting, func(a, b *candidate) int { return len(b.needs) - len(a.needs) })
	for _, c := range fitting {
		if err := s.freeze(c); err != nil {
			return fmt.Errorf("%s cannot be saved: %w", c.page.Name, err)
		}
		if s.isAsGood(at, c) {
			s.place(c, at)
			return nil
		}
	}
	// A run that has used none of a page's locators may only have passed by.
	isUsed := func(n *need) bool { return n.entry != nil && slices.Contains(n.entry.Pages, at.name) }
	if len(fitting) > 0 && slices.ContainsFunc(fitting[0].needs, isUsed) {
		s.place(fitting[0], at)
	}
	return nil
}

func (s *saver) place(c *candidate, at *slot) {
	c.isChosen, at.next, at.isKept = true, c, !s.Force && s.isAsGood(at, c)
	for _, n := range c.needs {
		s.isMet[n] = true
	}
}

func (s *saver) unmet(c *candidate) []*need {
	return slices.DeleteFunc(slices.Clone(c.needs), func(n *need) bool { return s.isMet[n] })
}

func (s *saver) byUnmetNeeds(a, b *candidate) int {
	first, second := s.unmet(a), s.unmet(b)
	return cmp.Or(len(second)-len(first), slices.CompareFunc(first, second, func(x, y *need) int { return cmp.Compare(x.id, y.id) }))
}

// slotFor takes a page of the route that has served the same end, and that no other locator needs. Otherwise the first page of
// a route is called after it, and the others add a hash of the first locator that only they meet.
func (s *saver) slotFor(c *candidate) *slot {
	unmet := s.unmet(c)
	nameWith := func(salt string) string {
		return fmt.Sprintf("%s-%.3x.html", c.stem, sha256.Sum256([]byte(unmet[0].id+salt)))
	}
	isAsGood := func(at *slot) bool { return s.isAsGood(at, c) }
	servedAlike := func(at *slot) bool {
		isMet := func(n *need) bool {
			return n.entry != nil && slices.Contains(n.entry.Pages, at.name) || n.isMetOn(s.open(at.old))
		}
		return at.old == nil || at.name == nameWith("") || slices.ContainsFunc(unmet, isMet)
	}
	isFreed := func(at *slot) bool { return s.Prune || len(at.tenants) > 0 }
	for _, suits := range []func(*slot) bool{isAsGood, servedAlike, isFreed} {
		for _, at := range s.slots {
			if at.next == nil && !at.isPinned && hasStem(at.name, c.stem) && suits(at) {
				return at
			}
		}
	}
	added := &slot{name: c.stem + ".html"}
	for salt := ""; slices.ContainsFunc(s.slots, func(at *slot) bool { return at.name == added.name }); salt += "." {
		added.name = nameWith(salt)
	}
	s.slots = append(s.slots, added)
	return added
}
