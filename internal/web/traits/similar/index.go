package similar

import (
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Index has the profiles of a page's elements. It serves one goroutine.
type Index struct {
	page     *page.Page
	profiles []profile
	holders  map[uint64]*holders
	texts    *texts
	routes   *routes

	// listedIn holds the last search that listed each element.
	listedIn []uint32
	searches uint32
}

// holders are the elements that have one key.
type holders struct {
	ids []int32
	// apart counts those that are not inside another, since a link and its list item share their text.
	apart     int
	outermost *dom.Node
}

// NewIndex profiles a page.
func NewIndex(p *page.Page) *Index {
	elements := p.DOM().Elements
	x := &Index{
		page: p, profiles: make([]profile, len(elements)), holders: make(map[uint64]*holders, len(elements)),
		texts: textsOf(p.DOM()), routes: routesOf(p.DOM()), listedIn: make([]uint32, len(elements)),
	}
	for _, n := range elements {
		f := &x.profiles[n.ID]
		*f = profileOf(p, n)
		if !isMetadata(n) {
			f.eachKey(func(key uint64) { x.add(key, n) })
			x.add(x.repeatKey(f), n)
		}
	}
	return x
}

func isMetadata(n *dom.Node) bool {
	return n.Atom == atom.Script || n.Atom == atom.Style || n.Atom == atom.Noscript
}

func (x *Index) add(key uint64, n *dom.Node) {
	h := x.holders[key]
	if h == nil {
		h = &holders{}
		x.holders[key] = h
	}
	h.ids = append(h.ids, n.ID)
	if h.outermost == nil || !h.outermost.Contains(n) {
		h.outermost = n
		h.apart++
	}
}

// count returns how many elements have a key. A nil index, that of a recorded page, has one of each.
func (x *Index) count(key uint64) int {
	if x == nil || x.holders[key] == nil {
		return 1
	}
	return x.holders[key].apart
}

// repeatKey is equal for the elements that a list repeats in each item, such as its Remove buttons.
func (x *Index) repeatKey(f *profile) uint64 {
	key := mix(mix(x.routes.shapes[f.node.ID], f.link.whole), mix(f.testID.key, hash(f.choice)))
	if len(f.captions) > 0 {
		return kindRepeat.key(mix(key, f.captions[0].key))
	}
	return kindRepeat.key(mix(key, mix(f.name.key, f.id.key)))
}

// rarity is 1 for a value that one element has on each page, and falls as more do.
func rarity(key uint64, old, now *Index) float64 {
	return 1 / (1 + rarityFall*math.Log(float64(old.count(key)*now.count(key))))
}

// A key that more elements have than this finds no candidates, which keeps a search short on any page.
const commonest = 120

// candidates returns the elements that share a telling key with f, stand at its
// place, or stand next to a text that it stood next to.
func (x *Index) candidates(f *profile) []*profile {
	x.searches++
	var ids []int32
	add := func(id int32) {
		if x.listedIn[id] != x.searches {
			x.listedIn[id], ids = x.searches, append(ids, id)
		}
	}
	f.eachKey(func(key uint64) {
		if h := x.holders[key]; h != nil && len(h.ids) <= commonest {
			for _, id := range h.ids {
				add(id)
			}
		}
	})
	for _, id := range x.routes.byPath[f.place.path] {
		add(id)
	}
	for _, landmark := range slices.Concat(f.place.group, f.place.titles) {
		x.texts.eachNear(landmark, func(n *dom.Node) {
			if x.profiles[n.ID].tag == f.tag {
				add(n.ID)
			}
		})
	}
	slices.Sort(ids)
	found := make([]*profile, len(ids))
	for i, id := range ids {
		found[i] = &x.profiles[id]
	}
	return found
}
