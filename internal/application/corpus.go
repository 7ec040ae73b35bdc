package application

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// corpus is the files of one language, to be searched for words.
type corpus struct {
	files      []*file
	holders    memo.Shared[[]*file]
	searches   atomic.Int64
	vocabulary func() vocabulary
}

func newCorpus(files []*file) *corpus {
	return &corpus{files: files, vocabulary: sync.OnceValue(func() vocabulary { return newVocabulary(files) })}
}

// with returns the files that have a text in lower case.
func (c *corpus) with(text string) []*file {
	// For a few words it is quicker to search all files than to list their words.
	const few = 40
	found, _ := c.holders.Get(text, func() (found []*file, _ error) {
		if text == "" || strings.ContainsFunc(text, endsWord) || c.searches.Add(1) <= few {
			return filesWhere(c.files, func(lower string) bool { return strings.Contains(lower, text) }), nil
		}
		for _, number := range c.vocabulary().holdersOf(text) {
			found = append(found, c.files[number])
		}
		return found, nil
	})
	return found
}

// mayHave returns the files that may spell a term out.
func (c *corpus) mayHave(s *sought) []*file {
	files := c.files
	if s.Regexp == nil {
		for _, word := range s.words {
			if holders := c.with(word); len(holders) < len(files) {
				files = holders
			}
		}
	}
	return filesWhere(files, s.mayBeIn)
}

// filesWhere returns the files that pass a test of their text in lower case.
func filesWhere(files []*file, test func(lower string) bool) (passed []*file) {
	for _, f := range files {
		if test(f.lower()) {
			passed = append(passed, f)
		}
	}
	return passed
}

// vocabulary has each run of letters once, with the numbers of the files that have it.
type vocabulary struct {
	// all has the words, each with a space after it, which is at its place in ends.
	all     string
	ends    []int
	holders [][]int
}

func endsWord(c rune) bool { return c < 'a' || c > 'z' }

func newVocabulary(files []*file) (v vocabulary) {
	var all strings.Builder
	places := map[string]int{}
	for number, f := range files {
		for word := range strings.FieldsFuncSeq(f.lower(), endsWord) {
			place, isKnown := places[word]
			if !isKnown {
				places[word] = len(v.ends)
				all.WriteString(word + " ")
				v.ends, v.holders = append(v.ends, all.Len()-1), append(v.holders, []int{number})
			} else if holders := v.holders[place]; holders[len(holders)-1] != number {
				v.holders[place] = append(holders, number)
			}
		}
	}
	v.all = all.String()
	return v
}

// holdersOf returns, in order, the files with a word of which some letters are a part.
func (v vocabulary) holdersOf(letters string) (numbers []int) {
	for from := 0; ; {
		at := strings.Index(v.all[from:], letters)
		if at < 0 {
			slices.Sort(numbers)
			return slices.Compact(numbers)
		}
		place := sort.SearchInts(v.ends, from+at)
		numbers, from = append(numbers, v.holders[place]...), v.ends[place]
	}
}
