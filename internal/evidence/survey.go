package evidence

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// maxMissPages bounds the pages that are searched for the reason of one miss.
const maxMissPages = 8

// surveyor learns on which pages each key is judged.
type surveyor struct {
	*Evidence
	// boundTo has the pages that bind a key or one of the keys under it.
	boundTo map[*keyset.Key][]int

	mutex sync.Mutex
	// chosen has a bound key's outcomes, and of any other key the best so far.
	chosen   map[*keyset.Key][]*Outcome
	searched map[*keyset.Key]int
}

// survey returns the outcomes that are worth examining, for each key in the order of the pages.
func (e *Evidence) survey(options Options) map[*keyset.Key][]*Outcome {
	s := &surveyor{Evidence: e, boundTo: e.bindings(), chosen: map[*keyset.Key][]*Outcome{}, searched: map[*keyset.Key]int{}}
	if options.Coverage {
		e.matched = map[*keyset.Key][]grid.Cell{}
	}
	if options.Everywhere {
		e.Everywhere = make(map[*keyset.Key][]*Outcome, len(e.keys))
		for _, k := range e.keys {
			e.Everywhere[k] = make([]*Outcome, len(e.openers))
		}
	}
	e.eachPage(func(int) bool { return true }, s.visit)
	for k, outcomes := range s.chosen {
		slices.SortFunc(outcomes, byPage)
		for _, o := range outcomes {
			o.Searched = s.searched[k]
		}
	}
	return s.chosen
}

func byPage(a, b *Outcome) int { return cmp.Compare(a.pageIndex, b.pageIndex) }

func (e *Evidence) bindings() map[*keyset.Key][]int {
	boundTo := map[*keyset.Key][]int{}
	for i, opener := range e.openers {
		if opener.Binds == nil {
			continue
		}
		for _, k := range e.keys {
			if !opener.Binds(k) {
				continue
			}
			for ; k != nil && !slices.Contains(boundTo[k], i); k = k.Scope {
				boundTo[k] = append(boundTo[k], i)
			}
		}
	}
	return boundTo
}

// belongs reports whether a key may be judged on a page.
func (s *surveyor) belongs(k *keyset.Key, pageIndex int) bool {
	if pages := s.boundTo[k]; pages != nil {
		return slices.Contains(pages, pageIndex)
	}
	admits := s.openers[pageIndex].Admits
	return admits == nil || admits(k)
}

func (s *surveyor) visit(pageIndex int, p *page.Page) {
	// A key that may miss is looked for on all pages, to learn whether any has it.
	keys := slices.DeleteFunc(slices.Clone(s.keys), func(k *keyset.Key) bool {
		return s.Everywhere == nil && !k.MayMiss() && !s.belongs(k, pageIndex)
	})
	results := s.resolve(p, keys)
	if slices.ContainsFunc(results, func(r *keyset.Result) bool { return r.Element == nil }) {
		if err := RefuseBlank(p); err != nil {
			s.Pages[pageIndex].Err = err
			return
		}
	}
	outcomes := make([]*Outcome, len(results))
	for i, r := range results {
		o := outcomeOf(p, r)
		o.Page, o.pageIndex = s.Pages[pageIndex].Name, pageIndex
		o.Bound = s.boundTo[o.Key] != nil
		if s.Everywhere != nil {
			o.describe(p)
		}
		if s.matched != nil && r.Element != nil {
			o.markup = p.Excerpt(r.Element)
		}
		outcomes[i] = o
	}
	if s.matched != nil {
		s.Pages[pageIndex].cover(p, results)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, o := range outcomes {
		s.record(o)
	}
}

func (s *surveyor) record(o *Outcome) {
	k := o.Key
	if o.Index >= 0 {
		s.Present[k] = true
	}
	if o.markup != "" {
		s.matched[k] = append(s.matched[k], o.Cell())
	}
	if s.Everywhere != nil {
		s.Everywhere[k][o.pageIndex] = o
	}
	switch {
	case !s.belongs(k, o.pageIndex):
	case o.Bound:
		s.chosen[k] = append(s.chosen[k], o)
	default:
		s.searched[k]++
		s.chosen[k] = keepBest(s.chosen[k], o)
	}
}

// keepBest returns the first page on which a key does best, or several on which it was searched in vain.
func keepBest(best []*Outcome, o *Outcome) []*Outcome {
	if best == nil {
		return []*Outcome{o}
	}
	switch order := rankOf(o).compare(rankOf(best[0])); {
	case order < 0:
		return []*Outcome{o}
	case order > 0:
		return best
	}
	limit := 1
	if o.Index < 0 && !o.Blocked {
		limit = maxMissPages
	}
	best = append(best, o)
	slices.SortFunc(best, byPage)
	return best[:min(len(best), limit)]
}
