package css

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

// The limits on a selector. Only MaxDepth holds in style sheets.
const (
	MaxLength = 64 << 10
	MaxDepth  = 128
)

// Parse parses the argument of querySelectorAll. The error is a *source.SyntaxError.
func Parse(text string) (*Selector, error) { return parseQuery(text, Context{}) }

func parseQuery(text string, context Context) (*Selector, error) {
	if len(text) > MaxLength {
		return nil, &source.SyntaxError{Message: fmt.Sprintf("the selector is over the limit of %d KB", MaxLength>>10)}
	}
	p := newParser(text, context)
	list := p.list(place{})
	if p.err != nil {
		if context.extension == nil {
			explain(p.err, text)
		} else if p.err.Hint == "" {
			p.err.Hint = escapeHint(text, p.err.Offset)
		}
		return nil, p.err
	}
	return &Selector{text, list}, nil
}

// Context is what surrounds a selector in a style sheet.
type Context struct {
	// Parent is the selector of the enclosing style rule, which & stands for.
	Parent *Selector
	// Scoped is set directly inside @scope.
	Scoped bool
	// Namespaces maps the prefixes of @namespace to addresses; "" is the default one.
	Namespaces map[string]string
	// Strict makes :is() and :where() reject what they would forgive, as @supports does.
	Strict bool

	extension *Extension
}

// ParseRule parses the selector of a style rule.
func ParseRule(text string, context Context) (*Selector, error) {
	p := newParser(text, context)
	list := p.list(place{nested: context.Parent != nil || context.Scoped})
	if p.err != nil {
		return nil, p.err
	}
	return &Selector{text, list}, nil
}

// parser keeps its first error; after one, tok is EOF and every loop ends.
type parser struct {
	Context
	scanner token.Scanner
	tok     token.Token
	// end is where the token before tok ends.
	end   int
	depth int
	// native counts the browser's own functions around tok, inside which an extension does not hold.
	native int
	err    *source.SyntaxError
	// tooDeep makes err one that :is() does not forgive.
	tooDeep bool
}

// place is what the position of a selector list allows.
type place struct {
	// relative and nested selectors may start with a combinator.
	relative, nested bool
	compoundOnly     bool
	noPseudoElements bool
	noHas            bool
	// after is the pseudo-element that the list's pseudo-class follows.
	after *Simple
}

func newParser(text string, context Context) *parser {
	p := &parser{Context: context, scanner: token.Scanner{Text: text}}
	p.advance()
	return p
}

func (p *parser) advance() {
	if p.err == nil {
		p.end = p.tok.End
		p.tok = p.scanner.Next()
	}
}

func (p *parser) peek() token.Token {
	ahead := p.scanner
	return ahead.Next()
}

func (p *parser) skipSpace() (skipped bool) {
	for ; p.tok.Kind == token.Space; p.advance() {
		skipped = true
	}
	return skipped
}

func (p *parser) fail(offset int, hint, format string, args ...any) {
	if p.err == nil {
		p.err = &source.SyntaxError{Offset: offset, Message: fmt.Sprintf(format, args...), Hint: hint}
		p.tok = token.Token{Start: offset, End: offset}
	}
}

// expected fails at the current token.
func (p *parser) expected(what, hint string) {
	found := "the end"
	switch text := p.scanner.Text[p.tok.Start:p.tok.End]; p.tok.Kind {
	case token.EOF:
	case token.Space:
		found = "a space"
	default:
		found = fmt.Sprintf("%.40q", text)
	}
	p.fail(p.tok.Start, hint, "expected %s, found %s", what, found)
}

func (p *parser) atListEnd() bool { return p.tok.Kind == token.EOF || p.depth > 0 && p.tok.Is(')') }

func (p *parser) list(at place) []*Complex {
	var list []*Complex
	for {
		list = append(list, p.complex(at))
		if !p.tok.Is(',') {
			return list
		}
		p.advance()
	}
}

// forgivingList drops the entries that are invalid.
func (p *parser) forgivingList(at place) []*Complex {
	if p.Strict {
		return p.list(at)
	}
	var list []*Complex
	for {
		start := p.tok.Start
		if entry := p.complex(at); p.err == nil {
			list = append(list, entry)
		} else if !p.tooDeep {
			p.err, p.scanner.Pos = nil, start
			p.scanner.Until(",)")
			p.advance()
		}
		if !p.tok.Is(',') {
			return list
		}
		p.advance()
	}
}

func (p *parser) complex(at place) *Complex {
	p.skipSpace()
	c := &Complex{Span: Span{Start: p.tok.Start}}
	combinator := None
	if at.relative || at.nested {
		combinator = p.combinator()
	} else if p.extension != nil && p.native == 0 {
		combinator = p.combinator()
		if combinator != None {
			c.Compounds = append(c.Compounds, impliedScope(c.Start))
		}
	}
	for p.err == nil {
		c.Compounds = append(c.Compounds, p.compound(combinator, at))
		c.End = p.end
		simples := c.Subject().Simples
		if i := slices.IndexFunc(simples, func(s Simple) bool { return s.Kind == PseudoElement }); i >= 0 {
			c.Tail = simples[i:]
		}
		spaced := p.skipSpace()
		if p.atListEnd() || p.tok.Is(',') {
			break
		}
		offset := p.tok.Start
		combinator = p.combinator()
		switch {
		case combinator == None && !spaced:
			p.expected("a combinator or a comma", p.strayHint(simples))
		case c.Tail != nil:
			p.fail(offset, "", "nothing can follow the pseudo-element ::%s", c.Tail[0].Name)
		case at.compoundOnly:
			p.fail(offset, "", "a combinator is not allowed here")
		case combinator == None:
			combinator = Descendant
		}
	}
	if p.err == nil {
		p.finish(c, at)
	}
	return c
}

func (p *parser) combinator() Combinator {
	switch combinator := Combinator(p.tok.Mark); combinator {
	case Child, Adjacent, Sibling:
		p.advance()
		p.skipSpace()
		return combinator
	default:
		return None
	}
}

// finish spells out what a relative or nested selector leaves implied, and weighs it.
func (p *parser) finish(c *Complex, at place) {
	implied := at.nested && (c.Compounds[0].Combinator != None || !p.namesParent(c))
	if (implied || at.relative) && c.Compounds[0].Combinator == None {
		c.Compounds[0].Combinator = Descendant
	}
	if implied {
		c.Compounds = slices.Insert(c.Compounds, 0, Compound{Simples: []Simple{p.nesting()}})
	}
	for _, compound := range c.Compounds {
		for i := range compound.Simples {
			c.Specificity = c.Specificity.plus(compound.Simples[i].specificity())
		}
	}
}

func (p *parser) namesParent(c *Complex) bool {
	return !walk([]*Complex{c}, func(s *Simple) bool {
		return s.Kind != Nesting && (!p.Scoped || !s.isPseudoClass("scope"))
	})
}

// nesting returns &, which outside a style rule is :where(:scope).
func (p *parser) nesting() Simple {
	if p.Parent == nil {
		return Simple{Kind: Nesting}
	}
	return Simple{Kind: Nesting, Args: p.Parent.List}
}

// closeBlock reads a closing bracket, which the end of the text also stands for.
func (p *parser) closeBlock(closer byte, hint string) {
	p.skipSpace()
	if !p.tok.Is(closer) && (p.tok.Kind != token.EOF || p.extension != nil) {
		p.expected(fmt.Sprintf("%q", string(rune(closer))), hint)
	}
	p.advance()
}
