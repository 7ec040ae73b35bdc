package reader

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// javaForm reads a lambda, an assignment or an annotation.
func (p *parser) javaForm(tokens []token) *syntax.Node {
	span := spanOf(tokens)
	if at(tokens, 0).is("@") {
		if calls, _ := p.annotations(tokens); len(calls) > 0 {
			return calls[0]
		}
	}
	if at(tokens, 1).is("->") {
		parameters := tokens[:1]
		if tokens[0].is("(") {
			parameters = tokens[0].inner
		}
		function := &syntax.Node{Kind: syntax.Function, Items: p.javaParameters(parameters), Span: span}
		if at(tokens, 2).is("{") {
			function.X = p.javaBlock(tokens[2])
		} else {
			function.X = returning(p.expression(tokens[2:]))
		}
		return function
	}
	if target, value, assigns := cut(tokens, "="); assigns && len(target) > 0 {
		values := nodes(p.expression(value))
		return &syntax.Node{Kind: syntax.Assign, X: p.expression(target), Items: values, Span: span}
	}
	return p.update(tokens)
}

// javaPrimary reads super, and what starts with new or with a bracket. It passes over a cast.
func (p *parser) javaPrimary(tokens []token) (node *syntax.Node, rest []token) {
	first, next := tokens[0], at(tokens, 1)
	switch {
	case first.is("super"):
		return &syntax.Node{Kind: syntax.Super, Span: first.span}, tokens[1:]
	case first.is("new"):
		length := 1 + pathLength(tokens[1:])
		return p.expression(tokens[1:length]), tokens[length+typeArgumentsLength(tokens[length:]):]
	case first.kind != group:
		return nil, nil
	case !first.is("("):
		return p.list(first.inner, first.span), tokens[1:]
	}
	valueFollows := next.kind == word || next.kind == text
	if valueFollows && !next.is("instanceof") && typeLength(first.inner) == len(first.inner) {
		return p.first(tokens[1:])
	}
	return p.expression(first.inner), tokens[1:]
}

// javaBraces reads the braces after an operand: the items of an array, or the body of a class or a switch.
func (p *parser) javaBraces(before *syntax.Node, braces token) *syntax.Node {
	if before.Kind == syntax.Index {
		return p.list(braces.inner, braces.span)
	}
	return &syntax.Node{Items: nodes(before, p.javaBlock(braces)), Span: before.Span}
}

// pathLength returns how many tokens a dotted name at the start takes.
func pathLength(tokens []token) int {
	if at(tokens, 0).kind != word {
		return 0
	}
	length := 1
	for at(tokens, length).is(".") && at(tokens, length+1).kind == word {
		length += 2
	}
	return length
}

// typeLength returns how many tokens a type at the start takes.
func typeLength(tokens []token) int {
	if slices.ContainsFunc([]string{"new", "return", "throw", "assert", "yield"}, at(tokens, 0).is) {
		return 0
	}
	length := pathLength(tokens)
	if length == 0 {
		return 0
	}
	length += typeArgumentsLength(tokens[length:])
	for at(tokens, length).is("[") && len(tokens[length].inner) == 0 {
		length++
	}
	return length
}

// typeArgumentsLength returns how many tokens a <…> at the start takes, or 0 if that is a comparison.
func typeArgumentsLength(tokens []token) int {
	const longest = 100
	if !at(tokens, 0).is("<") {
		return 0
	}
	depth := 0
	for i, t := range tokens[:min(len(tokens), longest)] {
		switch {
		case t.is("<"):
			depth++
		case t.is(">"):
			depth--
		case t.kind != word && !slices.ContainsFunc([]string{".", ",", "?", "[", "&"}, t.is):
			return 0
		}
		if depth == 0 {
			return i + 1
		}
	}
	return 0
}
