package reader

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// strings reads the literals that tokens start with. Python joins those that stand side by side.
func (p *parser) strings(tokens []token) (node *syntax.Node, rest []token) {
	var parts []*syntax.Node
	count := 0
	for ; at(tokens, count).kind == text; count++ {
		t := tokens[count]
		closerLength := len(strings.TrimLeft(t.text, stringPrefixes))
		content := source.Span{Start: t.span.Start + len(t.text), End: t.span.End - closerLength}
		if strings.ContainsAny(t.text, "fF") {
			parts = append(parts, p.formatted(content, t.text)...)
		} else {
			parts = append(parts, syntax.ReadString(p.language, p.text, content, t.text))
		}
	}
	node = &syntax.Node{Kind: syntax.Concat, Items: parts}
	if len(parts) == 1 {
		node = parts[0]
	}
	node.Span = spanOf(tokens[:count])
	return node, tokens[count:]
}

// formatted returns the texts and the fields of an f-string in turn.
func (p *parser) formatted(content source.Span, quote string) []*syntax.Node {
	var parts []*syntax.Node
	start := content.Start
	for i := start; i < content.End; i++ {
		if p.text[i] != '{' {
			continue
		}
		if strings.HasPrefix(p.text[i:], "{{") {
			i++
			continue
		}
		field := lexer{language: syntax.Python, text: p.text[:content.End], at: i + 1}
		tokens := field.tokens(1)
		parts = append(parts, syntax.ReadString(p.language, p.text, source.Span{Start: start, End: i}, quote))
		// A conversion or a format, as in {name!r}, reads as an operator, and so makes the value unknown.
		value := p.expression(tokens)
		if field.err != nil {
			value = &syntax.Node{Span: source.Span{Start: i, End: content.End}}
		}
		parts = append(parts, value)
		i = field.at
		start = min(i+1, content.End)
	}
	return append(parts, syntax.ReadString(p.language, p.text, source.Span{Start: start, End: content.End}, quote))
}
