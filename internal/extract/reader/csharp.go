package reader

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// C# is read as Java is, once its tokens are respelled. It has only its members and initializers of its own.
var csharp = grammar{
	lineComment:      "//",
	hasBlockComments: true,
	hasDirectives:    true,
	stringPrefixes:   "$@",
	escape:           call.JavaScriptEscape,
	operators:        []string{"is", "as", "throw"},
	this:             []string{"this"},
	statements:       func(p *parser, tokens []token) []*syntax.Node { return p.javaStatements(asJava(tokens)) },
	ownStatement:     (*parser).csharpStatement,
	wholeForm:        (*parser).javaForm,
	primary:          (*parser).csharpPrimary,
	braces:           (*parser).javaBraces,
	unbroken:         typeArgumentsLength,
}

// CSharp returns the Block of a file's imports and classes.
func CSharp(file *source.File) (*syntax.Node, *source.SyntaxError) { return csharp.parse(file) }

var csharpFillers = []string{
	"await", "async", "readonly", "const", "internal", "override", "virtual", "partial", "required", "global", "unsafe", "extern",
}

// asJava drops the tokens that change no value, and gives others the spelling that Java has.
func asJava(tokens []token) (java []token) {
	for i := 0; i < len(tokens); i++ {
		t, last, next := tokens[i], at(java, len(java)-1), at(tokens, i+1)
		t.inner = asJava(t.inner)
		startsStatement := len(java) == 0 || last.is(";") || last.is("{")
		startsArgument := len(java) == 0 || last.is(",")
		switch {
		case slices.ContainsFunc(csharpFillers, t.is), isNullMark(last, t, tokens[i+1:]):
		case t.is("[") && startsStatement && (next.kind == word || next.is("[")):
			if at(t.inner, 0).is("FindsBy") {
				java = append(append(java, token{kind: operator, text: "@", span: t.inner[0].span}), t.inner[:min(2, len(t.inner))]...)
			}
		case t.is("<") && last.kind == word && at(tokens, i+typeArgumentsLength(tokens[i:])).is("("):
			i += typeArgumentsLength(tokens[i:]) - 1
		case t.is(":") && last.is("(") && at(tokens, i+3).is("{") && (next.is("base") || next.is("this")):
			i += 2
		case t.is("options") && startsArgument && next.is(":"):
			i++
		default:
			t.text = javaSpelling(t, java, next)
			java = append(java, t)
		}
	}
	return java
}

// isNullMark reports whether a token is the mark of a?.b, a!.b, or a type that may be null.
func isNullMark(last, t token, rest []token) bool {
	if t.is("!") {
		return at(rest, 0).is(".") || at(rest, 0).is(";")
	}
	endsType := last.span.End == t.span.Start && at(rest, 0).kind == word
	return t.is("?") && (at(rest, 0).is(".") || endsType)
}

func javaSpelling(t token, before []token, next token) string {
	// A label, as in selector: "a", stands at the start of an argument.
	followsLabel := at(before, len(before)-1).kind == word && (len(before) == 1 || at(before, len(before)-2).is(","))
	switch {
	case t.is("=>"):
		return "->"
	case t.is("foreach"):
		return "for"
	case t.is("in"):
		return ":"
	case t.is("base"):
		return "super"
	case t.is("struct"):
		return "class"
	case t.is(":") && at(before, len(before)-2).is("class"), t.is(":") && at(before, len(before)-3).is("class"):
		return "extends"
	case t.is(":") && followsLabel:
		return "="
	case next.is("(") && (t.is("using") || t.is("lock")):
		return "synchronized"
	}
	return t.text
}

func (p *parser) csharpStatement(tokens []token, annotations []*syntax.Node) (statements []*syntax.Node, rest []token) {
	if first := at(tokens, 0); first.is("namespace") || first.is("using") {
		header, rest := untilBody(tokens[1:])
		if _, _, assigns := cut(header, "="); assigns {
			return p.javaStatement(tokens[1:])
		}
		name := strings.TrimPrefix(joined(header), "static")
		return append(nodes(exportAll(name)), p.javaStatements(at(rest, 0).inner)...), rest[min(1, len(rest)):]
	}
	length := typeLength(tokens)
	if length == 0 || at(tokens, length).kind != word {
		return nil, nil
	}
	name, rest := nameOf(tokens[length]), tokens[length+1:]
	name.Type, name.Items = tokens[0].text, annotations
	function := &syntax.Node{Kind: syntax.Function, Getter: true}
	if at(rest, 0).is("(") && at(rest, 1).is("->") {
		function.Items, function.Getter, rest = p.javaParameters(rest[0].inner), false, rest[1:]
	}
	switch {
	case at(rest, 0).is("->"):
		body, rest, _ := cut(rest[1:], ";")
		function.X, function.Span = returning(p.expression(body)), spanOf(body)
		return nodes(declare(name, function)), rest
	case at(rest, 0).is("{") && at(rest, 1).is("="):
		value, rest, _ := cut(rest[2:], ";")
		return nodes(declare(name, p.expression(value))), rest
	case !at(rest, 0).is("{"):
		return nil, nil
	}
	switch _, getter, _ := cut(rest[0].inner, "get"); {
	case at(getter, 0).is("{"):
		function.X = p.javaBlock(getter[0])
	case at(getter, 0).is("->"):
		body, _, _ := cut(getter[1:], ";")
		function.X = returning(p.expression(body))
	default:
		function = nil
	}
	return nodes(declare(name, function)), rest[1:]
}

// csharpPrimary reads new() { Name = "Save" } as an object, with or without its type.
func (p *parser) csharpPrimary(tokens []token) (node *syntax.Node, rest []token) {
	rest = tokens[1+pathLength(tokens[1:]):]
	if at(rest, 0).is("(") && len(rest[0].inner) == 0 {
		rest = rest[1:]
	}
	if braces := at(rest, 0); tokens[0].is("new") && braces.is("{") && at(braces.inner, 1).is("=") {
		fields := p.arguments(braces)
		node = fields[len(fields)-1]
		node.Keywords, node.Span = false, source.Span{Start: tokens[0].span.Start, End: braces.span.End}
		return node, rest[1:]
	}
	return p.javaPrimary(tokens)
}
