package reader

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// strings reads the literals that tokens start with. Python joins those that stand side by side.
func (p *parser) strings(tokens []token) (node *syntax.Node, rest []token) {
	var parts []*syntax.Node
	count := 0
	for ; at(tokens, count).kind == text; count++ {
		t := tokens[count]
		closerLength := len(strings.TrimLeft(t.text, p.stringPrefixes))
		content := source.Span{Start: t.span.Start + len(t.text), End: t.span.End - closerLength}
		switch {
		case strings.HasPrefix(t.text, "$$"): // Its fields stand in double braces, and are not read.
			parts = append(parts, &syntax.Node{})
		case hasFields(t.text):
			parts = append(parts, p.formatted(content, t.text)...)
		default:
			parts = append(parts, p.literal(content, t.text))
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
		if p.file.Text[i] != '{' {
			continue
		}
		if strings.HasPrefix(p.file.Text[i:], "{{") {
			i++
			continue
		}
		field := lexer{grammar: p.grammar, text: p.file.Text[:content.End], at: i + 1}
		tokens := field.tokens(1)
		parts = append(parts, p.literal(source.Span{Start: start, End: i}, quote))
		// A conversion or a format, as in {name!r}, reads as an operator, and so makes the value unknown.
		value := p.expression(tokens)
		if field.err != nil {
			value = &syntax.Node{Span: source.Span{Start: i, End: content.End}}
		}
		parts = append(parts, value)
		i = field.at
		start = min(i+1, content.End)
	}
	return append(parts, p.literal(source.Span{Start: start, End: content.End}, quote))
}

// literal reads the characters of a string that a prefix and a quote open.
func (p *parser) literal(content source.Span, quote string) *syntax.Node {
	value := syntax.Written(p.file, content)
	if hasFields(quote) {
		// The fields are cut out already, so each brace that is left is written twice.
		value = value.Replace("{}", func(rest string) (call.Text, int) { return call.Text{Value: rest[:1]}, 2 })
	}
	if strings.Contains(quote, "@") {
		value = value.Replace(`"`, func(string) (call.Text, int) { return call.Text{Value: `"`}, len(`""`) })
	}
	if !strings.ContainsAny(quote, "rR") && !p.isVerbatim(quote) {
		value = value.Unescape(p.escape)
	}
	return syntax.NewString(value, content)
}

// hasFields reports whether a prefix and a quote open a string with expressions in braces.
func hasFields(opener string) bool {
	return strings.ContainsAny(opener, "fF$") && !strings.HasPrefix(opener, "$$")
}

// isVerbatim reports whether they open one of C#'s strings, in which a backslash does not even protect a quote.
func (g *grammar) isVerbatim(opener string) bool {
	return strings.Contains(g.stringPrefixes, "@") && words.ContainsAny(opener, "@", `"""`)
}
