package runpages

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// bind gives each need a page, if possible one that its locator has. Locators that the run did not use keep theirs, unless it prunes.
// It returns the pages that the run needs, and a note for each locator that redaction has cost its page.
func (s *saver) bind() (isNeeded map[string]bool, notes []string) {
	pages := map[string]*page.Page{}
	for _, at := range s.slots {
		if at.next != nil || at.isPinned {
			pages[at.name] = at.page()
		}
	}
	holdsOn := func(n *need, name string) bool {
		return pages[name] != nil && n.mayBeOn(name) && n.isMetOn(pages[name])
	}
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
