package css

import (
	"index/suffixarray"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

const (
	// manyHolders is the number of elements with an attribute from which a search of their values costs more than a look into an index.
	manyHolders = 256
	// scansPerIndex is about how many such searches cost as much as building it.
	scansPerIndex = 20
)

type substringIndexes struct{ byAttribute sync.Map }

// substringIndex has the values of one attribute, each between two zero bytes.
type substringIndex struct {
	scans  atomic.Int32
	build  sync.Once
	values *suffixarray.Index
	// ends has where the value of each holder ends.
	ends []int
}

// holdersOfPart returns, in document order, elements among which all that pass a test with ^=, $= or *= are.
func holdersOfPart(tree *dom.Tree, test *Simple) []*dom.Node {
	holders := tree.ByAttribute(test.Name)
	if len(holders) < manyHolders || test.Value == "" {
		return holders
	}
	indexes := dom.Derived(tree, func(*dom.Tree) *substringIndexes { return &substringIndexes{} })
	stored, _ := indexes.byAttribute.LoadOrStore(test.Name, &substringIndex{})
	index, _ := stored.(*substringIndex)
	if index.scans.Add(1) <= scansPerIndex {
		return holders
	}
	index.build.Do(func() { index.fill(holders, test.Name) })
	part := test.Value
	switch test.Operator {
	case "^=":
		part = "\x00" + part
	case "$=":
		part += "\x00"
	}
	places := index.values.Lookup([]byte(part), manyHolders)
	if len(places) == manyHolders {
		return holders
	}
	slices.Sort(places)
	found := make([]*dom.Node, len(places))
	for i, at := range places {
		found[i] = holders[sort.SearchInts(index.ends, at+1)]
	}
	return slices.Compact(found)
}

func (x *substringIndex) fill(holders []*dom.Node, name string) {
	var all []byte
	for _, n := range holders {
		for _, a := range n.Attrs {
			if ascii.EqualFold(a.Key, name) || dom.QualifiedName(a) == name {
				all = append(append(append(all, 0), a.Val...), 0)
			}
		}
		x.ends = append(x.ends, len(all))
	}
	x.values = suffixarray.New(all)
}
