package pagetext

import (
	"slices"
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
	for at := within.start; s.phrase != "" && b.Spend(len(s.phrase)/64); at++ {
		skipped := strings.Index(s.all[at:within.end], s.phrase)
		if skipped < 0 {
			return
		}
		at += int32(skipped)
		s.occurrences = append(s.occurrences, at)
	}
}

// below lists the matches of root's own tree before those of shadow roots, as Playwright does.
func (s *search) below(root *dom.Node) {
	var shadows []*dom.Tree
	if shadow := root.OpenShadow(); shadow != nil {
		shadows = append(shadows, shadow)
	}
	elements := root.Descendants()
	for i := 0; i < len(elements); i++ {
		n := elements[i]
		if !s.holds(n) {
			i += len(n.Descendants())
			continue
		}
		if s.isSmallest(n) {
			s.found = append(s.found, n)
		}
		if shadow := n.OpenShadow(); shadow != nil {
			shadows = append(shadows, shadow)
		}
	}
	for _, shadow := range shadows {
		s.below(shadow.Root)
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
	for child := range n.Children() {
		if s.matches(child) {
			return false
		}
	}
	shadow := n.OpenShadow()
	return shadow == nil || !s.matches(shadow.Root)
}
