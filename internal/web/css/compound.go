package css

import (
	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/css/token"
)

func (p *parser) compound(combinator Combinator, at place) Compound {
	c := Compound{Span: Span{Start: p.tok.Start}, Combinator: combinator}
	if address, ok := p.Namespaces[""]; ok && p.depth == 0 {
		c.namespace = namespaceAt(address)
	}
	if at.after == nil && (p.tok.Kind == token.Ident || p.tok.Is('*') || p.tok.Is('|')) {
		c.Simples = append(c.Simples, p.typeSelector(&c))
	}
	for p.tok.Kind == token.Hash || p.tok.Is('.') || p.tok.Is('[') || p.tok.Is(':') || p.tok.Is('&') {
		start := p.tok.Start
		s := p.simple(at)
		s.Span = Span{start, p.end}
		if at.after != nil && !canFollow(at.after, &s) {
			p.fail(start, "", "%.40q cannot follow the pseudo-element ::%s", p.scanner.Text[start:max(start, p.end)], at.after.Name)
		}
		c.Simples = append(c.Simples, s)
		if s.Kind == PseudoElement {
			at.after = &c.Simples[len(c.Simples)-1]
		}
	}
	if len(c.Simples) == 0 {
		p.expected("a selector", p.missingHint())
	}
	c.End = p.end
	c.plain = plainMatcher(&c)
	return c
}

func (p *parser) typeSelector(c *Compound) Simple {
	s := Simple{Span: Span{Start: p.tok.Start}}
	if prefix, ok := p.prefix(); ok {
		c.namespace = prefix
	}
	switch {
	case p.tok.Is('*'):
		s.Kind = Universal
	case p.tok.Kind == token.Ident:
		s.Kind, s.Name, s.written = Type, ascii.Lower(p.tok.Value), p.tok.Value
		s.NameAt = Span{p.tok.Start, p.tok.End}
	default:
		p.expected("an element name", "")
	}
	p.advance()
	s.End = p.end
	return s
}

func (p *parser) simple(at place) Simple {
	first := p.tok
	p.advance()
	switch {
	case first.Kind == token.Hash:
		if !first.ID {
			p.fail(first.Start, "write #"+Escape(first.Value)+" or [id="+Quote(first.Value)+"]", "an id cannot start like a number unless it is escaped")
		}
		return Simple{Kind: ID, Name: first.Value, NameAt: Span{first.Start + 1, first.End}}
	case first.Is('.'):
		name := p.tok
		if p.tok.Kind != token.Ident {
			p.expected("a class name", "")
		}
		p.advance()
		return Simple{Kind: Class, Name: name.Value, NameAt: Span{name.Start, name.End}}
	case first.Is('['):
		return p.attribute()
	case first.Is('&'):
		return p.nesting()
	}
	return p.pseudo(first.Start, at)
}
