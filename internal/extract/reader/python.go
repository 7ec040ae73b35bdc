package reader

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

var python = grammar{
	lineComment:    "#",
	hasIndentation: true,
	stringPrefixes: "rRbBuUfFtT",
	escape:         pythonEscape,
	operators: []string{
		"not", "and", "or", "in", "is", "if", "else", "yield", "assert", "raise", "del", "from", "async",
	},
	this:       []string{"self", "cls"},
	ignored:    []string{"await"},
	statements: func(p *parser, tokens []token) []*syntax.Node { return p.suite(linesOf(tokens)) },
	wholeForm:  (*parser).pythonForm,
	primary:    (*parser).pythonPrimary,
	unbroken:   lambdaHeadLength,
}

// Python returns the Block of a file's statements.
func Python(file *source.File) (*syntax.Node, *source.SyntaxError) { return python.parse(file) }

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
	isGetter, isDisabled := false, false
	for len(lines) > 0 {
		head, end := lines[0], 1
		for end < len(lines) && lines[end].indent > head.indent {
			end++
		}
		if head.tokens[0].is("@") {
			isGetter = isGetter || strings.HasSuffix(joined(head.tokens), "property")
			isDisabled = isDisabled || slices.ContainsFunc(head.tokens, func(t token) bool { return t.is("skip") })
		} else {
			for _, statement := range p.pythonStatement(head.tokens, lines[1:end], isGetter) {
				statement.Disabled = isDisabled
				statements = append(statements, statement)
			}
			isGetter, isDisabled = false, false
		}
		lines = lines[end:]
	}
	return statements
}

var compoundWords = []string{"def", "class", "if", "elif", "else", "for", "while", "with", "try", "except", "finally"}

func (p *parser) pythonStatement(tokens []token, body []line, isGetter bool) []*syntax.Node {
	defer p.leave()
	if !p.enter(tokens) {
		return nil
	}
	if tokens[0].is("async") && len(tokens) > 1 {
		tokens = tokens[1:]
	}
	_, _, hasColon := cut(tokens, ":")
	isCase := tokens[0].is("case") && hasColon && at(tokens, 1).kind != operator
	if len(body) == 0 && !isCase && !slices.ContainsFunc(compoundWords, tokens[0].is) {
		var statements []*syntax.Node
		for len(tokens) > 0 {
			simple, rest, _ := cut(tokens, ";")
			statements, tokens = append(statements, p.simpleStatement(simple)...), rest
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
	return p.compound(tokens[0].text, header, block, isGetter)
}

func (p *parser) compound(keyword string, header []token, block *syntax.Node, isGetter bool) []*syntax.Node {
	switch keyword {
	case "def":
		name := nameOf(at(header, 0))
		if name.Text == "__init__" {
			name.Text = syntax.Constructor
		}
		return nodes(bind(name, p.definition(header, block, isGetter)))
	case "class":
		class := &syntax.Node{Kind: syntax.Class, Items: asMembers(block.Items), Span: block.Span}
		if bases := p.commaParts(at(header, 1).inner); len(bases) > 0 {
			class.X = p.expression(bases[0])
		}
		return nodes(bind(nameOf(at(header, 0)), class))
	case "for":
		targets, values, _ := cut(header, "in")
		return nodes(syntax.New(syntax.Loop, p.expression(values), bind(p.tuple(targets), nil), block))
	case "while":
		return nodes(syntax.New(syntax.Loop, p.expression(header), block))
	case "with":
		// Its body always runs, so what it assigns holds afterwards.
		var statements []*syntax.Node
		for _, item := range p.commaParts(header) {
			value, target, _ := cut(item, "as")
			statements = append(statements, bind(p.expression(target), p.expression(value)))
		}
		return append(statements, block.Items...)
	}
	return nodes(syntax.New(syntax.Other, p.expression(header)), block)
}

// bind returns an assignment, which in Python also declares a name for its whole function. The value may be nil.
func bind(target, value *syntax.Node) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Declare, Hoisted: true, X: target, Span: target.Span}
	if target.Kind == syntax.Member || target.Kind == syntax.Index {
		node.Kind = syntax.Assign
	}
	if value != nil {
		node.Items = nodes(value)
		node.Span.End = max(node.Span.End, value.Span.End)
	}
	return node
}

func (p *parser) definition(header []token, body *syntax.Node, isGetter bool) *syntax.Node {
	function := &syntax.Node{Kind: syntax.Function, X: body, Getter: isGetter, Span: body.Span}
	if i := slices.IndexFunc(header, func(t token) bool { return t.is("(") }); i >= 0 {
		function.Items = p.pythonParameters(header[i].inner)
	}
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
			target = &syntax.Node{Kind: syntax.Default, X: target, Items: nodes(p.expression(fallback))}
		}
		if target.Kind != syntax.This && target.Kind != syntax.Other {
			parameters = append(parameters, target)
		}
	}
	return parameters
}

// asMembers turns each declaration in the body of a class into a Property.
func asMembers(body []*syntax.Node) []*syntax.Node {
	for i, n := range body {
		if n.Kind == syntax.Declare && n.X.Kind == syntax.Name {
			body[i] = &syntax.Node{Kind: syntax.Property, Text: n.X.Text, Type: n.X.Type, Span: n.Span, Disabled: n.Disabled}
			body[i].X, body[i].Items = n.Item(0), n.X.Items
		}
	}
	return body
}

func (p *parser) simpleStatement(tokens []token) []*syntax.Node {
	switch first := at(tokens, 0); {
	case first.is("return"):
		return []*syntax.Node{{Kind: syntax.Return, X: p.tuple(tokens[1:]), Span: spanOf(tokens)}}
	case first.is("import"), first.is("from"):
		return p.pythonImports(tokens)
	}
	if update := p.update(tokens); update != nil {
		return update.Items
	}
	left, right, assigns := cut(tokens, "=")
	name, annotation, annotated := cut(left, ":")
	if !assigns && !annotated {
		return nodes(p.tuple(tokens))
	}
	target := p.tuple(name)
	target.Type = joined(annotation)
	if !assigns {
		return nodes(bind(target, nil))
	}
	return nodes(bind(target, p.tuple(right)))
}

func (p *parser) pythonImports(tokens []token) []*syntax.Node {
	from, names, _ := cut(tokens, "import")
	if at(names, 0).is("(") {
		names = names[0].inner
	}
	var declared []*syntax.Node
	for _, item := range p.commaParts(names) {
		name, alias, renamed := cut(item, "as")
		value := &syntax.Node{Kind: syntax.Import, Text: joined(name)}
		if len(from) > 0 {
			value = importOf(joined(from[1:]), joined(name))
		}
		if !renamed {
			alias = name
		}
		switch {
		case len(from) > 0 && value.Text == syntax.ExportAll:
			declared = append(declared, exportAll(joined(from[1:])))
		case len(alias) == 1:
			declared = append(declared, bind(nameOf(alias[0]), value))
		}
	}
	return declared
}
