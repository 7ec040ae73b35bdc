// Package record finds the rows and cards that one template wrote for a list of data, and
// tells what names each of them from what any of them may say.
package record

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// list is the children of one element that one template wrote, each for a record such as an order or a message.
type list struct {
	size   int
	fields map[string]*field
}

// field is one place in that template.
type field struct {
	// records counts those that have it, of which last was seen last.
	records int
	last    *dom.Node
	// inLast is how often that one has it, and most how often any has.
	inLast, most int
	// texts has the first record that shows each text; isShared says that another shows one of them too.
	texts    map[string]*dom.Node
	isShared bool
}

// largestRecord is the most elements in a row or card. Larger siblings are the sections of a page.
const largestRecord = 80

// longestText, in bytes, leaves out prose.
const longestText = 100

type lists struct{ byParent sync.Map }

// Of returns the row or card that n is in, or nil.
func Of(p *page.Page, n *dom.Node) *dom.Node {
	record, _ := recordOf(p, n)
	return record
}

func recordOf(p *page.Page, n *dom.Node) (record *dom.Node, in *list) {
	known := dom.Derived(n.Tree, func(*dom.Tree) *lists { return &lists{} })
	for record = n.ParentElement(); record != nil && len(record.Descendants()) <= largestRecord; record = record.ParentElement() {
		if !AreAlike(record, record.PrevElement()) && !AreAlike(record, record.NextElement()) {
			continue
		}
		type key struct {
			parent *dom.Node
			kind   string
		}
		at := key{record.Parent, kindOf(record)}
		read, ok := known.byParent.Load(at)
		if !ok {
			one := record
			read, _ = known.byParent.LoadOrStore(at, sync.OnceValue(func() *list { return listOf(p, one) }))
		}
		in = read.(func() *list)()
		if in != nil {
			return record, in
		}
	}
	return nil, nil
}

// Is reports whether n is a row or card.
func Is(p *page.Page, n *dom.Node) bool {
	if n.FirstElement() == nil {
		return false
	}
	record, _ := recordOf(p, n.FirstElement())
	return record == n
}

// AreAlike reports whether one template may have written an element and its sibling, which may be nil.
func AreAlike(n, sibling *dom.Node) bool { return sibling != nil && kindOf(n) == kindOf(sibling) }

// kindOf is an element's tag and first class. Later classes often tell a state.
func kindOf(n *dom.Node) string {
	first, _, _ := strings.Cut(strings.TrimSpace(n.Attr("class")), " ")
	switch first {
	case "odd", "even", "active", "selected", "first", "last":
		first = ""
	}
	return n.Name + "." + first
}

// listOf returns nil unless the siblings of a record look like data: each has a
// title of its own, and beside it something that others say too or that will change.
func listOf(p *page.Page, one *dom.Node) *list {
	l := &list{fields: map[string]*field{}}
	var sharesText, willChange bool
	for record := range one.Parent.Children() {
		if !AreAlike(one, record) || len(record.Descendants()) > largestRecord {
			continue
		}
		l.size++
		for _, n := range record.Descendants() {
			if text := p.Text().Of(n); text != "" && len(text) <= longestText {
				sharesText = l.add(fieldName(n, record), text, record) || sharesText
				willChange = willChange || n.FirstElement() == nil && len(volatile.Parts(text)) > 0
			}
		}
	}
	hasData := sharesText || willChange && l.size > 2
	for _, f := range l.fields {
		if hasData && l.isTitle(f) {
			return l
		}
	}
	return nil
}

func (l *list) add(name, text string, record *dom.Node) (isShared bool) {
	f := l.fields[name]
	if f == nil {
		f = &field{texts: map[string]*dom.Node{}}
		l.fields[name] = f
	}
	if f.last != record {
		f.records, f.last, f.inLast = f.records+1, record, 0
	}
	f.inLast++
	f.most = max(f.most, f.inLast)
	if first := f.texts[text]; first == nil {
		f.texts[text] = record
	} else if first != record {
		f.isShared = true
	}
	return f.isShared
}

// isTitle reports whether a field tells the records apart: most have it, and each says something else.
func (l *list) isTitle(f *field) bool { return !f.isShared && f.records > 1 && 2*f.records > l.size }

// isMenu tells the links of a menu or a column, which stay, from the few tags of a record.
func (f *field) isMenu() bool {
	const mostTags = 3
	return f.most > mostTags
}

// fieldName is the way up from an element to its record. Only the cells of a row are told apart by position.
func fieldName(n, record *dom.Node) string {
	steps := []string{kindOf(n)}
	for ; n != record; n = n.ParentElement() {
		steps = append(steps, n.Name)
		if n.Name == "td" || strings.HasSuffix(n.Attr("role"), "cell") {
			steps = append(steps, strconv.Itoa(int(n.Position().OfType)))
		}
	}
	return strings.Join(steps, ">")
}

// IsIncidental reports whether an element of a record says what any other record may say tomorrow,
// as its label, its author and its Remove button do. If it is the only one today, that is chance.
func IsIncidental(p *page.Page, n *dom.Node) bool {
	record, in := recordOf(p, n)
	if record == nil {
		return false
	}
	f := in.fields[fieldName(n, record)]
	return f != nil && !in.isTitle(f) && !f.isMenu()
}

// Titles returns the innermost elements that tell the record around n from the others, and will tomorrow.
func Titles(p *page.Page, n *dom.Node) (titles []*dom.Node) {
	record, in := recordOf(p, n)
	if record == nil {
		return nil
	}
	if own := in.fields[fieldName(n, record)]; own != nil && own.isMenu() {
		return nil
	}
	for _, inner := range record.Descendants() {
		text := p.Text().Of(inner)
		if text == "" || slices.ContainsFunc(inner.Descendants(), func(part *dom.Node) bool { return p.Text().Of(part) != "" }) {
			continue
		}
		if f := in.fields[fieldName(inner, record)]; f != nil && in.isTitle(f) && !f.isMenu() && !volatile.IsPassing(text) {
			titles = append(titles, inner)
		}
	}
	return titles
}
