package similar

import (
	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// texts is a page's text nodes in reading order: the landmarks that say where an element stands.
type texts struct {
	keys    []uint64
	parents []*dom.Node
	// inside has, for each element, the range of keys within it.
	inside []struct{ start, end int32 }
	at     map[uint64][]int32
}

func textsOf(page *dom.Forest) *texts {
	t := &texts{inside: make([]struct{ start, end int32 }, len(page.Elements)), at: map[uint64][]int32{}}
	for _, tree := range page.Trees {
		if !tree.IsShadow() {
			t.addBelow(tree.Root, nil)
		}
	}
	return t
}

func (t *texts) addBelow(n, element *dom.Node) {
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Text && element != nil && !isMetadata(element) && element.Atom != atom.Option {
			t.add(child.Data(), element)
		}
		if child.Kind != dom.Element {
			continue
		}
		t.inside[child.ID].start = int32(len(t.keys))
		if child.Shadow != nil {
			t.addBelow(child.Shadow.Root, child)
		}
		t.addBelow(child, child)
		t.inside[child.ID].end = int32(len(t.keys))
	}
}

func (t *texts) add(text string, parent *dom.Node) {
	key := uint64(hashStart)
	eachWord(text, func(word string) { key = hashMore(key, word) })
	if key != hashStart && !volatile.IsPassing(jstext.Trim(text)) {
		t.at[key] = append(t.at[key], int32(len(t.keys)))
		t.keys, t.parents = append(t.keys, key), append(t.parents, parent)
	}
}

// around returns up to reach texts on each side of n and within an ancestor, the nearest first.
func (t *texts) around(n, within *dom.Node, reach int32) (before, after []uint64) {
	own, bounds := t.inside[n.ID], t.inside[within.ID]
	for i := own.start - 1; i >= max(own.start-reach, bounds.start); i-- {
		before = append(before, t.keys[i])
	}
	return before, t.keys[own.end:min(own.end+reach, bounds.end)]
}

// eachNear yields the elements around the few places where a text stands.
func (t *texts) eachNear(key uint64, yield func(*dom.Node)) {
	const mostPlaces, mostElements = 3, 40
	if len(t.at[key]) > mostPlaces {
		return
	}
	for _, at := range t.at[key] {
		region := t.parents[at]
		for above := region.ParentOrHost(); above != nil && len(above.Descendants()) <= mostElements; above = above.ParentOrHost() {
			region = above
		}
		yield(region)
		for _, n := range region.Descendants()[:min(len(region.Descendants()), mostElements)] {
			yield(n)
		}
	}
}
