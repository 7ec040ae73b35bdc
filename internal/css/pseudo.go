package css

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/ascii"
	"github.com/dgx-lint/dgx-lint/internal/css/token"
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
	defer func() { p.depth-- }()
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
		s.Value, s.state = p.word(), never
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
		if s.Value = ascii.Lower(p.word()); s.Value != "select" {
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

// anPlusB parses the An+B notation, whose parts the tokenizer cuts in several ways.
func (p *parser) anPlusB(s *Simple) {
	const what = "a position such as 2, odd or 3n+1"
	if p.tok.Is('+') && p.peek().Kind == token.Ident && p.peek().Value[0]|0x20 == 'n' {
		p.advance()
	}
	t, unit := p.tok, ascii.Lower(p.tok.Value)
	switch {
	case t.Kind == token.Number && t.Integer:
		s.B, unit = integer(t.Number), ""
	case t.IsIdent("odd"):
		s.A, s.B, unit = 2, 1, ""
	case t.IsIdent("even"):
		s.A, unit = 2, ""
	case t.Kind == token.Dimension && t.Integer:
		s.A = integer(t.Number)
	case t.Kind == token.Ident && len(unit) > 1 && unit[0] == '-':
		s.A, unit = -1, unit[1:]
	case t.Kind == token.Ident:
		s.A = 1
	default:
		p.expected(what, "")
	}
	digits, dashed := strings.CutPrefix(unit, "n-")
	if unit != "" && unit != "n" && (!dashed || strings.Trim(digits, "0123456789") != "") {
		p.expected(what, "")
	}
	p.advance()
	p.skipSpace()
	switch {
	case unit == "n-":
		s.B = -p.unsigned()
	case dashed:
		number, _ := strconv.ParseFloat(digits, 64)
		s.B = -integer(number)
	case unit == "n":
		s.B = p.offset()
	}
}

// offset parses the +B of An+B, if there is one.
func (p *parser) offset() int {
	switch t := p.tok; {
	case t.Kind == token.Number && t.Integer && t.Signed:
		p.advance()
		return integer(t.Number)
	case t.Is('+'):
		p.advance()
		return p.unsigned()
	case t.Is('-'):
		p.advance()
		return -p.unsigned()
	}
	return 0
}

func (p *parser) unsigned() int {
	p.skipSpace()
	t := p.tok
	if t.Kind != token.Number || !t.Integer || t.Signed {
		p.expected("a whole number", "")
	}
	p.advance()
	return integer(t.Number)
}

func integer(x float64) int { return int(min(max(x, -math.MaxInt32), math.MaxInt32)) }

func isPseudoElement(name string) bool {
	switch name {
	case "after", "backdrop", "before", "checkmark", "column", "cue", "details-content", "file-selector-button",
		"first-letter", "first-line", "grammar-error", "interest-button", "marker", "permission-icon", "picker-icon",
		"placeholder", "scroll-marker", "scroll-marker-group", "search-text", "select-listbox", "selection",
		"spelling-error", "target-text", "view-transition":
		return true
	}
	return strings.HasPrefix(name, "-webkit-") && stateOf(name) == nil
}

const scrollbarStates = "corner-present decrement double-button end horizontal increment no-button single-button start vertical"

// canFollow reports whether Chromium allows s after a pseudo-element.
func canFollow(element, s *Simple) bool {
	if s.Kind == PseudoElement {
		return canHold(element.Name, s)
	}
	if s.Kind != PseudoClass || element.Name == "slotted" || element.Name == "column" {
		return false
	}
	if s.isPseudoClass("is", "where", "not") {
		return true // their arguments have passed this test
	}
	const userActions = "active focus focus-visible focus-within hover"
	switch name := element.Name; {
	case isElementBacked(name):
		structural := strings.HasSuffix(s.Name, "-child") || strings.HasSuffix(s.Name, "-of-type")
		return !structural && !among(s.Name, "-webkit-any current empty has host host-context root scope "+scrollbarStates)
	case name == "-webkit-resizer" || strings.HasPrefix(name, "-webkit-scrollbar"):
		return among(s.Name, "active disabled enabled hover window-inactive "+scrollbarStates)
	case strings.HasPrefix(name, "-webkit-") || name == "file-selector-button" || name == "cue" && element.Args == nil:
		return among(s.Name, userActions)
	case name == "scroll-marker":
		return among(s.Name, "target-after target-before target-current "+userActions)
	case name == "scroll-button":
		return among(s.Name, "disabled enabled "+userActions)
	case name == "scroll-marker-group":
		return among(s.Name, "focus-within hover")
	case strings.HasPrefix(name, "view-transition-"):
		return s.Name == "only-child"
	}
	return element.Name == "selection" && s.Name == "window-inactive" || element.Name == "search-text" && s.Name == "current"
}

// canHold reports whether a pseudo-element can have inner as a pseudo-element of its own.
func canHold(outer string, inner *Simple) bool {
	switch outer {
	case "before", "after":
		return inner.Name == "marker"
	case "column":
		return inner.Name == "scroll-marker"
	case "slotted":
		return inner.Name != "part" && isElementBacked(inner.Name) || strings.HasPrefix(inner.Name, "view-transition") ||
			among(inner.Name, "after backdrop before checkmark file-selector-button interest-button marker picker-icon placeholder")
	}
	return isElementBacked(outer) && inner.Name != "part" && inner.Args == nil
}

func isElementBacked(name string) bool {
	return name == "part" || name == "details-content" || name == "picker" || name == "permission-icon" || name == "select-listbox"
}
