package style

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// outline says where the rules of a large sheet are, and which class or id each one needs.
// A site's pages share it, and each parses only the few rules that it has a use for.
type outline struct {
	// pieces are in the order of the text.
	pieces []piece
	// always lists the pieces that every page needs, and byName those that need a class or id, in lower case.
	always []int32
	byName map[string][]int32
}

// piece is a whole rule, or the opening of a group such as @media.
type piece struct {
	start, end int32
	// group is the piece that opens the enclosing group, or noGroup.
	group   int32
	isGroup bool
}

const (
	noGroup = -1
	// largeSheet is the size from which an outline pays for itself on a single page.
	largeSheet = 8 << 10
	// keptOutlines is more large sheets than the pages of a few sites link to.
	keptOutlines = 32
)

var (
	outlines, _ = lru.New[uint64, *sharedOutline](keptOutlines)
	outlineSeed = maphash.MakeSeed()
)

type sharedOutline struct {
	once sync.Once
	*outline
}

// outlineOf knows a sheet by its text, since snapshots each hold a copy of it.
func outlineOf(text string) *outline {
	key := maphash.String(outlineSeed, text)
	shared := &sharedOutline{}
	outlines.ContainsOrAdd(key, shared)
	if earlier, ok := outlines.Get(key); ok {
		shared = earlier
	}
	shared.once.Do(func() { shared.outline = newOutline(text) })
	return shared.outline
}

var firstPage sync.Once

// ReadAhead outlines the sheets of a page on another core while its markup is parsed. After the first page of a run, none is idle.
func ReadAhead(sheets iter.Seq[string]) {
	firstPage.Do(func() {
		go func() {
			for text := range sheets {
				if len(text) >= largeSheet {
					outlineOf(text)
				}
			}
		}()
	})
}

func newOutline(text string) *outline {
	o := &outliner{outline: &outline{byName: map[string][]int32{}}, Scanner: token.Scanner{Text: text}}
	o.rules(noGroup, 0)
	return o.outline
}

// outliner finds the ends of rules, and reads no declaration.
type outliner struct {
	*outline
	token.Scanner
	pastImports bool
}

func (o *outliner) rules(group int32, depth int) {
	atRule := func(keyword token.Token) { o.atRule(keyword, group, depth) }
	styleRule := func(start int, prelude string) { o.styleRule(start, prelude, group) }
	eachRule(&o.Scanner, either(group == noGroup, "{", "{}"), atRule, styleRule)
}

// add notes the text from start up to here as a piece.
func (o *outliner) add(start int, group int32) int32 {
	o.pieces = append(o.pieces, piece{start: int32(start), end: int32(o.Pos), group: group})
	return int32(len(o.pieces) - 1)
}

// endsImports is true of the first rule with a block, which every page needs because it voids any later @import.
func (o *outliner) endsImports() bool {
	isFirst := !o.pastImports
	o.pastImports = true
	return isFirst
}

func (o *outliner) atRule(keyword token.Token, group int32, depth int) {
	o.Until(either(group == noGroup, "{;", "{};"))
	if !o.Take('{') {
		o.Take(';')
		o.always = append(o.always, o.add(keyword.Start, group))
		return
	}
	name := ascii.Lower(keyword.Value)
	isFirst := o.endsImports()
	isCondition := name == "media" || name == "supports" || name == "container"
	opensGroup := (isCondition || name == "layer") && depth < css.MaxDepth
	if !opensGroup {
		o.Block('}')
	}
	at := o.add(keyword.Start, group)
	if isFirst || !isCondition && name != "font-face" {
		o.always = append(o.always, at)
	}
	if opensGroup {
		o.pieces[at].isGroup = true
		o.rules(at, depth+1)
	}
}

func (o *outliner) styleRule(start int, prelude string, group int32) {
	body := o.Block('}')
	at := o.add(start, group)
	names := o.neededNames(prelude)
	// A nested rule such as :not(&) matches without its parent, and a nested @layer takes a rank.
	standsAlone := strings.IndexByte(body, '&') >= 0 || strings.IndexByte(body, '@') >= 0
	if o.endsImports() || names == nil || standsAlone {
		o.always = append(o.always, at)
		return
	}
	for _, name := range names {
		name = strings.Clone(name) // The outline outlives the text.
		o.byName[name] = append(o.byName[name], at)
	}
}

// neededNames returns, for each selector of a list, the rarest class or id that it cannot match without.
// It returns nil if one of them has none.
func (o *outliner) neededNames(list string) (names []string) {
	rarest := ""
	consider := func(name string) {
		name = ascii.Lower(name)
		if rarest == "" || len(o.byName[name]) <= len(o.byName[rarest]) {
			rarest = name
		}
	}
	for s := (token.Scanner{Text: list}); ; {
		switch t := s.Next(); {
		case t.Kind == token.Hash:
			consider(t.Value)
		case t.Is('.'):
			consider(s.Next().Value)
		case t.Closer() != 0:
			s.Block(t.Closer())
		case t.Is(',') || t.Kind == token.EOF:
			if rarest == "" {
				return nil
			}
			names = append(names, rarest)
			rarest = ""
			if t.Kind == token.EOF {
				return names
			}
		}
	}
}

// excerpt returns the text without the rules that need a class or id which is not among names.
func (o *outline) excerpt(text string, names []string) string {
	needed := slices.Clone(o.always)
	for _, name := range names {
		needed = append(needed, o.byName[name]...)
	}
	slices.Sort(needed)

	var out strings.Builder
	var open []int32
	var write func(at int32)
	write = func(at int32) {
		p := o.pieces[at]
		depth := slices.Index(open, p.group) + 1
		if depth == 0 && p.group != noGroup {
			write(p.group)
			depth = len(open)
		}
		for ; len(open) > depth; open = open[:len(open)-1] {
			out.WriteByte('}')
		}
		out.WriteString(text[p.start:p.end])
		if p.isGroup {
			open = append(open, at)
		}
	}
	for _, at := range slices.Compact(needed) {
		write(at)
	}
	return out.String()
}

// namesIn returns each class and id of a tree once, in lower case.
func namesIn(tree *dom.Tree) (names []string) {
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, ascii.Lower(name))
		}
	}
	for _, n := range tree.Elements {
		add(n.Attr("id"))
		for class, rest := ascii.Cut(n.Attr("class")); class != ""; class, rest = ascii.Cut(rest) {
			add(class)
		}
	}
	return names
}
