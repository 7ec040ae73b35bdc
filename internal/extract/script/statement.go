package script

import (
	"cmp"

	"github.com/tdewolff/parse/v2/js"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

func (c *converter) statements(list []js.IStmt) []*syntax.Node {
	var nodes []*syntax.Node
	for _, statement := range list {
		nodes = append(nodes, c.statement(statement)...)
	}
	return nodes
}

func (c *converter) statement(statement js.IStmt) []*syntax.Node {
	switch s := statement.(type) {
	case *js.ExprStmt:
		return nodes(c.expression(s.Value))
	case *js.VarDecl:
		return c.declarations(s)
	case *js.FuncDecl:
		return nodes(declare(c.name(s.Name.Name()), c.expression(s)))
	case *js.ClassDecl:
		return nodes(declare(c.name(s.Name.Name()), c.expression(s)))
	case *js.ReturnStmt:
		return nodes(&syntax.Node{Kind: syntax.Return, X: c.expression(s.Value)})
	case *js.ThrowStmt:
		return nodes(c.expression(s.Value))
	case *js.BlockStmt:
		return nodes(c.block(s))
	case *js.IfStmt:
		return nodes(c.expression(s.Cond), c.block(s.Body), c.block(s.Else))
	case *js.WhileStmt:
		return nodes(syntax.New(syntax.Loop, c.expression(s.Cond), c.block(s.Body)))
	case *js.DoWhileStmt:
		return nodes(syntax.New(syntax.Loop, c.block(s.Body), c.expression(s.Cond)))
	case *js.ForStmt:
		return c.forLoop(nil, s.Body, s.Init, s.Cond, s.Post)
	case *js.ForInStmt:
		return c.forLoop(s.Init, s.Body, s.Value)
	case *js.ForOfStmt:
		return c.forLoop(s.Init, s.Body, s.Value)
	case *js.SwitchStmt:
		return c.switchStatement(s)
	case *js.TryStmt:
		return c.tryStatement(s)
	case *js.LabelledStmt:
		c.pass(string(s.Label))
		return c.statement(s.Value)
	case *js.WithStmt:
		return nodes(c.expression(s.Cond), c.block(s.Body))
	case *js.ImportStmt:
		return c.importStatement(s)
	case *js.ExportStmt:
		return c.exportStatement(s)
	case *js.DirectivePrologueStmt:
		c.pass(string(s.Value))
	case *js.Comment:
		c.pass(string(s.Value))
	}
	return nil
}

func nodes(list ...*syntax.Node) []*syntax.Node { return list }

func declare(target, value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Declare, X: target, Items: nodes(value), Span: cover(target, value)}
}

// block gives a Block its span if it is written in braces.
func (c *converter) block(statement js.IStmt) *syntax.Node {
	block, ok := statement.(*js.BlockStmt)
	if !ok {
		return syntax.New(syntax.Block, c.statement(statement)...)
	}
	start, depth := c.open("{")
	node := syntax.New(syntax.Block, c.statements(block.List)...)
	node.Span = c.span(start, c.close(depth))
	return node
}

// body reads the body of a loop or an arrow function, which is a block to the parser even if it has no braces.
func (c *converter) body(block *js.BlockStmt) *syntax.Node {
	if c.before("{") {
		return c.block(block)
	}
	return syntax.New(syntax.Block, c.statements(block.List)...)
}

// forLoop reads a loop with the rest of its header. The target is nil unless it takes each of some values in turn.
func (c *converter) forLoop(target js.IExpr, body *js.BlockStmt, header ...js.IExpr) []*syntax.Node {
	c.pass("for")
	_, depth := c.open("(")
	each := c.expression(target)
	if _, isDeclared := target.(*js.VarDecl); isDeclared && len(each.Items) == 1 {
		each = each.Items[0]
	} else {
		each = &syntax.Node{Kind: syntax.Assign, X: each, Span: each.Span}
	}
	rest := c.other("", header...)
	c.close(depth)
	return nodes(syntax.New(syntax.Loop, each, rest, c.body(body)))
}

func (c *converter) switchStatement(s *js.SwitchStmt) []*syntax.Node {
	parts := nodes(c.expression(s.Init))
	c.open("{")
	for _, clause := range s.List {
		parts = append(parts, c.expression(clause.Cond), syntax.New(syntax.Block, c.statements(clause.List)...))
	}
	return parts
}

func (c *converter) tryStatement(s *js.TryStmt) []*syntax.Node {
	parts := nodes(c.block(s.Body))
	if s.Catch != nil {
		caught := &syntax.Node{Kind: syntax.Declare, X: c.target(s.Binding)}
		parts = append(parts, syntax.New(syntax.Block, caught, c.block(s.Catch)))
	}
	if s.Finally != nil {
		parts = append(parts, c.block(s.Finally))
	}
	return parts
}

func (c *converter) importStatement(s *js.ImportStmt) []*syntax.Node {
	module := c.module(s.Module, s.Attributes)
	aliases := s.List
	if s.Default != nil {
		aliases = append(aliases, js.Alias{Name: []byte("default"), Binding: s.Default})
	}
	var declared []*syntax.Node
	for _, alias := range aliases {
		local := &syntax.Node{Kind: syntax.Name, Text: string(alias.Binding)}
		declared = append(declared, declare(local, imported(module, alias)))
	}
	return declared
}

func (c *converter) module(printed []byte, attributes []js.ImportAttribute) string {
	c.pass(string(printed))
	for _, attribute := range attributes {
		c.pass(string(attribute.Value))
	}
	return decode(string(printed), 1)
}

// imported returns what an alias takes from a module, or from this file if the module is empty.
func imported(module string, alias js.Alias) *syntax.Node {
	name := cmp.Or(string(alias.Name), string(alias.Binding))
	whole := &syntax.Node{Kind: syntax.Import, Text: module}
	switch {
	case module == "":
		return &syntax.Node{Kind: syntax.Name, Text: name}
	case name == syntax.ExportAll:
		return whole
	}
	return &syntax.Node{Kind: syntax.Member, X: whole, Text: name}
}

func (c *converter) exportStatement(s *js.ExportStmt) []*syntax.Node {
	if s.Decl != nil {
		return c.exportDeclaration(s)
	}
	module := ""
	if s.Module != nil {
		module = c.module(s.Module, s.Attributes)
	} else {
		_, depth := c.open("{")
		c.close(depth)
	}
	var exports []*syntax.Node
	for _, alias := range s.List {
		exports = append(exports, export(string(alias.Binding), imported(module, alias)))
	}
	return exports
}

func export(name string, value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Export, Text: name, X: value}
}

// exportDeclaration makes an Export only of a default, since the evaluator takes any name at the top of a file.
func (c *converter) exportDeclaration(s *js.ExportStmt) []*syntax.Node {
	var name *js.Var
	switch d := s.Decl.(type) {
	case *js.VarDecl:
		return c.declarations(d)
	case *js.FuncDecl:
		name = d.Name
	case *js.ClassDecl:
		name = d.Name
	}
	if name == nil {
		return nodes(export("default", c.expression(s.Decl)))
	}
	declared := declare(c.name(name.Name()), c.expression(s.Decl))
	if !s.Default {
		return nodes(declared)
	}
	return nodes(declared, export("default", &syntax.Node{Kind: syntax.Name, Text: declared.X.Text}))
}
