package reader

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Python returns the Block of a file's statements.
func Python(file *source.File) (*syntax.Node, *syntax.Error) {
	return parse(syntax.Python, file, func(p *parser, tokens []token) []*syntax.Node { return p.suite(linesOf(tokens)) })
}

// line is a logical line of Python.
type line struct {
	indent int
	tokens []token
}

func linesOf(tokens []token) []line {
	var lines []line
	indent, start := 0, 0
	for i := 0; i <= len(tokens); i++ {
		if i < len(tokens) && tokens[i].kind != newLine {
			continue
		}
		if i > start {
			lines = append(lines, line{indent: indent, tokens: tokens[start:i]})
		}
		indent, start = len(at(tokens, i).text)-1, i+1
	}
	return lines
}

// suite reads lines, each with the deeper ones that follow it as its body.
func (p *parser) suite(lines []line) []*syntax.Node {
	var statements []*syntax.Node
	var decorators []string
	for len(lines) > 0 {
		head, end := lines[0], 1
		for end < len(lines) && lines[end].indent > head.indent {
			end++
		}
		if head.tokens[0].is("@") {
			decorators = append(decorators, joined(head.tokens))
		} else {
			statements = append(statements, p.pythonStatement(head.tokens, lines[1:end], decorators)...)
			decorators = nil
		}
		lines = lines[end:]
	}
	return statements
}

var compoundWords = []string{"def", "class", "if", "elif", "else", "for", "while", "with", "try", "except", "finally"}

func (p *parser) pythonStatement(tokens []token, body []line, decorators []string) []*syntax.Node {
	defer p.leave()
	if !p.enter(tokens) {
		return nil
	}
	if tokens[0].is("async") && len(tokens) > 1 {
		tokens = tokens[1:]
	}
	if len(body) == 0 && !slices.ContainsFunc(compoundWords, tokens[0].is) {
		var statements []*syntax.Node
		for _, simple := range split(tokens, ";") {
			statements = append(statements, p.simpleStatement(simple)...)
		}
		return statements
	}
	block := &syntax.Node{Kind: syntax.Block, Span: spanOf(tokens)}
	header, inline, _ := cut(tokens[1:], ":")
	if len(inline) > 0 {
		body = append([]line{{tokens: inline}}, body...)
	}
	if len(body) > 0 {
		block.Span.End = spanOf(body[len(body)-1].tokens).End
	}
	block.Items = p.suite(body)
	return p.compound(tokens[0].text, header, block, decorators)
}

func (p *parser) compound(keyword string, header []token, block *syntax.Node, decorators []string) []*syntax.Node {
	switch keyword {
	case "def":
		return []*syntax.Node{bind(nameOf(at(header, 0)), p.definition(header, block, decorators))}
	case "class":
		return []*syntax.Node{bind(nameOf(at(header, 0)), p.pythonClass(at(header, 1), block))}
	case "for":
		targets, values, _ := cut(header, "in")
		parts := []*syntax.Node{p.expression(values), bind(p.tuple(targets), nil), block}
		return []*syntax.Node{{Kind: syntax.Loop, Items: parts}}
	case "while":
		return []*syntax.Node{{Kind: syntax.Loop, Items: []*syntax.Node{p.expression(header), block}}}
	case "with":
		// Its body always runs, so what it assigns holds afterwards.
		var statements []*syntax.Node
		for _, item := range p.commaParts(header) {
			value, target, _ := cut(item, "as")
			statements = append(statements, bind(p.expression(target), p.expression(value)))
		}
		return append(statements, block.Items...)
	}
	return []*syntax.Node{{Text: "if", Items: []*syntax.Node{p.expression(header)}}, block}
}

// bind returns an assignment, which in Python also declares a name for its whole function. The value may be nil.
func bind(target, value *syntax.Node) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Declare, Hoisted: true, X: target, Span: target.Span}
	if target.Kind == syntax.Member || target.Kind == syntax.Index {
		node.Kind = syntax.Assign
	}
	if value != nil {
		node.Items = []*syntax.Node{value}
		node.Span.End = max(node.Span.End, value.Span.End)
	}
	return node
}

func (p *parser) definition(header []token, body *syntax.Node, decorators []string) *syntax.Node {
	function := &syntax.Node{Kind: syntax.Function, X: body, Span: body.Span}
	if i := slices.IndexFunc(header, func(t token) bool { return t.is("(") }); i >= 0 {
		function.Items = p.pythonParameters(header[i].inner)
	}
	function.Getter = slices.ContainsFunc(decorators, func(name string) bool { return strings.HasSuffix(name, "property") })
	return function
}

func (p *parser) pythonParameters(tokens []token) []*syntax.Node {
	var parameters []*syntax.Node
	for _, parameter := range p.commaParts(tokens) {
		declared, fallback, hasDefault := cut(parameter, "=")
		name, annotation, _ := cut(declared, ":")
		target := p.expression(name)
		target.Type = joined(annotation)
		if hasDefault {
			target = &syntax.Node{Kind: syntax.Default, X: target, Items: []*syntax.Node{p.expression(fallback)}}
		}
		if target.Kind != syntax.This && target.Kind != syntax.Other {
			parameters = append(parameters, target)
		}
	}
	return parameters
}

func (p *parser) pythonClass(bases token, body *syntax.Node) *syntax.Node {
	class := &syntax.Node{Kind: syntax.Class, Span: body.Span}
	if parts := p.commaParts(bases.inner); len(parts) > 0 {
		class.X = p.expression(parts[0])
	}
	for _, member := range body.Items {
		if member.Kind == syntax.Declare && member.X.Kind == syntax.Name {
			member = asProperty(member)
		}
		if member.Text == "__init__" {
			member.Text = syntax.Constructor
		}
		class.Items = append(class.Items, member)
	}
	return class
}

// asProperty makes the declaration of a name a member of its class.
func asProperty(declared *syntax.Node) *syntax.Node {
	property := &syntax.Node{Kind: syntax.Property, Text: declared.X.Text, Type: declared.X.Type, Span: declared.Span}
	if len(declared.Items) > 0 {
		property.X = declared.Items[0]
	}
	return property
}

func (p *parser) simpleStatement(tokens []token) []*syntax.Node {
	switch {
	case tokens[0].is("return"):
		return []*syntax.Node{{Kind: syntax.Return, X: p.tuple(tokens[1:]), Span: spanOf(tokens)}}
	case tokens[0].is("import"), tokens[0].is("from"):
		return pythonImports(tokens)
	}
	if i := slices.IndexFunc(tokens, isUpdate); i > 0 {
		return []*syntax.Node{p.expression(tokens[i+1:]), {Kind: syntax.Assign, X: p.expression(tokens[:i]), Span: spanOf(tokens)}}
	}
	left, right, assigns := cut(tokens, "=")
	name, annotation, annotated := cut(left, ":")
	if !assigns && !annotated {
		return []*syntax.Node{p.tuple(tokens)}
	}
	target := p.tuple(name)
	target.Type = joined(annotation)
	if !assigns {
		return []*syntax.Node{bind(target, nil)}
	}
	return []*syntax.Node{bind(target, p.tuple(right))}
}

// isUpdate reports whether a token is += or one of its kin.
func isUpdate(t token) bool {
	return t.kind == operator && len(t.text) == 2 && t.text[1] == '=' && strings.ContainsRune("+-*/%&|^", rune(t.text[0]))
}

func pythonImports(tokens []token) []*syntax.Node {
	from, names, _ := cut(tokens, "import")
	if at(names, 0).is("(") {
		names = names[0].inner
	}
	var declared []*syntax.Node
	for _, item := range split(names, ",") {
		name, alias, renamed := cut(item, "as")
		value := &syntax.Node{Kind: syntax.Import, Text: joined(name)}
		if len(from) > 0 {
			value = importOf(joined(from[1:]), joined(name))
		}
		if !renamed {
			alias = name
		}
		switch {
		case value.Text == syntax.ExportAll:
			declared = append(declared, &syntax.Node{Kind: syntax.Export, Text: syntax.ExportAll, X: value.X})
		case len(alias) == 1:
			declared = append(declared, bind(nameOf(alias[0]), value))
		}
	}
	return declared
}
