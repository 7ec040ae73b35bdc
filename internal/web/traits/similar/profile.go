// Package similar finds an element again on a page that has changed, by
// weighing all that is known about it. It answers "gone" sooner than guess.
package similar

import (
	"path"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/generated"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
)

// profile is what an element says of itself.
type profile struct {
	// node is nil in the profile of a recorded element.
	node      *dom.Node
	tag, role string
	// control is an input's type, and choice the value of a radio button, checkbox or option.
	control, choice  string
	id, testID, name wording
	// captions are the texts that it shows or is known by; hasText says that the first is its content.
	captions []wording
	hasText  bool
	link     link
	image    uint64
	// marks are its classes and data attributes, sorted.
	marks []uint64
	// classWords are the words of its classes, which outlive a new prefix; sorted.
	classWords []uint64

	// place is filled when the element is first compared.
	place *place
}

func profileOf(p *page.Page, n *dom.Node) profile {
	f := profile{node: n, tag: strings.ToLower(n.Name), role: p.Aria().Role(n)}
	if n.Atom == atom.Input {
		f.control = form.InputType(n)
	}
	if f.control == "radio" || f.control == "checkbox" || n.Atom == atom.Option {
		f.choice = n.Attr("value")
	}
	if n.Atom != atom.Textarea && f.control == "" {
		f.addText(p.Text().Of(n))
	}
	for _, a := range n.Attrs {
		// A running number passes to the next element when one is added.
		if !mayIdentify(a.Key) || volatile.SeriesOf(n.Tree, a.Key, a.Val).Size == 0 {
			f.addAttribute(a.Key, a.Val)
		}
	}
	if f.control != "" {
		f.addCaption(p.Text().Of(n))
	}
	for _, label := range p.Aria().LabelTexts(n) {
		f.addCaption(label)
	}
	if picture := solePicture(n); picture != nil {
		f.addCaption(picture.Attr("alt"))
		if src, _, _ := strings.Cut(picture.Attr("src"), "?"); src != "" && !strings.HasPrefix(src, "data:") {
			f.image = hash(strings.TrimSuffix(path.Base(src), path.Ext(src)))
		}
	}
	f.marks = sortedSet(f.marks)
	return f
}

func mayIdentify(attribute string) bool {
	return attribute == "id" || attribute == "name" || attribute == "href" || attribute == "aria-labelledby" || strings.HasPrefix(attribute, "data-")
}

func (f *profile) addText(text string) {
	f.addCaption(text)
	f.hasText = len(f.captions) > 0
}

func (f *profile) addCaption(text string) {
	caption := wordingOf(text)
	for _, known := range f.captions {
		if known.key == caption.key {
			return
		}
	}
	if caption.key != 0 {
		f.captions = append(f.captions, caption)
	}
}

func (f *profile) addAttribute(name, value string) {
	switch name {
	case "id":
		// A generated id passes from one element to another, and so says next to nothing.
		if generated.ID(value) == "" {
			f.id = wordingOf(value)
		}
	case "name":
		f.name = wordingOf(value)
	case "aria-label", "title", "placeholder", "alt":
		f.addCaption(value)
	case "href", "action":
		f.link = linkOf(value)
	case "class":
		for class := range strings.FieldsSeq(value) {
			f.marks = append(f.marks, hash(class))
		}
		eachWord(value[:min(len(value), wordingBytes)], func(word string) { f.classWords = append(f.classWords, hash(word)) })
		f.classWords = sortedSet(f.classWords)
	case "aria-labelledby":
		f.marks = append(f.marks, hash(name+"="+value))
	default:
		if !strings.HasPrefix(name, "data-") {
			return
		}
		if traits.IsTestAttribute(name) && f.testID.key == 0 && generated.Value(name, value) == "" {
			f.testID = wordingOf(value)
		} else {
			f.marks = append(f.marks, hashMore(hash(name), value))
		}
	}
}

// solePicture returns the image that an element is, or is little more than.
func solePicture(n *dom.Node) (picture *dom.Node) {
	const mostParts = 4
	if n.Atom == atom.Img {
		return n
	}
	if len(n.Descendants()) > mostParts {
		return nil
	}
	for _, inner := range n.Descendants() {
		if inner.Atom == atom.Img {
			if picture != nil {
				return nil
			}
			picture = inner
		}
	}
	return picture
}

// kind keeps equal values of different facts apart in an index.
type kind uint64

const (
	kindID kind = iota + 1
	kindTestID
	kindName
	kindCaption
	kindWord
	kindLink
	kindLinkPlace
	kindLinkLeaf
	kindImage
	kindMark
	kindTag
	kindRepeat
	kindNumbered
)

func (k kind) key(value uint64) uint64 { return mix(uint64(k), value) }

// eachKey yields the index keys under which a like element may be found.
func (f *profile) eachKey(yield func(key uint64)) {
	const mostWords = 12
	add := func(k kind, values ...uint64) {
		for _, value := range values {
			if value != 0 {
				yield(k.key(value))
			}
		}
	}
	add(kindID, f.id.key)
	add(kindTestID, f.testID.key)
	add(kindName, f.name.key)
	add(kindLink, f.link.whole)
	add(kindLinkPlace, f.link.place)
	add(kindLinkLeaf, f.link.leaf)
	add(kindImage, f.image)
	add(kindMark, f.marks...)
	add(kindTag, hash(f.tag))
	for _, caption := range f.captions {
		add(kindCaption, caption.key)
		if caption.withoutNumbers != caption.key {
			add(kindNumbered, caption.withoutNumbers)
		}
		if len(caption.words) <= mostWords {
			add(kindWord, caption.words...)
		}
	}
}
