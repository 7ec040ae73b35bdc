package script

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// converter turns the tree of the printed code into a syntax tree of the file. It must visit in the order of the code.
type converter struct {
	cursor
	file    *source.File
	text    string
	nesting int
}

func (c *converter) expression(expr js.IExpr) *syntax.Node {
	c.nesting++
	defer func() { c.nesting-- }()
	if c.nesting > syntax.MaxDepth {
		return &syntax.Node{}
	}
	switch e := expr.(type) {
	case *js.Var:
		return c.name(e.Name())
	case *js.LiteralExpr:
		return c.literal(e)
	case js.LiteralExpr:
		return c.literal(&e)
	case *js.TemplateExpr:
		return c.template(e)
	case *js.GroupExpr:
		return c.expression(e.X)
	case *js.DotExpr:
		object := c.expression(e.X)
		name := c.name([]byte(e.Y.String()))
		span := cover(object, name)
		return &syntax.Node{Kind: syntax.Member, X: object, Text: name.Text, At: name.Span.Start, Span: span}
	case *js.IndexExpr:
		node := &syntax.Node{Kind: syntax.Index, X: c.expression(e.X)}
		_, depth := c.open("[")
		node.Items = []*syntax.Node{c.expression(e.Y)}
		node.Span = c.span(node.X.Span.Start, c.close(depth))
		return node
	case *js.CallExpr:
		return c.call(e.X, &e.Args)
	case *js.NewExpr:
		start := c.pass("new")
		node := c.call(e.X, e.Args)
		node.Span.Start = min(start, node.Span.Start)
		return node
	case *js.ArrayExpr:
		return c.array(e)
	case *js.ObjectExpr:
		return c.object(e)
	case *js.UnaryExpr:
		return c.unary(e)
	case *js.BinaryExpr:
		return c.binary(e)
	case *js.CondExpr:
		return c.other("?", e.Cond, e.X, e.Y)
	case *js.CommaExpr:
		return c.other(",", e.List...)
	case *js.YieldExpr:
		return c.other("yield", e.X)
	case *js.ArrowFunc:
		return c.arrow(e)
	case *js.MethodDecl:
		return c.function(e.Params, &e.Body)
	case *js.FuncDecl:
		return c.function(e.Params, &e.Body)
	case *js.ClassDecl:
		return c.class(e)
	case *js.VarDecl:
		return &syntax.Node{Items: c.declarations(e)}
	}
	return &syntax.Node{}
}

func (c *converter) other(operator string, parts ...js.IExpr) *syntax.Node {
	node := &syntax.Node{Text: operator}
	for _, part := range parts {
		if part != nil {
			node.Items = append(node.Items, c.expression(part))
		}
	}
	if len(node.Items) > 0 {
		node.Span = cover(node.Items[0], node.Items[len(node.Items)-1])
	}
	return node
}

func cover(first, last *syntax.Node) source.Span {
	return source.Span{Start: first.Span.Start, End: max(first.Span.End, last.Span.End)}
}

// span keeps a span inside the file, which matters for code that esbuild made up.
func (c *converter) span(start, end int) source.Span {
	start = min(start, len(c.text))
	return source.Span{Start: start, End: min(max(start, end), len(c.text))}
}

// name reads the name's end from the file, since esbuild renames a variable that hides another.
func (c *converter) name(printed []byte) *syntax.Node {
	text := string(printed)
	start := c.pass(text)
	return &syntax.Node{Kind: syntax.Name, Text: text, Span: c.nameAt(start, '#')}
}

// nameAt returns the name that starts at an offset of the file, in which one more character may stand.
func (c *converter) nameAt(start int, extra byte) source.Span {
	end := start
	for ; end < len(c.text); end++ {
		if !jstext.IsNameByte(c.text[end]) && c.text[end] != extra {
			break
		}
	}
	return c.span(start, end)
}

func (c *converter) call(callee js.IExpr, arguments *js.Args) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Call, X: c.expression(callee)}
	node.Span = node.X.Span
	if arguments == nil {
		return node
	}
	_, depth := c.open("(")
	for _, argument := range arguments.List {
		node.Items = append(node.Items, c.element(argument.Value, argument.Rest))
	}
	node.Span = c.span(node.Span.Start, c.close(depth))
	if node.X.Kind == syntax.Name && node.X.Text == "require" && node.Item(0).Is(syntax.String) {
		return &syntax.Node{Kind: syntax.Import, Text: node.Items[0].Text, Span: node.Span}
	}
	return lowerNamespace(node)
}

func (c *converter) element(value js.IExpr, spread bool) *syntax.Node {
	node := c.expression(value)
	if spread {
		return &syntax.Node{Kind: syntax.Spread, X: node, Span: node.Span}
	}
	return node
}

func (c *converter) array(e *js.ArrayExpr) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Array}
	start, depth := c.open("[")
	for _, element := range e.List {
		node.Items = append(node.Items, c.element(element.Value, element.Spread))
	}
	node.Span = c.span(start, c.close(depth))
	return node
}

func (c *converter) object(e *js.ObjectExpr) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Object}
	start, depth := c.open("{")
	for _, property := range e.List {
		node.Items = append(node.Items, c.property(property))
	}
	node.Span = c.span(start, c.close(depth))
	return node
}

func (c *converter) property(p js.Property) *syntax.Node {
	if method, ok := p.Value.(*js.MethodDecl); ok {
		return c.method(method)
	}
	if p.Name == nil {
		return c.element(p.Value, p.Spread)
	}
	key := c.key(p.Name)
	if p.Name.IsComputed() || c.before(":") {
		return newProperty(key, c.expression(p.Value))
	}
	c.expression(p.Init) // The cursor must pass any default.
	return newProperty(key, key)
}

// key returns a Name or a String for a key that is written out, and any other node for one that is computed.
func (c *converter) key(name *js.PropertyName) *syntax.Node {
	switch {
	case name.IsComputed():
		return c.other("", name.Computed)
	case name.Literal.TokenType == js.StringToken:
		return c.literal(&name.Literal)
	}
	return c.name(name.Literal.Data)
}

func newProperty(key, value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Property, Text: key.Text, X: value, Span: cover(key, value)}
}

func (c *converter) unary(e *js.UnaryExpr) *syntax.Node {
	operand := c.expression(e.X)
	switch {
	case e.Op == js.AwaitToken:
		return operand
	case e.Op == js.NegToken && operand.Kind == syntax.Number:
		operand.Text = "-" + operand.Text
		operand.Span = c.span(max(0, operand.Span.Start-1), operand.Span.End)
		return operand
	case e.Op == js.PreIncrToken, e.Op == js.PostIncrToken, e.Op == js.PreDecrToken, e.Op == js.PostDecrToken:
		return &syntax.Node{Kind: syntax.Assign, X: operand, Span: operand.Span}
	}
	return &syntax.Node{Text: e.Op.String(), Items: []*syntax.Node{operand}, Span: operand.Span}
}

func (c *converter) binary(e *js.BinaryExpr) *syntax.Node {
	node := c.other(e.Op.String(), e.X, e.Y)
	left, right := node.Items[0], node.Items[1]
	switch node.Text {
	case "+":
		node.Kind = syntax.Concat
	case "=":
		return assignment(left, right)
	case "==", "===", "!=", "!==", "<=", ">=":
	default:
		if strings.HasSuffix(node.Text, "=") {
			node.Items[0] = &syntax.Node{Kind: syntax.Assign, X: left, Span: node.Span}
		}
	}
	return node
}

// assignment makes an Export of what CommonJS writes as an assignment.
func assignment(target, value *syntax.Node) *syntax.Node {
	switch {
	case isExports(target):
		return export(syntax.ExportWhole, value)
	case target.Kind == syntax.Member && isExports(target.X):
		return export(target.Text, value)
	}
	return &syntax.Node{Kind: syntax.Assign, X: target, Items: nodes(value), Span: cover(target, value)}
}

func isExports(n *syntax.Node) bool {
	if n.Kind == syntax.Member {
		return n.Text == "exports" && n.X.Text == "module"
	}
	return n.Text == "exports" && n.Kind == syntax.Name
}
