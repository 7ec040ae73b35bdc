package reader

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// parser holds what the two languages share: operands, calls and members, and operators without their precedence.
type parser struct {
	language syntax.Language
	text     string
	depth    int
	err      *syntax.Error
}

func parse(language syntax.Language, file *source.File, read func(*parser, []token) []*syntax.Node) (*syntax.Node, *syntax.Error) {
	tokens, err := tokenize(language, file.Text, 0)
	if err != nil {
		return nil, err
	}
	p := &parser{language: language, text: file.Text}
	root := &syntax.Node{Kind: syntax.Block, Items: read(p, tokens), Span: source.Span{End: len(file.Text)}}
	if p.err != nil {
		return nil, p.err
	}
	return syntax.Link(root), nil
}

// JSON returns a module whose whole is the value of a JSON file, which may have comments and trailing commas.
// Such a file has Java's tokens in Python's grammar.
func JSON(file *source.File) (*syntax.Node, *syntax.Error) {
	return parse(syntax.Java, file, func(p *parser, tokens []token) []*syntax.Node {
		p.language = syntax.Python
		return []*syntax.Node{{Kind: syntax.Export, Text: syntax.ExportWhole, X: p.expression(tokens)}}
	})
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

var pythonOperators = []string{"not", "and", "or", "in", "is", "if", "else", "yield", "assert", "raise", "del", "from", "async"}

func (p *parser) isOperator(t token) bool {
	if p.language == syntax.Python {
		return t.kind == operator || t.kind == word && slices.Contains(pythonOperators, t.text)
	}
	return t.kind == operator || t.is("instanceof") || t.is("assert") || t.is("throw")
}

// expression reads all of tokens as one expression.
func (p *parser) expression(tokens []token) *syntax.Node {
	node := &syntax.Node{Span: spanOf(tokens)}
	defer p.leave()
	if !p.enter(tokens) {
		return node
	}
	if whole := p.wholeForm(tokens); whole != nil {
		return whole
	}
	var operators []string
	for len(tokens) > 0 {
		switch {
		case p.language == syntax.Python && tokens[0].is("await"):
			tokens = tokens[1:]
		case p.isOperator(tokens[0]):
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

// wholeForm reads the expressions that bind less tightly than any operator, or returns nil.
func (p *parser) wholeForm(tokens []token) *syntax.Node {
	if p.language == syntax.Java {
		return p.javaForm(tokens)
	}
	return p.pythonForm(tokens)
}

func combine(node *syntax.Node, operators []string) *syntax.Node {
	operands := node.Items
	node.Text = strings.Join(slices.Compact(slices.Clone(operators)), " ")
	switch {
	case len(operands) == 1 && node.Text == "":
		return operands[0]
	case len(operands) == 1 && (node.Text == "*" || node.Text == "**"):
		return &syntax.Node{Kind: syntax.Spread, X: operands[0], Span: node.Span}
	case len(operands) == 1 && node.Text == "-" && operands[0].Kind == syntax.Number:
		return &syntax.Node{Kind: syntax.Number, Text: "-" + operands[0].Text, Span: node.Span}
	case len(operands) == len(operators)+1 && node.Text == "+":
		node.Kind = syntax.Concat
	case len(operands) == 1 && (node.Text == "++" || node.Text == "--"):
		return &syntax.Node{Kind: syntax.Assign, X: operands[0], Span: node.Span}
	}
	return node
}

// operand reads a name, literal or group with the members, calls and indexes that follow it.
func (p *parser) operand(tokens []token) (node *syntax.Node, rest []token) {
	start := tokens[0].span.Start
	node, rest = p.primary(tokens)
	for range syntax.MaxDepth {
		next := at(rest, 0)
		span := source.Span{Start: start, End: next.span.End}
		switch {
		case next.is(".") && at(rest, 1).kind == word:
			name := rest[1]
			span.End = name.span.End
			node = &syntax.Node{Kind: syntax.Member, X: node, Text: name.text, At: name.span.Start, Span: span}
			rest = rest[1:]
		case next.is("(") && node.Kind == syntax.Name && node.Text == "super":
			node = &syntax.Node{Kind: syntax.Super, Span: span}
		case next.is("("):
			node = &syntax.Node{Kind: syntax.Call, X: node, Items: p.arguments(next), Span: span}
		case next.is("["):
			node = &syntax.Node{Kind: syntax.Index, X: node, Items: []*syntax.Node{p.expression(next.inner)}, Span: span}
		case next.is("{") && p.language == syntax.Java:
			node = p.javaBraces(node, next)
		default:
			return node, rest
		}
		rest = rest[1:]
	}
	return node, rest
}

func (p *parser) primary(tokens []token) (node *syntax.Node, rest []token) {
	first := tokens[0]
	node = &syntax.Node{Text: first.text, Span: first.span}
	switch {
	case first.kind == text:
		return p.strings(tokens)
	case first.kind == number:
		node.Kind = syntax.Number
	case p.language == syntax.Java && (first.kind == group || first.is("new")):
		return p.javaPrimary(tokens)
	case first.kind == group:
		node = p.pythonGroup(first)
	default:
		p.classify(node)
	}
	return node, tokens[1:]
}

func (p *parser) classify(name *syntax.Node) {
	python := p.language == syntax.Python
	switch text := name.Text; {
	case text == "true", text == "false", text == "True", text == "False":
		name.Kind, name.Text = syntax.Keyword, strings.ToLower(text)
	case text == "null", text == "None":
		name.Kind, name.Text = syntax.Keyword, "null"
	case python && (text == "self" || text == "cls"), !python && text == "this":
		name.Kind = syntax.This
	case !python && text == "super":
		name.Kind = syntax.Super
	default:
		name.Kind = syntax.Name
	}
}

// arguments gathers name=value, which Python's calls and Java's annotations have, in one last Object.
func (p *parser) arguments(list token) []*syntax.Node {
	if _, _, comprehension := cut(list.inner, "for"); comprehension {
		return []*syntax.Node{p.expression(list.inner)}
	}
	var arguments []*syntax.Node
	named := &syntax.Node{Kind: syntax.Object, Keywords: true}
	for _, argument := range p.commaParts(list.inner) {
		switch {
		case argument[0].kind == word && at(argument, 1).is("="):
			value := p.expression(argument[2:])
			named.Items = append(named.Items, &syntax.Node{Kind: syntax.Property, Text: argument[0].text, X: value, Span: spanOf(argument)})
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

// commaParts splits at commas, but not at those among a lambda's parameters or a generic type's arguments.
func (p *parser) commaParts(tokens []token) [][]token {
	var parts [][]token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		switch t := at(tokens, i); {
		case p.language == syntax.Python && t.is("lambda"):
			parameters, _, _ := cut(tokens[i:], ":")
			i += len(parameters) - 1
		case p.language == syntax.Java && t.is("<"):
			i += max(0, typeArgumentsLength(tokens[i:])-1)
		case t.is(",") || i == len(tokens):
			if i > start {
				parts = append(parts, tokens[start:i])
			}
			start = i + 1
		}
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
