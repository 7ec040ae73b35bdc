package locator

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/traits"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/schema"
)

// TermKind is what a term is compared with.
type TermKind string

// The kinds of term.
const (
	TextTerm        TermKind = "text"
	NameTerm        TermKind = "name"
	LabelTerm       TermKind = "label"
	DescriptionTerm TermKind = "description"
	// ValueTerm is what a field holds now.
	ValueTerm TermKind = "value"

	// These four are the value of an attribute. AttributeTerm is that of any other, such as placeholder.
	TestIDTerm    TermKind = "test id"
	IDTerm        TermKind = "id"
	ClassTerm     TermKind = "class"
	AttributeTerm TermKind = "attribute"

	// These four are names. An attribute that is written out has a term for its name, before that of its value.
	// A RoleTerm has an Attribute where it is written as one, as in [role=tab].
	AttributeNameTerm TermKind = "attribute name"
	TagTerm           TermKind = "tag"
	RoleTerm          TermKind = "role"
	PseudoClassTerm   TermKind = "pseudo-class"
)

// Term is one thing that a locator asks for.
type Term struct {
	Kind TermKind
	// Attribute is in lower case, and "" for a term that reads none.
	Attribute string
	// Pattern has the value, without quotes or escapes, and how the framework compares it, white space aside.
	Pattern
	// At is the whole test, such as [name="q"], where Text is only the q.
	At call.Place
	// Role and Tag are what the same link asks of the same element, in lower case, or "".
	Role, Tag string
	// Link is the index of the locator's own link that holds the term, however deep.
	Link int
	// Negated is set inside any negation, and Alternative on each side of an "or" or a list.
	Negated, Alternative bool

	// isClosed is set once the term's element has been described, so that it takes no other's role or tag.
	isClosed bool
}

// IsNeeded reports whether the locator can match only where the term does.
func (t Term) IsNeeded() bool { return !t.Negated && !t.Alternative }

// IsLiteral reports whether the term is neither a regular expression nor has a hole.
func (t Term) IsLiteral() bool { return t.Regexp == nil && !t.Text.HasHole() }

// IsWords reports whether the term is a text, a name or a label.
func (t Term) IsWords() bool { return t.Kind == TextTerm || t.Kind == NameTerm || t.Kind == LabelTerm }

// IsAttributeValue reports whether the term is compared with the value of its Attribute.
func (t Term) IsAttributeValue() bool { return t.Attribute != "" && t.Kind != AttributeNameTerm }

// IsWholeTestID reports whether the term spells out one test id.
func (t Term) IsWholeTestID() bool {
	isWhole := t.Comparison == Equals && !t.IgnoreCase && t.Text.Value != ""
	return t.Kind == TestIDTerm && t.Attribute != call.Hole && t.IsLiteral() && isWhole
}

// IsProse reports whether the term is words for people to read, in an attribute or not.
func (t Term) IsProse() bool { return t.IsWords() || volatile.IsProse(t.Attribute) }

// NewTerm returns a term that stands where its text does.
func NewTerm(kind TermKind, pattern Pattern) Term {
	return Term{Kind: kind, Pattern: pattern, At: pattern.Text.Whole()}
}

// Terms lists what a locator asks for, link by link.
func Terms(l *Locator) (terms []Term) {
	unmarked := 0
	for i := range l.Links {
		own := closed(l.Links[i].Terms())
		for j := range own {
			own[j].Link = i
		}
		terms = joined(terms, own)
		if l.Links[i].Kind == Or {
			alternatives(terms[unmarked:])
			unmarked = len(terms)
		}
	}
	return terms
}

// Terms lists what one link asks for.
func (link *Link) Terms() []Term {
	terms := described(append(link.searchTerms(), link.Besides...))
	if link.Negated {
		return negated(terms)
	}
	return terms
}

func (link *Link) searchTerms() []Term {
	s := link.Search
	switch {
	case link.Other != nil:
		return Terms(link.Other)
	case link.Kind == HasText:
		return []Term{NewTerm(TextTerm, *link.Pattern)}
	case link.CSS != nil:
		return link.listTerms(link.CSS.List)
	case link.XPath != nil:
		return link.expressionTerms(link.XPath.Root)
	case s == nil:
		return nil
	case s.Type == schema.Role:
		return link.roleTerms()
	case s.Type == schema.Text:
		return []Term{link.term(TextTerm, MapPattern(s, TextTerm, link.Query))}
	case s.Type == schema.Label:
		return []Term{link.term(LabelTerm, MapPattern(s, LabelTerm, link.Query))}
	}
	return link.attributeTerms()
}

// term takes the link's own Pattern, or for a link without one, the given.
func (link *Link) term(kind TermKind, otherwise Pattern) Term {
	return NewTerm(kind, *cmp.Or(link.Pattern, &otherwise))
}

func (link *Link) roleTerms() []Term {
	terms := []Term{nameTerm(RoleTerm, link.Query)}
	if link.Pattern != nil {
		terms = append(terms, NewTerm(NameTerm, *link.Pattern))
	}
	if link.Role != nil && link.Role.Description != nil {
		terms = append(terms, NewTerm(DescriptionTerm, *link.Role.Description))
	}
	return terms
}

func (link *Link) attributeTerms() (terms []Term) {
	name, value := Attribute(link.Search)
	text := link.Query
	if link.Search.Type == schema.DataAttr {
		terms, text = []Term{nameTerm(AttributeNameTerm, link.Query)}, link.Value
	}
	if value == nil {
		return terms
	}
	term := link.term(TestIDTerm, Pattern{Text: text, Comparison: Equals})
	if term.Attribute = name; link.Search.Type != schema.TestID {
		term.Kind = kindOfValue(name)
	}
	return append(terms, term)
}

func nameTerm(kind TermKind, name call.Text) Term {
	term := NewTerm(kind, Pattern{Text: name, Comparison: Equals, IgnoreCase: true})
	if kind == AttributeNameTerm {
		term.Attribute = ascii.Lower(name.Value)
	}
	return term
}

func kindOfValue(attribute string) TermKind {
	switch {
	case attribute == "id":
		return IDTerm
	case attribute == "class":
		return ClassTerm
	case attribute == "role":
		return RoleTerm
	case traits.IsTestAttribute(attribute):
		return TestIDTerm
	}
	return AttributeTerm
}

// described gives the terms of one element the role and the tag that are needed among them.
func described(terms []Term) []Term {
	var role, tag string
	for _, t := range terms {
		isSure := !t.isClosed && t.IsNeeded() && t.IsLiteral() && t.Comparison == Equals
		if isSure && t.Kind == TagTerm {
			tag = ascii.Lower(t.Text.Value)
		}
		if isSure && t.Kind == RoleTerm {
			role = ascii.Lower(t.Text.Value)
		}
	}
	for i := range terms {
		if t := &terms[i]; !t.isClosed {
			t.Role, t.Tag = cmp.Or(t.Role, role), cmp.Or(t.Tag, tag)
		}
	}
	return terms
}

// joined spares a copy where the first list is empty, as it mostly is.
func joined(first, second []Term) []Term {
	if len(first) == 0 {
		return second
	}
	return append(first, second...)
}

// closed is described for an element of which nothing more is asked.
func closed(terms []Term) []Term { return each(described(terms), func(t *Term) { t.isClosed = true }) }

func negated(terms []Term) []Term { return each(described(terms), func(t *Term) { t.Negated = true }) }

func alternatives(terms []Term) []Term {
	return each(described(terms), func(t *Term) { t.Alternative = true })
}

func each(terms []Term, change func(*Term)) []Term {
	for i := range terms {
		change(&terms[i])
	}
	return terms
}
