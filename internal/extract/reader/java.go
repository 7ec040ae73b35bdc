package reader

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

var java = grammar{
	lineComment:      "//",
	hasBlockComments: true,
	escape:           call.JavaScriptEscape,
	operators:        []string{"instanceof", "assert", "throw"},
	this:             []string{"this"},
	statements:       (*parser).javaStatements,
	wholeForm:        (*parser).javaForm,
	primary:          (*parser).javaPrimary,
	braces:           (*parser).javaBraces,
	unbroken:         typeArgumentsLength,
}

// Java returns the Block of a file's imports and classes.
func Java(file *source.File) (*syntax.Node, *source.SyntaxError) { return java.parse(file) }

func (p *parser) javaStatements(tokens []token) []*syntax.Node {
	var statements []*syntax.Node
	for len(tokens) > 0 && p.err == nil {
		var read []*syntax.Node
		read, tokens = p.javaStatement(tokens)
		statements = append(statements, read...)
	}
	return statements
}

func (p *parser) javaBlock(braces token) *syntax.Node {
	return &syntax.Node{Kind: syntax.Block, Items: p.javaStatements(braces.inner), Span: braces.span}
}

var (
	controlWords = []string{"if", "else", "for", "while", "do", "try", "catch", "finally", "switch", "synchronized"}
	classWords   = []string{"class", "interface", "enum", "record"}
	modifiers    = []string{
		"public", "protected", "private", "static", "final", "abstract", "default", "sealed", "volatile", "transient",
		"native",
	}
)

func (p *parser) javaStatement(tokens []token) (statements []*syntax.Node, rest []token) {
	defer p.leave()
	if !p.enter(tokens) || len(tokens) == 0 {
		return nil, nil
	}
	annotations, tokens := p.annotations(tokens)
	first := at(tokens, 0)
	isShared := slices.ContainsFunc(classWords, first.is) || slices.ContainsFunc(controlWords, first.is)
	if p.ownStatement != nil && !isShared {
		if statements, rest = p.ownStatement(p, tokens, annotations); statements != nil {
			return statements, rest
		}
	}
	switch {
	case first.is("{"):
		return nodes(p.javaBlock(first)), tokens[1:]
	case slices.ContainsFunc(controlWords, first.is) && at(tokens, 1).kind != word, first.is("else"):
		return p.control(tokens)
	case slices.ContainsFunc(classWords, first.is) && at(tokens, 1).kind == word:
		header, after := untilBody(tokens)
		class := declare(nameOf(header[1]), p.javaClass(header, at(after, 0)))
		class.Disabled = slices.ContainsFunc(annotations, disables)
		return nodes(class), after[min(1, len(after)):]
	case first.is("case"), first.is(":"):
		end := slices.IndexFunc(tokens, func(t token) bool { return t.is(":") || t.is("->") })
		return nil, tokens[max(end, 0)+1:]
	}
	if method, after := p.method(tokens); method != nil {
		method.Disabled = slices.ContainsFunc(annotations, disables)
		return nodes(method), after
	}
	simple, rest, _ := cut(tokens, ";")
	return p.javaSimple(simple, annotations), rest
}

func disables(annotation *syntax.Node) bool {
	return annotation.Callee() == "@Disabled" || annotation.Callee() == "@Ignore"
}

// annotations reads the annotations and modifiers that tokens start with. Each annotation is a call of its name.
func (p *parser) annotations(tokens []token) (calls []*syntax.Node, rest []token) {
	for {
		switch {
		case slices.ContainsFunc(modifiers, at(tokens, 0).is):
			tokens = tokens[1:]
		case at(tokens, 0).is("@") && at(tokens, 1).is("interface"):
			return calls, tokens[1:]
		case at(tokens, 0).is("@") && at(tokens, 1).kind == word:
			length := 1 + pathLength(tokens[1:])
			call := &syntax.Node{Kind: syntax.Call, X: nameOf(tokens[length-1])}
			if at(tokens, length).is("(") {
				call.Items = p.arguments(tokens[length])
				length++
			}
			call.X.Text = "@" + call.X.Text
			call.Span = spanOf(tokens[:length])
			calls = append(calls, call)
			tokens = tokens[length:]
		default:
			return calls, tokens
		}
	}
}

func (p *parser) control(tokens []token) (statements []*syntax.Node, rest []token) {
	keyword := tokens[0].text
	block := &syntax.Node{Kind: syntax.Block}
	if keyword == "for" || keyword == "while" || keyword == "do" {
		block.Kind = syntax.Loop
	}
	rest = tokens[1:]
	if header := at(rest, 0); header.is("(") && keyword != "else" {
		target, values, each := cut(header.inner, ":")
		if each && keyword == "for" {
			block.Items = append(p.javaStatements(target), p.expression(values))
		} else {
			block.Items = p.javaStatements(header.inner)
		}
		rest = rest[1:]
	}
	// A run of else-ifs is flat, so that a long one is not deep.
	if keyword == "else" && at(rest, 0).is("if") {
		return nil, rest
	}
	body, rest := p.javaStatement(rest)
	block.Items = append(block.Items, body...)
	return nodes(block), rest
}

// untilBody splits tokens before the first braces or semicolon.
func untilBody(tokens []token) (header, rest []token) {
	end := slices.IndexFunc(tokens, func(t token) bool { return t.is("{") || t.is(";") })
	if end < 0 {
		return tokens, nil
	}
	return tokens[:end], tokens[end:]
}

func (p *parser) javaClass(header []token, body token) *syntax.Node {
	class := &syntax.Node{Kind: syntax.Class, Span: body.span}
	if len(header) > 2 {
		header = header[2+typeArgumentsLength(header[2:]):]
	}
	if _, base, _ := cut(header, "extends"); pathLength(base) > 0 {
		class.X = p.expression(base[:pathLength(base)])
	}
	class.Items = asMembers(p.javaStatements(body.inner))
	return class
}

// method reads a method or a constructor, or returns nil.
func (p *parser) method(tokens []token) (declared *syntax.Node, rest []token) {
	tokens = tokens[typeArgumentsLength(tokens):]
	length := typeLength(tokens)
	name := nameOf(at(tokens, length))
	after := at(tokens, length+1)
	bodyFollows := after.is("{") || after.is("throws")
	switch {
	case length == 0:
		return nil, nil
	case length == 1 && at(tokens, 1).is("(") && bodyFollows:
		name.Text = syntax.Constructor
	case at(tokens, length).kind == word && after.is("("):
		length++
	default:
		return nil, nil
	}
	_, rest = untilBody(tokens)
	parameters, body := p.javaParameters(tokens[length].inner), p.javaBlock(at(rest, 0))
	function := &syntax.Node{Kind: syntax.Function, Items: parameters, X: body, Span: body.Span}
	return declare(name, function), rest[min(1, len(rest)):]
}

func (p *parser) javaParameters(tokens []token) []*syntax.Node {
	var parameters []*syntax.Node
	for _, parameter := range p.commaParts(tokens) {
		_, parameter = p.annotations(parameter)
		parameter, fallback, hasDefault := cut(parameter, "=")
		name := nameOf(at(parameter, len(parameter)-1))
		if len(parameter) > 1 {
			name.Type = parameter[0].text
		}
		if hasDefault {
			name = &syntax.Node{Kind: syntax.Default, X: name, Items: nodes(p.expression(fallback))}
		}
		parameters = append(parameters, name)
	}
	return parameters
}

func declare(target, value *syntax.Node) *syntax.Node {
	node := bind(target, value)
	node.Hoisted = false
	return node
}

// javaSimple reads a statement that a semicolon ends. The annotations go with the first name that it declares.
func (p *parser) javaSimple(tokens []token, annotations []*syntax.Node) []*syntax.Node {
	switch first := at(tokens, 0); {
	case first.is("return"):
		return []*syntax.Node{{Kind: syntax.Return, X: p.expression(tokens[1:]), Span: spanOf(tokens)}}
	case first.is("import"), first.is("package"):
		return nodes(javaImport(tokens))
	}
	length := typeLength(tokens)
	if length == 0 || at(tokens, length).kind != word || tokens[length].is("instanceof") {
		return nodes(p.expression(tokens))
	}
	var declared []*syntax.Node
	for _, variable := range p.commaParts(tokens[length:]) {
		name := nameOf(variable[0])
		name.Type, name.Items, annotations = tokens[0].text, annotations, nil
		var value *syntax.Node
		if _, written, given := cut(variable, "="); given {
			value = p.expression(written)
		}
		declared = append(declared, declare(name, value))
	}
	return declared
}

// javaImport takes a file's package for an import of all its classes, since they need none.
func javaImport(tokens []token) *syntax.Node {
	path := tokens[1:]
	if tokens[0].is("package") {
		return exportAll(joined(path))
	}
	if at(path, 0).is("static") {
		path = path[1:]
	}
	module, last := joined(path[:max(0, len(path)-2)]), at(path, len(path)-1)
	if last.is("*") {
		return exportAll(module)
	}
	return declare(nameOf(last), importOf(module, last.text))
}
