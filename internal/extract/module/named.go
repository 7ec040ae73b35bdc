package module

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Few is the length up to which going through a list is quicker than an index of it.
const Few = 16

// Index tells which entries of a long list may have a name.
type Index struct {
	byName map[string][]int
	// Open has the entries that may have any name.
	Open []int
}

// Add notes that an entry has a name. The entries come in their order.
func (x *Index) Add(name string, entry int) {
	known := memo.Get(&x.byName, name, func() []int { return nil })
	if len(known) == 0 || known[len(known)-1] != entry {
		x.byName[name] = append(known, entry)
	}
}

// Pick returns those of the list's nodes that may have a name, in order.
func (x *Index) Pick(list []*syntax.Node, name string) (picked []*syntax.Node) {
	entries := slices.Concat(x.byName[name], x.Open)
	slices.Sort(entries)
	for _, entry := range entries {
		picked = append(picked, list[entry])
	}
	return picked
}

// Narrow takes the items of an Object or a Class, or the file's Exports. It may leave out those that cannot give a name.
func (f *File) Narrow(list []*syntax.Node, name string) []*syntax.Node {
	if len(list) <= Few {
		return list
	}
	return memo.Get(&f.indexes, &list[0], func() *Index { return indexOf(list) }).Pick(list, name)
}

func indexOf(list []*syntax.Node) *Index {
	index := &Index{}
	for i, n := range list {
		isWhole := n.Kind == syntax.Export && n.Text == syntax.ExportWhole
		if isWhole || n.Kind == syntax.Spread {
			index.Open = append(index.Open, i)
		} else {
			index.Add(n.Text, i)
		}
	}
	return index
}
