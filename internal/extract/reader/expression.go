package reader

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// grammar is what tells one language from another. The lexer and the parser of expressions know no more of it.
type grammar struct {
	lineComment      string
	hasBlockComments bool
	// hasDirectives is set if a line that starts with # is no code.
	hasDirectives bool
	// hasIndentation is set if the start of a line is a token.
	hasIndentation bool
	// stringPrefixes are the letters that may stand before a quote. With f or $ a string has fields, and with r or @ no escapes.
	stringPrefixes string
	escape         call.Escape
	// operators are the words among them, this are the names of a method's own object, and ignored change no value.
	operators, this, ignored []string

	statements func(*parser, []token) []*syntax.Node
	// ownStatement reads those that a language has besides Java's, or returns nil.
	ownStatement func(p *parser, tokens []token, annotations []*syntax.Node) (statements []*syntax.Node, rest []token)
	// wholeForm reads the expressions that bind less tightly than any operator, or returns nil.
	wholeForm func(*parser, []token) *syntax.Node
	// primary reads a group, or any other start of an operand that the language has of its own. Else it returns nil.
	primary func(*parser, []token) (node *syntax.Node, rest []token)
	// braces reads those that follow an operand, where the language has that.
	braces func(p *parser, operand *syntax.Node, braces token) *syntax.Node
	// unbroken returns how many tokens at the start belong together, though they may have commas.
	unbroken func([]token) int
}

// parser reads what the languages share: operands, calls and members, and operators without their precedence.
type parser struct {
	*grammar
	file  *source.File
	depth int
	err   *source.SyntaxError
}

func (g *grammar) parse(file *source.File) (*syntax.Node, *source.SyntaxError) {
	l := lexer{grammar: g, text: file.Text}
	tokens := l.tokens(0)
	if l.at < len(l.text) {
		l.fail(l.at, "%q closes nothing", l.text[l.at:l.at+1])
	}
	if l.err != nil {
		return nil, l.err
	}
	p := &parser{grammar: g, file: file}
	statements := g.statements(p, tokens)
	if p.err != nil {
		return nil, p.err
	}
	return syntax.NewFile(file, statements), nil
}

// JSON returns a module whose whole is the value of a JSON file, which may have comments and trailing commas.
func JSON(file *source.File) (*syntax.Node, *source.SyntaxError) {
	json := java
	json.primary = python.primary // Its lists and objects are written as Python's are.
	json.statements = func(p *parser, tokens []token) []*syntax.Node {
		return []*syntax.Node{{Kind: syntax.Export, Text: syntax.ExportWhole, X: p.expression(tokens)}}
	}
	return json.parse(file)
}

// enter counts a level of nesting, and reports whether it is within the limit. Call leave either way.
func (p *parser) enter(tokens []token) bool {
	p.depth++
	if p.depth > syntax.MaxDepth && p.err == nil {
		p.err = syntax.TooDeep(at(tokens, 0).span.Start)
	}
	return p.err == nil
}

func (p *parser) leave() { p.depth-- }

// expression reads all of tokens as one expression.
func (p *parser) expression(tokens []token) *syntax.Node {
	node := &syntax.Node{Span: spanOf(tokens)}
	defer p.leave()
	if !p.enter(tokens) {
		return node
	}
	if whole := p.wholeForm(p, tokens); whole != nil {
		return whole
	}
	var operators []string
	for len(tokens) > 0 {
		switch {
		case slices.ContainsFunc(p.ignored, tokens[0].is):
			tokens = tokens[1:]
		case tokens[0].kind == operator, slices.ContainsFunc(p.operators, tokens[0].is):
			operators = append(operators, tokens[0].text)
			tokens = tokens[1:]
		default:
			var operand *syntax.Node
			operand, tokens = p.operand(tokens)
			node.Items = append(node.Items, operand)
		}
	}
	return combine(node, operators)
}

// combine gives a kind to the node whose Items are the operands of some operators, where it has one.
func combine(node *syntax.Node, operators []string) *syntax.Node {
	node.Text = strings.Join(slices.Compact(slices.Clone(operators)), " ")
	if len(node.Items) == len(operators)+1 && node.Text == "+" {
		node.Kind = syntax.Concat
	}
	if len(node.Items) != 1 {
		return node
	}
	switch operand := node.Items[0]; node.Text {
	case "":
		return operand
	case "*", "**":
		return &syntax.Node{Kind: syntax.Spread, X: operand, Span: node.Span}
	case "++", "--":
		return &syntax.Node{Kind: syntax.Assign, X: operand, Span: node.Span}
	case "-":
		if operand.Kind == syntax.Number {
			return &syntax.Node{Kind: syntax.Number, Text: "-" + operand.Text, Span: node.Span}
		}
	}
	return node
}

// update reads a += b and its kin, after which the target is unknown. For other tokens it returns nil.
func (p *parser) update(tokens []token) *syntax.Node {
	i := slices.IndexFunc(tokens, func(t token) bool {
		return t.kind == operator && slices.Contains([]string{"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="}, t.text)
	})
	if i <= 0 {
		return nil
	}
	assign := &syntax.Node{Kind: syntax.Assign, X: p.expression(tokens[:i]), Span: spanOf(tokens)}
	return &syntax.Node{Items: nodes(p.expression(tokens[i+1:]), assign), Span: assign.Span}
}

// operand reads a name, literal or group with the members, calls and indexes that follow it.
func (p *parser) operand(tokens []token) (node *syntax.Node, rest []token) {
	start := tokens[0].span.Start
	node, rest = p.first(tokens)
	for range syntax.MaxDepth {
		next := at(rest, 0)
		span := source.Span{Start: start, End: next.span.End}
		switch {
		case next.is(".") && at(rest, 1).kind == word:
			name := rest[1]
			span.End = name.span.End
			node = &syntax.Node{Kind: syntax.Member, X: node, Text: name.text, At: name.span.Start, Span: span}
			rest = rest[1:]
		case next.is("("):
			node = &syntax.Node{Kind: syntax.Call, X: node, Items: p.arguments(next), Span: span}
		case next.is("["):
			node = &syntax.Node{Kind: syntax.Index, X: node, Items: nodes(p.expression(next.inner)), Span: span}
		case next.is("{") && p.braces != nil:
			node = p.braces(p, node, next)
		default:
			return node, rest
		}
		rest = rest[1:]
	}
	return node, rest
}

// first reads the start of an operand.
func (p *parser) first(tokens []token) (node *syntax.Node, rest []token) {
	if tokens[0].kind == text {
		return p.strings(tokens)
	}
	if node, rest = p.primary(p, tokens); node != nil {
		return node, rest
	}
	node = nameOf(tokens[0])
	switch node.Text {
	case "true", "false", "True", "False", "null":
		node.Kind, node.Text = syntax.Keyword, strings.ToLower(node.Text)
	}
	if tokens[0].kind == number {
		node.Kind = syntax.Number
	} else if slices.Contains(p.this, node.Text) {
		node.Kind = syntax.This
	}
	return node, tokens[1:]
}

// arguments gathers name=value, which Python's calls and Java's annotations have, in one last Object.
func (p *parser) arguments(list token) []*syntax.Node {
	if isComprehension(list.inner) {
		return nodes(p.expression(list.inner))
	}
	var arguments []*syntax.Node
	named := &syntax.Node{Kind: syntax.Object, Keywords: true}
	for _, argument := range p.commaParts(list.inner) {
		switch {
		case argument[0].kind == word && at(argument, 1).is("="):
			property := &syntax.Node{Kind: syntax.Property, Text: argument[0].text, Span: spanOf(argument)}
			property.X = p.expression(argument[2:])
			named.Items = append(named.Items, property)
		case argument[0].is("**"):
			named.Items = append(named.Items, p.expression(argument))
		default:
			arguments = append(arguments, p.expression(argument))
		}
	}
	if len(named.Items) == 0 {
		return arguments
	}
	named.Span = source.Span{Start: named.Items[0].Span.Start, End: named.Items[len(named.Items)-1].Span.End}
	return append(arguments, named)
}

// commaParts splits a list at its commas, and leaves out empty parts.
func (p *parser) commaParts(tokens []token) [][]token {
	var parts [][]token
	start := 0
	for i := 0; i <= len(tokens); i += max(1, p.unbroken(tokens[i:])) {
		if i < len(tokens) && !tokens[i].is(",") {
			continue
		}
		if i > start {
			parts = append(parts, tokens[start:i])
		}
		start = i + 1
	}
	return parts
}

func (p *parser) list(tokens []token, span source.Span) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Array, Span: span}
	for _, item := range p.commaParts(tokens) {
		node.Items = append(node.Items, p.expression(item))
	}
	return node
}

func nameOf(t token) *syntax.Node {
	return &syntax.Node{Kind: syntax.Name, Text: t.text, Span: t.span}
}

func importOf(module, name string) *syntax.Node {
	return &syntax.Node{Kind: syntax.Member, Text: name, X: &syntax.Node{Kind: syntax.Import, Text: module}}
}

func joined(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return text.String()
}

func exportAll(module string) *syntax.Node {
	return &syntax.Node{Kind: syntax.Export, Text: syntax.ExportAll, X: &syntax.Node{Kind: syntax.Import, Text: module}}
}

func nodes(list ...*syntax.Node) []*syntax.Node { return list }
