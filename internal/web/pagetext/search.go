package pagetext

import (
	"index/suffixarray"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Smallest returns the elements, from root down, that hold the phrase (or, with
// whole, equal it) while none of their children does.
func (t *Text) Smallest(root *dom.Node, phrase string, whole bool, b *budget.Budget) ([]*dom.Node, error) {
	s := search{Text: t, phrase: t.form.Apply(phrase), whole: whole}
	s.findOccurrences(t.spanOf(root), b)
	if err := b.Err(); err != nil {
		return nil, err
	}
	if root.IsElement() && s.isSmallest(root) {
		s.found = append(s.found, root)
	}
	s.below(root)
	return s.found, nil
}

type search struct {
	*Text
	phrase string
	whole  bool
	// occurrences has the start of each place where the phrase stands, in order.
	occurrences []int32
	found       []*dom.Node
}

func (s *search) findOccurrences(within span, b *budget.Budget) {
	if s.phrase == "" {
		return
	}
	if index := s.indexFor(within); index != nil {
		for _, at := range index.Lookup([]byte(s.phrase), -1) {
			s.occurrences = append(s.occurrences, int32(at))
		}
		b.Spend(len(s.occurrences) * (len(s.phrase) / 64))
		slices.Sort(s.occurrences)
		return
	}
	for at := within.start; b.Spend(len(s.phrase) / 64); at++ {
		skipped := strings.Index(s.all[at:within.end], s.phrase)
		if skipped < 0 {
			return
		}
		at += int32(skipped)
		s.occurrences = append(s.occurrences, at)
	}
}

const (
	// longText is the length from which a scan costs more than a look into an index.
	longText = 4 << 10
	// scansPerIndex is about how many scans cost as much as building the index.
	scansPerIndex = 100
)

// indexFor returns an index of the whole text once a page has been searched often enough to pay for it.
func (t *Text) indexFor(within span) *suffixarray.Index {
	length := int64(within.end - within.start)
	if length < longText || t.scanned.Add(length) < scansPerIndex*int64(len(t.all)) {
		return nil
	}
	return t.index()
}

// below lists the matches of root's own tree before those of shadow roots, as Playwright does.
func (s *search) below(root *dom.Node) {
	var shadows []*dom.Tree
	var visit func(*dom.Node)
	visit = func(parent *dom.Node) {
		if shadow := parent.OpenShadow(); shadow != nil {
			shadows = append(shadows, shadow)
		}
		for n := range s.holdersIn(parent) {
			if s.isSmallest(n) {
				s.found = append(s.found, n)
			}
			visit(n)
		}
	}
	visit(root)
	for _, shadow := range shadows {
		s.below(shadow.Root)
	}
}

// holdersIn yields the children that hold the phrase. In a long list, it jumps from one occurrence to the next.
func (s *search) holdersIn(parent *dom.Node) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		children := s.longLists[parent]
		if children == nil || s.phrase == "" {
			for child := range parent.Children() {
				if s.holds(child) && !yield(child) {
					return
				}
			}
			return
		}
		for len(children) > 0 {
			next, _ := slices.BinarySearch(s.occurrences, s.spanOf(children[0]).start)
			if next == len(s.occurrences) {
				return
			}
			at := sort.Search(len(children), func(i int) bool { return s.spanOf(children[i]).end > s.occurrences[next] })
			if at == len(children) || s.holds(children[at]) && !yield(children[at]) {
				return
			}
			children = children[at+1:]
		}
	}
}

func (s *search) holds(n *dom.Node) bool {
	if s.phrase == "" {
		return true
	}
	at := s.spanOf(n)
	next, _ := slices.BinarySearch(s.occurrences, at.start)
	return next < len(s.occurrences) && int(s.occurrences[next])+len(s.phrase) <= int(at.end)
}

func (s *search) matches(n *dom.Node) bool {
	return s.holds(n) && (!s.whole || s.Of(n) == s.phrase)
}

func (s *search) isSmallest(n *dom.Node) bool {
	if IsSkipped(n) || !s.matches(n) {
		return false
	}
	for child := range s.holdersIn(n) {
		if s.matches(child) {
			return false
		}
	}
	shadow := n.OpenShadow()
	return shadow == nil || !s.matches(shadow.Root)
}
