package reader

import "github.com/dgx-lint/dgx-lint/internal/extract/syntax"

// tuple reads an expression that may be a list without brackets.
func (p *parser) tuple(tokens []token) *syntax.Node {
	_, _, comprehension := cut(tokens, "for")
	if !comprehension && (len(p.commaParts(tokens)) > 1 || at(tokens, len(tokens)-1).is(",")) {
		return p.list(tokens, spanOf(tokens))
	}
	return p.expression(tokens)
}

// pythonForm reads a lambda or a comprehension. Both are functions, since each has names of its own.
func (p *parser) pythonForm(tokens []token) *syntax.Node {
	span := spanOf(tokens)
	if at(tokens, 0).is("lambda") {
		parameters, body, _ := cut(tokens[1:], ":")
		return &syntax.Node{Kind: syntax.Function, Items: p.pythonParameters(parameters), X: returning(p.expression(body)), Span: span}
	}
	element, clauses, comprehension := cut(tokens, "for")
	if !comprehension {
		return nil
	}
	targets, values, _ := cut(clauses, "in")
	body := &syntax.Node{Kind: syntax.Block, Items: []*syntax.Node{p.expression(values), p.expression(element)}}
	function := &syntax.Node{Kind: syntax.Function, Items: []*syntax.Node{p.tuple(targets)}, X: body, Span: span}
	return &syntax.Node{Text: "for", Items: []*syntax.Node{function}, Span: span}
}

func returning(value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Block, Items: []*syntax.Node{{Kind: syntax.Return, X: value, Span: value.Span}}}
}

func (p *parser) pythonGroup(brackets token) *syntax.Node {
	if _, _, comprehension := cut(brackets.inner, "for"); comprehension {
		return p.expression(brackets.inner)
	}
	switch brackets.text {
	case "[":
		return p.list(brackets.inner, brackets.span)
	case "{":
		return p.dictionary(brackets)
	}
	node := p.tuple(brackets.inner)
	if node.Kind == syntax.Array {
		node.Span = brackets.span
	}
	return node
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
