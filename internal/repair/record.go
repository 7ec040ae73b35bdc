package repair

import (
	"strconv"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/locator/volatile"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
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

type lists struct{ byParent sync.Map }

// recordOf returns the row or card of a list of data that n is in, or nil.
func recordOf(p *page.Page, n *dom.Node) (record *dom.Node, in *list) {
	known := dom.Derived(n.Tree, func(*dom.Tree) *lists { return &lists{} })
	for record = n.ParentElement(); record != nil && len(record.Descendants()) <= largestRecord; record = record.ParentElement() {
		if !isLike(record, record.PrevElement()) && !isLike(record, record.NextElement()) {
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
		if in = read.(func() *list)(); in != nil {
			return record, in
		}
	}
	return nil, nil
}

func isRecord(p *page.Page, n *dom.Node) bool {
	if n.FirstElement() == nil {
		return false
	}
	record, _ := recordOf(p, n.FirstElement())
	return record == n
}

func isLike(n, sibling *dom.Node) bool { return sibling != nil && kindOf(n) == kindOf(sibling) }

// kindOf is an element's tag and first class. Later classes often tell a state.
func kindOf(n *dom.Node) string {
	first, _, _ := strings.Cut(strings.TrimSpace(n.Attr("class")), " ")
	if hasStateWord(first) {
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
		if !isLike(one, record) || len(record.Descendants()) > largestRecord {
			continue
		}
		l.size++
		for _, n := range record.Descendants() {
			if text := p.Text().Of(n); text != "" && len(text) <= longestWholeText {
				sharesText = l.add(fieldName(n, record), text, record) || sharesText
				willChange = willChange || hasOwnText(n) && len(volatile.Parts(text)) > 0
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

// isIncidental reports whether an element of a record says what any other record may say tomorrow,
// as its label, its author and its Remove button do. If it is the only one today, that is chance.
func isIncidental(p *page.Page, n *dom.Node) bool {
	record, in := recordOf(p, n)
	if record == nil {
		return false
	}
	f := in.fields[fieldName(n, record)]
	// A record has a few tags. Many links in one place are a menu or a column, whose links stay.
	const mostTags = 3
	return f != nil && !in.isTitle(f) && f.most <= mostTags
}
