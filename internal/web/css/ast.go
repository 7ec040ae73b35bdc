// Package css parses and matches selectors as Chromium does. It has its own parser,
// combinators and pseudo-classes; cascadia matches the plain compounds between them.
package css

import (
	"iter"
	"slices"

	"github.com/andybalholm/cascadia"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Span is a range of bytes in a selector's text; End is exclusive.
type Span struct{ Start, End int }

// Selector is a parsed selector list. It never changes, so goroutines can share it.
type Selector struct {
	Text string
	List []*Complex
}

// Complex is compounds joined by combinators: one entry of a selector list.
type Complex struct {
	Span
	Compounds   []Compound
	Specificity Specificity
	// Tail is the end of the last compound from its first pseudo-element on, if it has one.
	Tail []Simple
}

// Combinator joins a compound to the one before it.
type Combinator byte

// The combinators, as their characters.
const (
	// None is the combinator of a first compound, except in :has().
	None       Combinator = 0
	Descendant Combinator = ' '
	Child      Combinator = '>'
	Adjacent   Combinator = '+'
	Sibling    Combinator = '~'
)

// Compound is simple selectors that apply to one element. Its Span leaves out the combinator.
type Compound struct {
	Span
	Combinator Combinator
	Simples    []Simple

	namespace namespace
	// plain is set if cascadia can match the whole compound.
	plain cascadia.Matcher
}

// Kind is the type of a simple selector.
type Kind uint8

// The kinds of simple selector.
const (
	Type Kind = iota
	Universal
	ID
	Class
	Attribute
	PseudoClass
	PseudoElement
	// Nesting is &.
	Nesting
)

// Simple is one simple selector. Its Span includes the #, dot, colons or brackets.
type Simple struct {
	Span
	Kind Kind
	// Name has its escapes decoded, and is in lower case unless it is an id or a class.
	Name string
	// Operator is an attribute's =, ~=, |=, ^=, $= or *=, or "" where it only has to be present.
	Operator string
	// Value is an attribute's value, or the words in :lang(), :dir(), ::part() and the like.
	Value string
	// NameAt is set on a type, an id, a class and an attribute. ValueAt includes an attribute's quotes.
	NameAt, ValueAt Span
	// IgnoreCase is an attribute's i flag.
	IgnoreCase bool
	// A and B are the An+B of :nth-child() and its kin.
	A, B int
	// Args are the selectors in :is(), :not(), :has(), :nth-child(of), :host() and the like.
	Args []*Complex
	// Extra is set on the pseudo-class of an Extension.
	Extra *Extra

	namespace namespace
	// written is the name of a type or an attribute in its own case, which counts in XML.
	written string
	// state decides a pseudo-class that depends on the element alone.
	state func(*dom.Node) bool
}

// namespace is what a prefix selects.
type namespace uint8

const (
	anyNamespace namespace = iota
	noNamespace
	htmlNamespace
	svgNamespace
	mathNamespace
	xlinkNamespace
	xmlNamespace
	otherNamespace
)

// Specificity packs the counts of ids, classes and types, so that the greater one wins.
type Specificity uint32

const (
	typeWeight  Specificity = 1
	classWeight Specificity = 1 << 8
	idWeight    Specificity = 1 << 16
)

// plus adds two specificities; each count stops at 255, as in Chromium.
func (s Specificity) plus(other Specificity) Specificity {
	var sum Specificity
	for _, mask := range [...]Specificity{0xff * typeWeight, 0xff * classWeight, 0xff * idWeight} {
		sum |= min(s&mask+other&mask, mask)
	}
	return sum
}

func (s *Simple) specificity() Specificity {
	var own, greatest Specificity
	switch {
	case s.Kind == ID:
		own = idWeight
	case s.Kind == Type || s.Kind == PseudoElement:
		own = typeWeight
	case s.isPseudoClass("where"):
		return 0
	case s.isPseudoClass("-webkit-any"):
		return classWeight
	case s.Kind != Universal && s.Kind != Nesting && !s.isPseudoClass("is", "not", "has"):
		own = classWeight
	}
	for _, arg := range s.Args {
		greatest = max(greatest, arg.Specificity)
	}
	return own.plus(greatest)
}

func (s *Simple) isPseudoClass(names ...string) bool {
	return s.Kind == PseudoClass && slices.Contains(names, s.Name)
}

// Subject returns the last compound, which the matched element has to satisfy.
func (c *Complex) Subject() *Compound { return &c.Compounds[len(c.Compounds)-1] }

// Simples yields every simple selector in the order of the text, those in arguments too.
func (s *Selector) Simples() iter.Seq[*Simple] {
	return func(yield func(*Simple) bool) { walk(s.List, yield) }
}

func walk(list []*Complex, yield func(*Simple) bool) bool {
	for _, c := range list {
		for _, compound := range c.Compounds {
			for i := range compound.Simples {
				// The arguments of & belong to another rule's text.
				if s := &compound.Simples[i]; !yield(s) || s.Kind != Nesting && !walk(s.Args, yield) {
					return false
				}
			}
		}
	}
	return true
}
