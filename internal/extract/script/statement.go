package script

import (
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
		return loop(c.expression(s.Cond), c.block(s.Body))
	case *js.DoWhileStmt:
		return loop(c.block(s.Body), c.expression(s.Cond))
	case *js.ForStmt:
		return c.forLoop(func() []*syntax.Node { return nodes(c.other("", s.Init, s.Cond, s.Post)) }, s.Body)
	case *js.ForInStmt:
		return c.forLoop(func() []*syntax.Node { return nodes(c.loopTarget(s.Init), c.expression(s.Value)) }, s.Body)
	case *js.ForOfStmt:
		return c.forLoop(func() []*syntax.Node { return nodes(c.loopTarget(s.Init), c.expression(s.Value)) }, s.Body)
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

func loop(parts ...*syntax.Node) []*syntax.Node {
	return nodes(&syntax.Node{Kind: syntax.Loop, Items: parts})
}

func declare(target, value *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Declare, X: target, Items: nodes(value), Span: cover(target, value)}
}

// block gives a Block its span if it is written in braces.
func (c *converter) block(statement js.IStmt) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Block}
	block, ok := statement.(*js.BlockStmt)
	if !ok {
		node.Items = c.statement(statement)
		return node
	}
	start, depth := c.open("{")
	node.Items = c.statements(block.List)
	node.Span = c.span(start, c.close(depth))
	return node
}

// body reads the body of a loop or an arrow function, which is a block to the parser even if it has no braces.
func (c *converter) body(block *js.BlockStmt) *syntax.Node {
	if c.before("{") {
		return c.block(block)
	}
	return &syntax.Node{Kind: syntax.Block, Items: c.statements(block.List)}
}

func (c *converter) forLoop(header func() []*syntax.Node, body *js.BlockStmt) []*syntax.Node {
	c.pass("for")
	_, depth := c.open("(")
	parts := header()
	c.close(depth)
	return loop(append(parts, c.body(body))...)
}

func (c *converter) loopTarget(init js.IExpr) *syntax.Node {
	if declaration, ok := init.(*js.VarDecl); ok && len(declaration.List) == 1 {
		return c.declarations(declaration)[0]
	}
	target := c.expression(init)
	return &syntax.Node{Kind: syntax.Assign, X: target, Span: target.Span}
}

func (c *converter) switchStatement(s *js.SwitchStmt) []*syntax.Node {
	parts := nodes(c.expression(s.Init))
	c.open("{")
	for _, clause := range s.List {
		parts = append(parts, c.expression(clause.Cond), &syntax.Node{Kind: syntax.Block, Items: c.statements(clause.List)})
	}
	return parts
}

func (c *converter) tryStatement(s *js.TryStmt) []*syntax.Node {
	parts := nodes(c.block(s.Body))
	if s.Catch != nil {
		caught := &syntax.Node{Kind: syntax.Declare, X: c.target(s.Binding)}
		parts = append(parts, &syntax.Node{Kind: syntax.Block, Items: nodes(caught, c.block(s.Catch))})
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
	name := string(alias.Name)
	if name == "" {
		name = string(alias.Binding)
	}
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
		exports = append(exports, &syntax.Node{Kind: syntax.Export, Text: string(alias.Binding), X: imported(module, alias)})
	}
	return exports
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
	export := &syntax.Node{Kind: syntax.Export, Text: "default"}
	if name == nil {
		export.X = c.expression(s.Decl)
		return nodes(export)
	}
	declared := declare(c.name(name.Name()), c.expression(s.Decl))
	if !s.Default {
		return nodes(declared)
	}
	export.X = &syntax.Node{Kind: syntax.Name, Text: declared.X.Text}
	return nodes(declared, export)
}
