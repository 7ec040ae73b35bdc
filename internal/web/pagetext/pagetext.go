// Package pagetext holds the text of a page's elements as Playwright's text and
// label queries see it: with open shadow roots and the captions of input
// buttons, and without scripts, styles and the head.
package pagetext

import (
	"index/suffixarray"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// Form says how text is changed before it is compared. The zero Form
// normalizes white space and keeps case.
type Form uint8

// The flags of a Form.
const (
	LowerCase Form = 1 << iota
	RawSpace
	formCount = 1 << iota
)

// Apply puts a query into the form.
func (f Form) Apply(s string) string {
	if f&RawSpace == 0 {
		s = jstext.Normalize(s)
	}
	if f&LowerCase != 0 {
		s = jstext.Lower(s)
	}
	return s
}

// Forms has the text of one page, built on first use in each form.
type Forms struct {
	dom   *dom.Forest
	forms [formCount]struct {
		once sync.Once
		text *Text
	}
}

// New returns the text of a page.
func New(page *dom.Forest) *Forms { return &Forms{dom: page} }

// In returns the text in one form.
func (p *Forms) In(f Form) *Text {
	slot := &p.forms[f]
	slot.once.Do(func() { slot.text = build(p.dom, f) })
	return slot.text
}

// Of returns the normalized text of an element.
func (p *Forms) Of(n *dom.Node) string { return p.In(0).Of(n) }

// Text is all the text of a page in one string, of which each element has a
// slice. So it takes the same memory at any depth, and one scan finds a phrase.
type Text struct {
	form     Form
	all      string
	elements []span
	roots    map[*dom.Tree]span
	// longLists has the children of each element that has many.
	longLists map[*dom.Node][]*dom.Node

	// scanned counts the bytes that searches have read.
	scanned atomic.Int64
	index   func() *suffixarray.Index
}

const longList = 64

type span struct{ start, end int32 }

// Of returns the text of an element or of a tree's root.
func (t *Text) Of(n *dom.Node) string {
	at := t.spanOf(n)
	if t.form&RawSpace != 0 {
		return t.all[at.start:at.end]
	}
	return strings.Trim(t.all[at.start:at.end], " ")
}

func (t *Text) spanOf(n *dom.Node) span {
	if n.Kind == dom.Element {
		return t.elements[n.ID]
	}
	return t.roots[n.Tree]
}

type builder struct {
	*Text
	out []byte
}

func build(page *dom.Forest, f Form) *Text {
	b := builder{Text: &Text{form: f, elements: make([]span, len(page.Elements)), roots: map[*dom.Tree]span{}}}
	b.longLists = map[*dom.Node][]*dom.Node{}
	for _, tree := range page.Trees {
		if !tree.IsShadow() || tree.Closed {
			b.add(tree.Root)
		}
	}
	text := b.Text
	text.all = string(b.out)
	text.index = sync.OnceValue(func() *suffixarray.Index { return suffixarray.New([]byte(text.all)) })
	return text
}

func (b *builder) add(n *dom.Node) {
	start := len(b.out)
	children := 0
	eachPart(n, b.addText, func(child *dom.Node) {
		children++
		b.add(child)
	})
	if children >= longList {
		b.longLists[n] = slices.Collect(n.Children())
	}
	if at := (span{int32(start), int32(len(b.out))}); n.Kind == dom.Element {
		b.elements[n.ID] = at
	} else {
		b.roots[n.Tree] = at
	}
}

func (b *builder) addText(s string) {
	if b.form&LowerCase != 0 {
		s = jstext.Lower(s)
	}
	if b.form&RawSpace != 0 {
		b.out = append(b.out, s...)
	} else {
		b.out = jstext.AppendNormalized(b.out, s)
	}
}

// Raw returns one element's text as it is written, without building the page's.
func Raw(n *dom.Node) string {
	var out strings.Builder
	var add func(*dom.Node)
	add = func(n *dom.Node) { eachPart(n, func(s string) { out.WriteString(s) }, add) }
	add(n)
	return out.String()
}

func eachPart(n *dom.Node, text func(string), inner func(*dom.Node)) {
	if IsSkipped(n) {
		return
	}
	if n.Atom == atom.Input {
		if kind := form.InputType(n); kind == "submit" || kind == "button" || kind == "reset" {
			text(form.Value(n))
		}
	}
	for child := n.FirstChild; child != nil; child = child.Next {
		switch child.Kind {
		case dom.Text:
			text(child.Data())
		case dom.Element:
			inner(child)
		default:
		}
	}
	if shadow := n.OpenShadow(); shadow != nil {
		inner(shadow.Root)
	}
}

// IsSkipped reports whether the text of an element does not count: it is a script, a style or in the head.
func IsSkipped(n *dom.Node) bool {
	switch n.Atom {
	case atom.Head:
		return true
	case atom.Script, atom.Noscript, atom.Style:
		// Playwright knows these by names in upper case, which XML does not give them.
		return n.IgnoresCase() || n.Parent.Atom == atom.Head
	default:
		return n.Parent != nil && n.Parent.Atom == atom.Head
	}
}
