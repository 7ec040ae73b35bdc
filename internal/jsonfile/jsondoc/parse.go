package jsondoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

const (
	maxDepth = 128
	// maxValues leaves 30 values for each key of the largest map, and bounds the memory of a file of commas and digits.
	maxValues = 6_000_000
	// maxMistakes bounds the mistakes that are not fatal.
	maxMistakes = 1000
	// indexFrom is the size from which an object finds its members by hashing.
	indexFrom = 16
)

type parser struct {
	text string
	at   int
	doc  *Document
	// limit names the limit that ended the reading.
	limit  string
	values int
	slab   []Value
	// pending has the items of the arrays and objects that are still open.
	pending []*Value
}

func (p *parser) note(m Mistake) {
	if p.doc.Fatal() == nil && (m.Fatal || len(p.doc.Mistakes) < maxMistakes) {
		p.doc.Mistakes = append(p.doc.Mistakes, m)
	}
}

func (p *parser) fail(start, end int, message, help string) {
	p.note(Mistake{Span: source.Span{Start: start, End: end}, Message: message, Help: help, Fatal: true})
}

// expected fails at the next token, without reading it.
func (p *parser) expected(what string) {
	if p.doc.Fatal() != nil {
		return
	}
	rest := p.text[p.at:]
	switch {
	case rest == "":
		p.fail(p.at, p.at, "expected "+what+", but the file ends", "")
	case strings.HasPrefix(rest, "<<<<<<<"), strings.HasPrefix(rest, "======="), strings.HasPrefix(rest, ">>>>>>>"):
		p.fail(p.at, p.at+7, "the file has an unresolved merge conflict", "finish the merge")
	default:
		token := p.token()
		p.fail(p.at, p.at+len(token), fmt.Sprintf("expected %s, but found %.40q", what, token), "")
	}
}

func (p *parser) stop(limit string) { p.limit, p.at = limit, len(p.text) }

func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) newValue() *Value {
	if p.values++; p.values > maxValues {
		p.stop("6,000,000 values in a JSON file")
	}
	if len(p.slab) == 0 {
		p.slab = make([]Value, min(p.values+16, 1024))
	}
	v := &p.slab[0]
	p.slab = p.slab[1:]
	return v
}

func (p *parser) document() {
	p.doc.Root = p.newValue()
	p.skipSpace()
	switch {
	case p.at == len(p.text):
		p.fail(0, 0, "the file is empty", "")
	case strings.HasPrefix(p.text, "version https://git-lfs."):
		p.fail(0, len("version"), "the file is a Git LFS pointer, not the file that it stands for", "run git lfs pull")
	default:
		p.value(p.doc.Root, 1)
		if p.skipSpace(); p.at < len(p.text) {
			p.expected("the end of the file")
		}
	}
}

func (p *parser) value(v *Value, depth int) {
	v.start = int32(p.at)
	switch p.peek() {
	case '{':
		v.Kind = Object
		p.container(v, '}', depth)
	case '[':
		v.Kind = Array
		p.container(v, ']', depth)
	case '"', '\'':
		v.Kind, v.Text = String, p.quoted()
	case ',', '}', ']':
		p.expected("a value")
	default:
		p.literal(v)
	}
	v.end = int32(p.at)
}

func (p *parser) container(v *Value, closer byte, depth int) {
	if depth > maxDepth {
		p.stop("128 levels of nesting in JSON")
		return
	}
	p.at++
	first := len(p.pending)
	for p.skipSpace(); !p.closes(v, closer); {
		item := p.newValue()
		item.Parent, item.Index = v, int32(len(p.pending)-first)
		if v.Kind == Object {
			p.member(item, depth+1)
		} else {
			p.value(item, depth+1)
		}
		p.pending = append(p.pending, item)
		p.separator(item, closer)
	}
	v.Items = slices.Clone(p.pending[first:])
	p.pending = p.pending[:first]
	if v.Kind == Object {
		p.indexMembers(v)
	}
}

// closes reads the end of a container, and reports whether it has come.
// A bracket of the wrong kind is left for the container around this one.
func (p *parser) closes(v *Value, closer byte) bool {
	c := p.peek()
	if c == closer {
		p.at++
		return true
	}
	if p.at < len(p.text) && c != '}' && c != ']' {
		return false
	}
	if p.doc.Fatal() == nil {
		line := p.doc.File.Position(int(v.start)).Line
		p.expected(fmt.Sprintf(`"%c" to close the "%c" of line %d`, closer, p.text[v.start], line))
	}
	return true
}

func (p *parser) separator(item *Value, closer byte) {
	p.skipSpace()
	switch c := p.peek(); {
	case c == ',':
		comma := source.Span{Start: p.at, End: p.at + 1}
		p.at++
		if p.skipSpace(); p.peek() == closer {
			p.note(Mistake{Span: comma, Message: "JSON does not allow a trailing comma", Help: "remove it", Removable: true})
		}
	case c == '"' || c == '{':
		help := ""
		if item.Kind == String && int(item.end) == p.at {
			help = `inside a string, write a quote as \"`
		}
		p.fail(p.at, p.at+1, "a comma is missing before this", help)
	case c != '}' && c != ']' && p.at < len(p.text):
		p.expected(fmt.Sprintf(`"," or "%c"`, closer))
		if m := p.doc.Fatal(); m.Span.Start == int(item.end) && item.Kind == String {
			m.Help = `inside a string, write a quote as \"`
		}
	}
}

func (p *parser) member(v *Value, depth int) {
	v.nameStart = int32(p.at)
	if c := p.peek(); c == '"' || c == '\'' {
		v.Name = p.quoted()
	} else {
		p.expected("a name in double quotes")
		v.Name = p.token()
		p.at += len(v.Name)
	}
	v.nameEnd = int32(p.at)
	if p.skipSpace(); p.peek() != ':' {
		p.expected(`":" after the name`)
		v.start, v.end = v.nameEnd, v.nameEnd
		return
	}
	p.at++
	p.skipSpace()
	p.value(v, depth)
}

func (p *parser) indexMembers(object *Value) {
	members := object.Items
	if len(members) >= indexFrom {
		object.byName = make(map[string]*Value, len(members))
	}
	for i, member := range members {
		object.Items = members[:i]
		if earlier := object.Get(member.Name); earlier != nil {
			earlier.Overridden = true
			p.doc.Duplicates = append(p.doc.Duplicates, Duplicate{earlier, member})
		}
		if object.byName != nil {
			object.byName[member.Name] = member
		}
	}
	object.Items = members
}
