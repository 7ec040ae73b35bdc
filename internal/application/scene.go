package application

import (
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// scene is the files that showed or still show a term. Every locator with that term asks which of them it means.
type scene struct {
	*spellings
	numbers map[*file]int
	// paths are in lower case, by the numbers of the files. That of a catalogue is "", since it is no place on a page.
	paths   []string
	holders memo.Shared[[]int]
}

func (c *Change) newScene(matches []match) *scene {
	s := &scene{spellings: c.spellings(), numbers: map[*file]int{}}
	for _, m := range matches {
		for _, f := range m.users {
			if _, isKnown := s.numbers[f]; isKnown {
				continue
			}
			s.numbers[f], s.paths = len(s.paths), append(s.paths, "")
			if !f.isCatalogue {
				s.paths[s.numbers[f]] = strings.ToLower(f.path)
				s.addFile(f, f.facts(c.app.messages))
			}
		}
	}
	return s
}

// scores tells, by their numbers, how much of a test's context is in each file. What many of them have counts less.
func (s *scene) scores(context Context) []float64 {
	scores := make([]float64, len(s.paths))
	share := func(weight float64, holders []int) {
		for _, number := range holders {
			scores[number] += weight / float64(len(holders))
		}
	}
	for _, neighbour := range context.Neighbours {
		if term := newSought(neighbour.Term); term != nil {
			share(neighbour.Weight, s.holdersOf(term))
		}
	}
	const weightOfWord = 0.6
	for _, word := range context.Words {
		share(weightOfWord, s.namedAfter(strings.TrimSuffix(word, "s")))
	}
	return scores
}

// holdersOf returns the files that have a term, or had it before the change.
func (s *scene) holdersOf(term *sought) []int {
	holders, _ := s.holders.Get(term.id(), func() (holders []int, _ error) {
		for _, found := range s.like(term.value) {
			if number, isHere := s.numbers[found.in]; isHere && s.paths[number] != "" && term.fit(found.fact) == whole {
				holders = append(holders, number)
			}
		}
		slices.Sort(holders)
		return slices.Compact(holders), nil
	})
	return holders
}

func (s *scene) namedAfter(word string) (files []int) {
	for number, path := range s.paths {
		if path != "" && strings.Contains(path, word) {
			files = append(files, number)
		}
	}
	return files
}

// spellings has the facts that a change removed, and those of the files in any scene, by what a whole fit compares.
type spellings struct {
	mutex   sync.Mutex
	byValue map[string][]spelling
	isAdded map[*file]bool
}

type spelling struct {
	fact *Fact
	in   *file
}

func newSpellings(removed []*Fact) *spellings {
	s := &spellings{byValue: map[string][]spelling{}, isAdded: map[*file]bool{}}
	for _, f := range removed {
		s.add(f, f.hunk.after)
	}
	return s
}

func (s *spellings) add(f *Fact, in *file) {
	key := withoutEdges(strings.ToLower(f.Value))
	s.byValue[key] = append(s.byValue[key], spelling{fact: f, in: in})
}

func (s *spellings) addFile(f *file, all []*Fact) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isAdded[f] {
		for _, fact := range all {
			s.add(fact, f)
		}
	}
	s.isAdded[f] = true
}

func (s *spellings) like(value string) []spelling {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.byValue[withoutEdges(strings.ToLower(value))]
}
