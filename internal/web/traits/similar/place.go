package similar

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/record"
)

// place is where an element stands. Of a recorded element only the path is known.
type place struct {
	steps []step
	path  uint64
	// before and after are the nearest texts, the nearest first.
	before, after []uint64
	// group has the texts that tell its row, card or menu from the others, sorted.
	group []uint64
	// titles has the texts and links that name its record, if it is in a list of data; sorted.
	titles []uint64
	// titleWords has the words of the first, sorted.
	titleWords []uint64
	// peers has the texts of its menu or section, sorted.
	peers []uint64
	// regions has the words in the ids, classes and landmarks around it, sorted.
	regions []uint64
	// repeated says that other items of a list have an element just like it.
	repeated bool
	visible  bool
}

const (
	neighbourReach = 3
	groupReach     = 6
	regionReach    = 10
)

func (x *Index) placed(f *profile) *profile {
	if f.place != nil {
		return f
	}
	n := f.node
	f.place = &place{
		steps: stepsOf(n), path: x.routes.paths[n.ID], group: x.groupOf(n), regions: regionsOf(n),
		repeated: x.count(x.repeatKey(f)) > 1, visible: x.page.Aria().Visible(n),
	}
	f.place.peers = x.peersOf(n)
	if titles := record.Titles(x.page, n); len(titles) > 0 {
		f.place.titles, f.place.titleWords = x.keysOf(titles), wordingOf(x.page.Text().Of(titles[0])).words
	}
	f.place.before, f.place.after = x.texts.around(n, n.Tree.Document.Root.FirstElement(), neighbourReach)
	return f
}

func (x *Index) keysOf(elements []*dom.Node) []uint64 {
	var titles []uint64
	for _, title := range elements {
		titles = append(titles, wordingOf(x.page.Text().Of(title)).key)
		if around := cmp.Or(title.Ancestor(atom.A), title); x.profiles[around.ID].link.whole != 0 {
			titles = append(titles, x.tellingPart(x.profiles[around.ID].link))
		}
	}
	return sortedSet(titles)
}

// tellingPart returns as little of a link as tells it from the others on the page.
func (x *Index) tellingPart(l link) uint64 {
	if x.count(kindLinkPlace.key(l.place)) == x.count(kindLink.key(l.whole)) {
		return l.place
	}
	return l.whole
}

// peersOf returns the texts of the smallest part of the page around n that has several, such as its menu.
func (x *Index) peersOf(n *dom.Node) []uint64 {
	const fewestPeers, reach = 4, 12
	for above := n.ParentOrHost(); above != nil; above = above.ParentOrHost() {
		if before, after := x.texts.around(n, above, reach); len(before)+len(after) >= fewestPeers {
			return sortedSet(append(before, after...))
		}
	}
	return nil
}

// groupOf widens from n until it holds a text that few places on the page have.
func (x *Index) groupOf(n *dom.Node) []uint64 {
	const mostPlaces = 2
	for above := n.ParentOrHost(); above != nil; above = above.ParentOrHost() {
		before, after := x.texts.around(n, above, groupReach)
		telling := slices.DeleteFunc(append(before, after...), func(key uint64) bool { return len(x.texts.at[key]) > mostPlaces })
		if len(telling) > 0 {
			return sortedSet(telling)
		}
	}
	return nil
}

func regionsOf(n *dom.Node) []uint64 {
	var words []uint64
	add := func(word string) { words = append(words, hash(word)) }
	for range regionReach {
		n = n.ParentOrHost()
		if n == nil || n.Atom == atom.Body {
			break
		}
		if n.Atom != atom.Div && n.Atom != atom.Span {
			add(n.Name)
		}
		for _, name := range [...]string{"id", "class", "role", "aria-label", "data-testid"} {
			value := n.Attr(name)
			eachWord(value[:min(len(value), wordingBytes)], add)
		}
	}
	return sortedSet(words)
}

// neighbourLikeness is the share of a's neighbouring texts that are beside b too, the nearer counting more.
func neighbourLikeness(a, b *place) float64 {
	var kept, all float64
	for _, side := range [...]struct{ old, same, other []uint64 }{{a.before, b.before, b.after}, {a.after, b.after, b.before}} {
		for i, key := range side.old {
			weight := 1 / float64(i+1)
			all += weight
			switch at := slices.Index(side.same, key); {
			case at == i:
				kept += weight
			case at >= 0:
				kept += shiftedNeighbour * weight
			case slices.Contains(side.other, key):
				kept += crossedNeighbour * weight
			}
		}
	}
	if all == 0 {
		return pick(len(b.before)+len(b.after) == 0, noNeighbours, 0)
	}
	return kept / all
}
