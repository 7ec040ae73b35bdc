package script

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

func (c *converter) declarations(d *js.VarDecl) []*syntax.Node {
	var declared []*syntax.Node
	for _, element := range d.List {
		node := &syntax.Node{Kind: syntax.Declare, X: c.target(element.Binding), Hoisted: d.TokenType == js.VarToken}
		node.Span = node.X.Span
		if element.Default != nil {
			node.Items = nodes(c.expression(element.Default))
			node.Span = cover(node.X, node.Items[0])
		}
		declared = append(declared, node)
	}
	return declared
}

func (c *converter) target(binding js.IBinding) *syntax.Node {
	switch b := binding.(type) {
	case *js.Var:
		node := c.name(b.Name())
		node.Type = c.typeAfter(node.Span.End)
		return node
	case *js.BindingArray:
		_, depth := c.open("[")
		node := &syntax.Node{Kind: syntax.Array, Items: c.targets(b.List, b.Rest)}
		c.close(depth)
		return node
	case *js.BindingObject:
		return c.objectTarget(b)
	}
	return &syntax.Node{}
}

func (c *converter) targets(elements []js.BindingElement, rest js.IBinding) []*syntax.Node {
	var targets []*syntax.Node
	for _, element := range elements {
		targets = append(targets, c.withDefault(c.target(element.Binding), element.Default))
	}
	if rest != nil {
		targets = append(targets, &syntax.Node{Kind: syntax.Spread, X: c.target(rest)})
	}
	return targets
}

func (c *converter) objectTarget(b *js.BindingObject) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Object}
	_, depth := c.open("{")
	for _, item := range b.List {
		key := c.key(item.Key)
		target := key
		if item.Key.IsComputed() || c.before(":") {
			target = c.target(item.Value.Binding)
		}
		node.Items = append(node.Items, newProperty(key, c.withDefault(target, item.Value.Default)))
	}
	if b.Rest != nil {
		node.Items = append(node.Items, &syntax.Node{Kind: syntax.Spread, X: c.target(b.Rest)})
	}
	c.close(depth)
	return node
}

func (c *converter) withDefault(target *syntax.Node, value js.IExpr) *syntax.Node {
	if value == nil {
		return target
	}
	return &syntax.Node{Kind: syntax.Default, X: target, Items: nodes(c.expression(value))}
}

// typeAfter reads the name in a type annotation from the file, since esbuild drops it.
func (c *converter) typeAfter(nameEnd int) string {
	rest, annotated := strings.CutPrefix(strings.TrimLeft(c.text[nameEnd:], "?!"), ":")
	if !annotated {
		return ""
	}
	name := c.nameAt(len(c.text)-len(strings.TrimLeft(rest, " ")), '.')
	return c.text[name.Start:name.End]
}

func (c *converter) function(params js.Params, body *js.BlockStmt) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Function, Items: c.targets(params.List, params.Rest)}
	node.X = c.block(body)
	node.Span = node.X.Span
	return node
}

func (c *converter) arrow(f *js.ArrowFunc) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Function, Items: c.targets(f.Params.List, f.Params.Rest)}
	c.pass("=>")
	node.X = c.body(&f.Body)
	node.Span = node.X.Span
	if result := node.X.Item(0); node.Span.End == 0 && result != nil && result.X != nil {
		node.Span = result.X.Span
	}
	return node
}

func (c *converter) class(d *js.ClassDecl) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Class, X: c.expression(d.Extends)}
	start, depth := c.open("{")
	for _, element := range d.List {
		switch {
		case element.StaticBlock != nil:
			node.Items = append(node.Items, c.block(element.StaticBlock))
		case element.Method != nil:
			node.Items = append(node.Items, c.method(element.Method))
		default:
			node.Items = append(node.Items, c.field(element.Field))
		}
	}
	node.Span = c.span(start, c.close(depth))
	return node
}

func (c *converter) memberName(name js.ClassElementName) *syntax.Node {
	if name.Private != nil {
		return c.name(name.Private.Name())
	}
	return c.key(&name.PropertyName)
}

func (c *converter) field(f js.Field) *syntax.Node {
	key := c.memberName(f.Name)
	node := &syntax.Node{Kind: syntax.Property, Text: key.Text, Type: c.typeAfter(key.Span.End), Span: key.Span}
	if f.Init != nil {
		node.X = c.expression(f.Init)
	}
	return node
}

func (c *converter) method(m *js.MethodDecl) *syntax.Node {
	key := c.memberName(m.Name)
	node := newProperty(key, c.function(m.Params, &m.Body))
	node.X.Getter = m.Get
	if m.Set {
		node.Text = ""
	}
	return node
}

// lowerNamespace undoes what esbuild makes of an enum, (e => { e["A"] = "a"; return e })(E || {}), and of a
// namespace, (n => { n.a = "a" })(N || (N = {})). Each becomes an Object. Any other call is returned as it is.
func lowerNamespace(call *syntax.Node) *syntax.Node {
	function := call.X
	takesOne := function.Kind == syntax.Function && len(function.Items) == 1 && len(call.Items) == 1
	if !takesOne || call.Items[0].Kind != syntax.Other || call.Items[0].Text != "||" {
		return call
	}
	inner, outer := function.Items[0], call.Items[0].Items[0]
	object := &syntax.Node{Kind: syntax.Object, Span: function.Span}
	block := &syntax.Node{Kind: syntax.Block, Span: function.Span}
	for _, statement := range function.X.Items {
		if statement.Kind == syntax.Return {
			return object
		}
		target := statement.X
		assigns := statement.Kind == syntax.Assign && len(statement.Items) > 0
		if !assigns || target.X == nil || target.X.Text != inner.Text {
			block.Items = append(block.Items, statement)
			continue
		}
		if target.Kind == syntax.Index {
			target = target.Items[0]
		}
		object.Items = append(object.Items, newProperty(target, statement.Items[0]))
	}
	alias := &syntax.Node{Kind: syntax.Name, Text: outer.Text}
	block.Items = append(block.Items, declare(inner, alias), assignment(outer, object))
	return block
}
