package css

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// pseudo parses what follows the first colon of a pseudo-class or pseudo-element.
func (p *parser) pseudo(start int, at place) Simple {
	s := Simple{Kind: PseudoClass}
	if p.tok.Is(':') {
		s.Kind = PseudoElement
		p.advance()
	}
	name := p.tok
	s.Name = ascii.Lower(name.Value)
	if name.Kind != token.Ident && name.Kind != token.Function {
		p.expected("a name after the colon", "")
	}
	p.advance()
	var known bool
	switch {
	case p.extended(&s, start, name.Kind == token.Function):
		known = true
	case name.Kind == token.Function:
		known = p.call(&s, start, at)
	case s.Kind == PseudoElement:
		known = isPseudoElement(s.Name)
	case s.Name == "before" || s.Name == "after" || s.Name == "first-line" || s.Name == "first-letter":
		s.Kind, known = PseudoElement, true
	default:
		s.state = stateOf(s.Name)
		known = s.state != nil || s.Name == "scope" || s.Name == "host"
	}
	if !known {
		p.unknownPseudo(start, &s, name.Kind == token.Function)
	}
	if s.Kind == PseudoElement && at.noPseudoElements {
		p.fail(start, "", "the pseudo-element ::%s is not allowed here", s.Name)
	}
	return s
}

// call parses the arguments of s, and reports whether it takes any.
func (p *parser) call(s *Simple, start int, at place) (known bool) {
	p.depth++
	p.native++
	defer func() { p.depth, p.native = p.depth-1, p.native-1 }()
	if p.depth > MaxDepth {
		p.tooDeep = true
		p.fail(start, "", "the selector is nested over the limit of %d levels", MaxDepth)
		return true
	}
	p.skipSpace()
	inner := place{compoundOnly: at.compoundOnly, noHas: at.noHas, noPseudoElements: true, after: at.after}
	if s.Kind == PseudoClass {
		known = p.classArguments(s, start, inner)
	} else {
		known = p.elementArguments(s)
	}
	if known {
		p.closeBlock(')', "")
	}
	return known
}

// compoundPlace is the place of the argument of :host(), ::slotted() and the like.
var compoundPlace = place{compoundOnly: true, noHas: true, noPseudoElements: true}

func (p *parser) classArguments(s *Simple, start int, inner place) bool {
	switch s.Name {
	case "is", "where":
		s.Args = p.forgivingList(inner)
	case "not":
		s.Args = p.list(inner)
	case "has":
		if inner.noHas {
			p.fail(start, "write :has(a b) for :has(a:has(b))", ":has() cannot be nested here")
		}
		s.Args = p.list(place{relative: true, noHas: true, noPseudoElements: true})
	case "-webkit-any":
		s.Args = p.list(compoundPlace)
	case "host", "host-context":
		s.Args = []*Complex{p.complex(compoundPlace)}
	case "nth-child", "nth-last-child":
		p.anPlusB(s)
		if p.skipSpace(); p.tok.Kind == token.Ident && p.tok.Value == "of" {
			p.advance()
			inner.noPseudoElements, inner.compoundOnly = p.depth > 1, false
			s.Args = p.list(inner)
		}
	case "nth-of-type", "nth-last-of-type":
		p.anPlusB(s)
	case "lang", "dir":
		s.Value = p.word()
	case "state":
		name := p.word()
		s.Value, s.state = name, func(n *dom.Node) bool { return slices.Contains(n.CustomStates(), name) }
	case "active-view-transition-type":
		for s.Value, s.state = p.word(), never; p.tok.Is(','); p.word() {
			p.advance()
			p.skipSpace()
		}
	default:
		return false
	}
	return true
}

func (p *parser) elementArguments(s *Simple) bool {
	start := p.tok.Start
	switch s.Name {
	case "slotted":
		s.Args = []*Complex{p.complex(compoundPlace)}
	case "cue":
		s.Args = p.list(compoundPlace)
	case "part":
		names := []string{p.word()}
		for p.tok.Kind == token.Ident {
			names = append(names, p.word())
		}
		s.Value = strings.Join(names, " ")
	case "highlight":
		s.Value = p.word()
	case "picker":
		s.Value = ascii.Lower(p.word())
		if s.Value != "select" {
			p.fail(start, "", "::picker() takes the word select")
		}
	case "scroll-button":
		if p.tok.Is('*') {
			p.advance()
		} else if !among(ascii.Lower(p.word()), "up down left right block-start block-end inline-start inline-end") {
			p.fail(start, "", "::scroll-button() takes a direction")
		}
	case "view-transition-group", "view-transition-group-children", "view-transition-image-pair", "view-transition-new", "view-transition-old":
		if p.tok.Is('*') {
			p.advance()
		} else if !p.tok.Is('.') {
			p.word()
		}
		for p.tok.Is('.') {
			p.advance()
			p.word()
		}
	default:
		return false
	}
	return true
}

// word parses an identifier and the space after it.
func (p *parser) word() string {
	word := p.tok.Value
	if p.tok.Kind == token.String {
		p.expected("a name", "leave out the quotes")
	} else if p.tok.Kind != token.Ident {
		p.expected("a name", "")
	}
	p.advance()
	p.skipSpace()
	return word
}

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }
