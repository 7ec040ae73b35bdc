package css

import (
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Extension is what another engine, such as Playwright's, adds to the grammar. Any of
// its selectors may start with a combinator, which implies :scope, and every bracket must close.
type Extension struct {
	// Takes returns what a pseudo-class of the engine takes, or NotExtended.
	Takes func(name string) Takes
	// Hint says what to write for an unknown pseudo-class, or returns "".
	Hint func(name string) string
}

// Takes is the form of a pseudo-class's arguments.
type Takes uint8

// The forms of arguments.
const (
	NotExtended Takes = iota
	TakesNothing
	// TakesSelectors allows a number after the last one.
	TakesSelectors
	TakesStrings
)

// Extra has the arguments of an extension's pseudo-class, other than its selectors.
type Extra struct {
	Strings []token.Token
	Number  *float64
}

// ParseExtended is Parse for another engine. A Matcher takes the engine's pseudo-classes to match always.
func ParseExtended(text string, extension *Extension) (*Selector, error) {
	return parseQuery(text, Context{extension: extension, Strict: true})
}

// Native reports whether n matches the part of a compound that a browser knows.
func (m *Matcher) Native(c *Compound, n *dom.Node) bool {
	m.enter(n.Tree, n)
	return m.compound(c, n)
}

func matchesAlways(*dom.Node) bool { return true }

func impliedScope(at int) Compound {
	span := Span{at, at}
	return Compound{Span: span, Simples: []Simple{{Span: span, Kind: PseudoClass, Name: "scope", Extra: &Extra{}, state: matchesAlways}}}
}

// extended parses the arguments of s if it is the extension's, and reports whether it is.
func (p *parser) extended(s *Simple, start int, isCall bool) bool {
	if p.extension == nil || p.native > 0 || s.Kind != PseudoClass {
		return false
	}
	takes := p.extension.Takes(s.Name)
	if takes == NotExtended {
		return false
	}
	s.Extra, s.state = &Extra{}, matchesAlways
	switch {
	case takes == TakesNothing && isCall:
		p.fail(start, "write :"+s.Name+" without parentheses", ":%s takes no arguments", s.Name)
	case takes != TakesNothing && !isCall:
		p.fail(start, p.extension.Hint(s.Name), ":%s needs an argument in parentheses", s.Name)
	case p.depth >= MaxDepth:
		p.fail(start, "", "the selector is nested over the limit of %d levels", MaxDepth)
	case isCall:
		p.depth++
		for p.extraArgument(s, takes); p.tok.Is(',') && s.Extra.Number == nil; p.extraArgument(s, takes) {
			p.advance()
		}
		p.depth--
		p.closeBlock(')', "")
	}
	return true
}

func (p *parser) extraArgument(s *Simple, takes Takes) {
	p.skipSpace()
	switch {
	case takes == TakesStrings && p.tok.Kind != token.String:
		p.expected("a string", "put the text in quotes")
	case takes == TakesStrings:
		s.Extra.Strings = append(s.Extra.Strings, p.tok)
		p.advance()
	case p.tok.Kind == token.Number && len(s.Args) > 0:
		s.Extra.Number = new(p.tok.Number)
		p.advance()
	default:
		s.Args = append(s.Args, p.complex(place{}))
	}
	p.skipSpace()
}
