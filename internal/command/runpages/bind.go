package runpages

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
)

// bind gives each need a page, if possible one that its locator has. Locators that the run did not use keep theirs, unless it prunes.
// It returns the pages that the run needs, and a note for each locator that redaction has cost its page.
func (s *saver) bind() (isNeeded map[string]bool, notes []string) {
	met := s.needsByPage()
	holdsOn := func(n *need, name string) bool { return met[name][n] }
	for _, e := range s.entries() {
		e.Pages = slices.DeleteFunc(e.Pages, func(name string) bool {
			uses := s.usesOn(e, name)
			return (s.Prune || len(uses) > 0) && !slices.ContainsFunc(uses, func(n *need) bool { return holdsOn(n, name) })
		})
	}
	isNeeded = map[string]bool{}
	for _, n := range s.needs {
		var names []string
		if n.entry != nil {
			names = slices.Clone(n.entry.Pages)
		}
		for _, at := range s.slots {
			names = append(names, at.name)
		}
		i := slices.IndexFunc(names, func(name string) bool { return holdsOn(n, name) })
		if i < 0 {
			notes = append(notes, n.title()+" is not bound, since it leans on what a snapshot leaves out")
			continue
		}
		if isNeeded[names[i]] = true; n.entry != nil {
			n.entry.Pages = slices.Compact(slices.Sorted(slices.Values(append(n.entry.Pages, names[i]))))
		}
	}
	return isNeeded, slices.Compact(notes)
}

// needsByPage returns the needs that each page will meet, by its name. It opens each page once.
func (s *saver) needsByPage() map[string]map[*need]bool {
	met := map[string]map[*need]bool{}
	for _, at := range s.slots {
		met[at.name] = map[*need]bool{}
	}
	parallel.Each(parallel.Cores(), len(s.slots), func(_, i int) {
		at := s.slots[i]
		if at.next == nil && !at.isPinned {
			return
		}
		p := s.open(at.future())
		for _, n := range s.needs {
			if n.mayBeOn(at.name) && n.isMetOn(p) {
				met[at.name][n] = true
			}
		}
	})
	return met
}
