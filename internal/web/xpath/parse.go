package xpath

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// Parse parses an expression. Its error is a *source.SyntaxError.
func Parse(text string) (*Expr, error) {
	if len(text) > maxBytes {
		return nil, &source.SyntaxError{Message: "the expression is longer than the limit of 64 KB"}
	}
	p := parser{text: text, token: scan(text, 0)}
	if p.token.kind == endToken {
		return nil, &source.SyntaxError{Message: "the expression is empty"}
	}
	root := p.expression()
	if p.token.kind != endToken {
		p.unexpected("the end of the expression")
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Expr{Text: text, Root: root, childPath: asChildPath(root)}, nil
}

type parser struct {
	text  string
	token token
	// end is where the last token that was taken ends.
	end   int
	depth int
	err   *source.SyntaxError
}

func (p *parser) take() token {
	taken := p.token
	p.end, p.token = taken.End, scan(p.text, taken.End)
	return taken
}

func (p *parser) peek() token { return scan(p.text, p.token.End) }

func (p *parser) accept(text string) bool {
	if !p.token.is(text) {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(strconv.Quote(text))
	}
}

// since describes a node that runs from start to the last token taken.
func (p *parser) since(start int, k kind, operands ...Node) nodeFacts {
	f := nodeFacts{span: Span{start, max(start, p.end)}, kind: k}
	for _, operand := range operands {
		f.uses |= operand.facts().uses
	}
	return f
}

func (p *parser) nested(parse func() Node) Node {
	if p.depth > maxDepth {
		p.fail(p.token.Start, fmt.Sprintf("the expression is nested deeper than the limit of %d", maxDepth), "")
	}
	p.depth++
	defer func() { p.depth-- }()
	return parse()
}

func (p *parser) expression() Node {
	return p.nested(func() Node { return p.binary(1) })
}

// operator returns the precedence of a binary operator, or 0, and the kind of its result.
func operator(text string) (precedence int, result kind) {
	switch text {
	case "or":
		return 1, booleanKind
	case "and":
		return 2, booleanKind
	case "=", "!=":
		return 3, booleanKind
	case "<", "<=", ">", ">=":
		return 4, booleanKind
	case "+", "-":
		return 5, numberKind
	case "*", "div", "mod":
		return 6, numberKind
	}
	return 0, 0
}

func (p *parser) binary(lowest int) Node {
	start := p.token.Start
	left := p.unary()
	for {
		precedence, result := operator(p.token.text)
		if precedence < lowest {
			return left
		}
		op := p.take().text
		right := p.binary(precedence + 1)
		left = &Binary{p.since(start, result, left, right), op, left, right}
	}
}

func (p *parser) unary() Node {
	start := p.token.Start
	if p.accept("-") {
		operand := p.nested(p.unary)
		return &Negation{p.since(start, numberKind, operand), operand}
	}
	first := p.path()
	if !p.token.is("|") {
		return first
	}
	arms := []Node{first}
	for p.accept("|") {
		arms = append(arms, p.path())
	}
	return &Union{p.since(start, nodesKind, arms...), arms}
}

func (p *parser) filter() Node {
	start := p.token.Start
	primary := p.primary()
	if predicates := p.predicates(); predicates != nil {
		return &Filter{p.since(start, nodesKind, primary), primary, predicates}
	}
	return primary
}

func (p *parser) predicates() []Node {
	var predicates []Node
	for p.accept("[") {
		predicates = append(predicates, p.expression())
		p.expect("]")
	}
	return predicates
}

func (p *parser) atPrimary() bool {
	if p.token.kind == nameToken {
		_, isTest := nodeType(p.token.text)
		return !isTest && p.peek().is("(")
	}
	return p.token.kind == literalToken || p.token.kind == numberToken || p.token.is("(") || p.token.is("$")
}

func (p *parser) primary() Node {
	t := p.take()
	switch {
	case t.kind == literalToken:
		return &Literal{p.since(t.Start, stringKind), t.text[1 : len(t.text)-1]}
	case t.kind == numberToken:
		return &Number{p.since(t.Start, numberKind), parseNumber(t.text)}
	case t.kind == nameToken:
		return p.call(t)
	case t.is("$"):
		if p.token.kind != nameToken {
			p.unexpected("the name of a variable")
		}
		name := p.take().text
		return &Variable{p.since(t.Start, stringKind), name}
	}
	inner := p.expression()
	p.expect(")")
	return &Group{p.since(t.Start, inner.facts().kind, inner), inner}
}

func (p *parser) call(name token) Node {
	sig, known := signatureOf(name.text)
	if !known {
		p.fail(name.Start, fmt.Sprintf("XPath 1.0 has no function %s()", words.Shorten(name.text, quotedLength)), functionHint(name.text))
	}
	p.take()
	var args []Node
	for more := !p.token.is(")"); more; more = p.accept(",") {
		args = append(args, p.expression())
	}
	p.expect(")")
	if len(args) < sig.least || len(args) > sig.most {
		p.fail(name.Start, fmt.Sprintf("%s() takes %s, not %d", name.text, sig.arity(), len(args)), "")
	}
	call := &Call{p.since(name.Start, sig.result, args...), name.text, args}
	call.uses |= sig.uses
	if len(args) == 0 && sig.most == 1 {
		call.uses |= usesNode
	}
	return call
}

// Check returns a *source.SyntaxError if the expression can select nothing because its
// value is no node set, which makes document.evaluate throw on every page.
func (x *Expr) Check() error {
	k := x.Root.facts().kind
	if k == nodesKind {
		return nil
	}
	err := &source.SyntaxError{Offset: x.Root.Span().Start, Message: "the expression gives a " + k.String() + ", not elements"}
	switch {
	case strings.HasPrefix(x.Text, "xpath="):
		err.Hint = `"xpath=" is Playwright's prefix: leave it out`
	case !strings.Contains(x.Text, "/") && strings.ContainsAny(x.Text, ">+"):
		err.Hint = `if this is a CSS selector, give it the type "css"`
	case k == booleanKind:
		err.Hint = "put a condition in a predicate, as in //h1[. = 'Orders'], and join paths with |"
	}
	return err
}
