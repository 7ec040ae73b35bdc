package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// tuple reads an expression that may be a list without brackets.
func (p *parser) tuple(tokens []token) *syntax.Node {
	hasComma := len(p.commaParts(tokens)) > 1 || at(tokens, len(tokens)-1).is(",")
	if hasComma && !isComprehension(tokens) {
		return p.list(tokens, spanOf(tokens))
	}
	return p.expression(tokens)
}

func isComprehension(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is("for") })
}

// lambdaHeadLength returns how many tokens at the start are the word lambda and its parameters.
func lambdaHeadLength(tokens []token) int {
	if !at(tokens, 0).is("lambda") {
		return 0
	}
	head, _, _ := cut(tokens, ":")
	return len(head)
}

// pythonEscape keeps the backslash of an escape that Python does not know.
func pythonEscape(escape string) (meant string, length int) {
	if strings.ContainsAny(escape[:1], "\\'\"\nbtnvfr0xu") {
		return call.JavaScriptEscape(escape)
	}
	const long = len("U0001F600")
	if meant, err := strconv.Unquote(`"\` + escape[:min(len(escape), long)] + `"`); err == nil && escape[0] == 'U' {
		return meant, long
	}
	return `\`, 0
}

// pythonForm reads a lambda or a comprehension. Both are functions, since each has names of its own.
func (p *parser) pythonForm(tokens []token) *syntax.Node {
	span := spanOf(tokens)
	if at(tokens, 0).is("lambda") {
		parameters, body, _ := cut(tokens[1:], ":")
		block := returning(p.expression(body))
		return &syntax.Node{Kind: syntax.Function, Items: p.pythonParameters(parameters), X: block, Span: span}
	}
	element, clauses, comprehension := cut(tokens, "for")
	if !comprehension {
		return nil
	}
	targets, values, _ := cut(clauses, "in")
	body := syntax.New(syntax.Block, p.expression(values), p.expression(element))
	function := &syntax.Node{Kind: syntax.Function, Items: nodes(p.tuple(targets)), X: body, Span: span}
	return &syntax.Node{Text: "for", Items: nodes(function), Span: span}
}

func returning(value *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Block, &syntax.Node{Kind: syntax.Return, X: value, Span: value.Span})
}

// pythonPrimary reads a group, None or super(). It takes super().__init__ for the base class's constructor.
func (p *parser) pythonPrimary(tokens []token) (node *syntax.Node, rest []token) {
	switch first := tokens[0]; {
	case first.is("None"):
		node = &syntax.Node{Kind: syntax.Keyword, Text: "null", Span: first.span}
	case first.is("super") && at(tokens, 1).is("("):
		node, tokens = &syntax.Node{Kind: syntax.Super, Span: spanOf(tokens[:2])}, tokens[1:]
		if at(tokens, 2).is("__init__") {
			tokens = tokens[2:]
		}
	case isComprehension(first.inner):
		node = p.expression(first.inner)
	case first.is("["):
		node = p.list(first.inner, first.span)
	case first.is("{"):
		node = p.dictionary(first)
	case first.is("("):
		if node = p.tuple(first.inner); node.Kind == syntax.Array {
			node.Span = first.span
		}
	}
	return node, tokens[1:]
}

func (p *parser) dictionary(braces token) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Object, Span: braces.span}
	for _, item := range p.commaParts(braces.inner) {
		key, value, paired := cut(item, ":")
		member := p.expression(key)
		if paired {
			property := &syntax.Node{Kind: syntax.Property, X: p.expression(value), Span: spanOf(item)}
			if member.Kind == syntax.String {
				property.Text = member.Text
			}
			member = property
		}
		node.Items = append(node.Items, member)
	}
	return node
}
