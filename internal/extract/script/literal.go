package script

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

func (c *converter) literal(e *js.LiteralExpr) *syntax.Node {
	printed := string(e.Data)
	switch e.TokenType {
	case js.StringToken:
		return c.writtenString(decode(printed, 1), c.pass(printed))
	case js.RegExpToken:
		start := c.pass(printed)
		return &syntax.Node{Kind: syntax.Regexp, Text: printed, Span: c.span(start, start+len(printed))}
	}
	node := c.name(e.Data)
	switch {
	case e.TokenType == js.ThisToken:
		node.Kind = syntax.This
	case e.TokenType == js.SuperToken:
		node.Kind = syntax.Super
	case js.IsNumeric(e.TokenType):
		node.Kind = syntax.Number
	case e.TokenType == js.TrueToken, e.TokenType == js.FalseToken, e.TokenType == js.NullToken:
		node.Kind = syntax.Keyword
	}
	return node
}

// decode returns the value of a printed string or part of a template, which one character opens.
func decode(printed string, closerLength int) string {
	return call.Text{Value: printed[1 : len(printed)-closerLength]}.Unescape(call.JavaScriptEscape).Value
}

// unplaced returns a String whose characters the file does not spell out.
func (c *converter) unplaced(value string, span source.Span) *syntax.Node {
	return syntax.NewString(call.Verbatim(value, call.Place{File: c.file, Span: span}), span)
}

// writtenString finds the literal at start that has a value. esbuild joins 'a' + 'b', so there may be several, and it
// puts the value of an enum in the place of its name, so there may be none.
func (c *converter) writtenString(value string, start int) *syntax.Node {
	joined := &syntax.Node{Kind: syntax.Concat}
	for at, rest := start, value; ; {
		part := c.quoted(at)
		if part == nil || !strings.HasPrefix(rest, part.Text) {
			return c.unplaced(value, c.nameAt(start, '.'))
		}
		rest = rest[len(part.Text):]
		if rest == "" && joined.Items == nil {
			return part
		}
		joined.Items = append(joined.Items, part)
		if rest == "" {
			joined.Span = c.span(start, part.Span.End)
			return joined
		}
		at = len(c.text) - len(strings.TrimLeft(c.text[part.Span.End:], "+ \t\r\n"))
	}
}

// quoted reads the string whose quote stands at an offset of the file, or returns nil.
func (c *converter) quoted(at int) *syntax.Node {
	if at >= len(c.text) || !strings.ContainsRune("'\"`", rune(c.text[at])) {
		return nil
	}
	node := c.stringUpTo(c.text[at:at+1], at+1)
	node.Span = c.span(at, node.Span.End+1)
	return node
}

func (c *converter) stringUpTo(closer string, start int) *syntax.Node {
	end := start
	for end < len(c.text) && !strings.HasPrefix(c.text[end:], closer) {
		if c.text[end] == '\\' {
			end++
		}
		end++
	}
	content := c.span(start, end)
	return syntax.NewString(syntax.Written(c.file, content).Unescape(call.JavaScriptEscape), content)
}

func (c *converter) template(e *js.TemplateExpr) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Concat}
	if e.Tag != nil {
		node.Kind = syntax.Other
		node.X = c.expression(e.Tag)
	} else if len(e.List) == 0 {
		return c.writtenString(decode(string(e.Tail), 1), c.pass(string(e.Tail)))
	}
	depth := 0
	addText := func(printed []byte, closer string) {
		if len(node.Items) > 0 && c.depth > depth {
			c.close(depth + 1) // Braces that close blocks inside a ${…} come before its own.
		}
		start := c.pass(string(printed))
		depth = c.depth
		node.Items = append(node.Items, c.templateText(decode(string(printed), len(closer)), start, closer))
	}
	for _, part := range e.List {
		addText(part.Value, "${")
		node.Items = append(node.Items, c.expression(part.Expr))
	}
	addText(e.Tail, "`")
	node.Span = c.span(max(0, node.Items[0].Span.Start-1), node.Items[len(node.Items)-1].Span.End+1)
	return node
}

// templateText finds the text that follows the backtick or brace at start.
func (c *converter) templateText(value string, start int, closer string) *syntax.Node {
	// The source map marks the first backtick, but of a closing brace only the last token before it.
	if start < len(c.text) && c.text[start] != '`' {
		start += max(0, strings.IndexByte(c.text[start:], '}'))
	}
	if node := c.stringUpTo(closer, start+1); node.Text == value {
		return node
	}
	return c.unplaced(value, c.span(start, start))
}
