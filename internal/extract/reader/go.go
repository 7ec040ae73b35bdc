package reader

import (
	"cmp"
	"errors"
	"go/ast"
	goparser "go/parser"
	"go/scanner"
	gotoken "go/token"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// goReader turns the tree of Go's own parser into ours.
type goReader struct {
	file  *source.File
	depth int
	err   *source.SyntaxError
	// receiver is the name of the method's own object.
	receiver string
}

// Go returns the Block of a file's declarations. The methods of one type are one class.
func Go(file *source.File) (*syntax.Node, *source.SyntaxError) {
	parsed, err := goparser.ParseFile(gotoken.NewFileSet(), "", file.Text, goparser.SkipObjectResolution)
	if faults, failed := errors.AsType[scanner.ErrorList](err); failed {
		return nil, &source.SyntaxError{Offset: faults[0].Pos.Offset, Message: faults[0].Msg}
	}
	r := &goReader{file: file}
	var statements []*syntax.Node
	classes := map[string]*syntax.Node{}
	for _, declared := range parsed.Decls {
		f, isFunction := declared.(*ast.FuncDecl)
		r.receiver = ""
		if !isFunction || f.Recv.NumFields() == 0 {
			statements = append(statements, r.read(declared))
			continue
		}
		own := f.Recv.List[0]
		if len(own.Names) > 0 {
			r.receiver = own.Names[0].Name
		}
		class := memo.Get(&classes, r.typeName(own.Type), func() *syntax.Node {
			statements = append(statements, &syntax.Node{Kind: syntax.Class})
			return statements[len(statements)-1]
		})
		class.Items = append(class.Items, &syntax.Node{Kind: syntax.Property, Text: f.Name.Name, X: r.function(f.Type, f.Body)})
	}
	return syntax.NewFile(file, statements), r.err
}

// The first file of a set starts at position 1.
func goSpan(n ast.Node) source.Span {
	return source.Span{Start: int(n.Pos()) - 1, End: int(n.End()) - 1}
}

func (r *goReader) typeName(n ast.Expr) string {
	span := goSpan(n)
	return strings.TrimPrefix(r.file.Text[span.Start:min(span.End, len(r.file.Text))], "*")
}

func (r *goReader) read(n ast.Node) *syntax.Node {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > syntax.MaxDepth {
		r.err = syntax.TooDeep(0)
	}
	if r.err != nil {
		return &syntax.Node{}
	}
	node := r.expression(n)
	if node == nil {
		node = r.statement(n)
	}
	if node.Span == (source.Span{}) {
		node.Span = goSpan(n)
	}
	return node
}

// parts reads all that a node holds directly.
func (r *goReader) parts(n ast.Node) (parts []*syntax.Node) {
	ast.Inspect(n, func(inner ast.Node) bool {
		if inner != nil && inner != n {
			parts = append(parts, r.read(inner))
		}
		return inner == n
	})
	return parts
}

// expression returns nil for what it does not tell apart.
func (r *goReader) expression(n ast.Node) *syntax.Node {
	switch n := n.(type) {
	case *ast.Ident:
		kinds := map[string]syntax.Kind{"true": syntax.Keyword, "false": syntax.Keyword, r.receiver: syntax.This}
		return &syntax.Node{Kind: cmp.Or(kinds[n.Name], syntax.Name), Text: n.Name}
	case *ast.BasicLit:
		return r.literal(n)
	case *ast.SelectorExpr:
		return &syntax.Node{Kind: syntax.Member, X: r.read(n.X), Text: n.Sel.Name, At: goSpan(n.Sel).Start}
	case *ast.CallExpr:
		parts := r.parts(n)
		return &syntax.Node{Kind: syntax.Call, X: parts[0], Items: parts[1:]}
	case *ast.IndexExpr:
		return &syntax.Node{Kind: syntax.Index, X: r.read(n.X), Items: nodes(r.read(n.Index))}
	case *ast.ParenExpr, *ast.StarExpr, *ast.ExprStmt, *ast.DeclStmt:
		return r.parts(n)[0]
	case *ast.BinaryExpr:
		return combine(syntax.New(syntax.Other, r.parts(n)...), []string{n.Op.String()})
	case *ast.KeyValueExpr:
		return &syntax.Node{Kind: syntax.Property, Text: r.read(n.Key).Text, X: r.read(n.Value)}
	case *ast.CompositeLit:
		list := syntax.New(syntax.Object)
		for _, element := range n.Elts {
			list.Items = append(list.Items, r.read(element))
		}
		if len(list.Items) > 0 && !list.Items[0].Is(syntax.Property) {
			list.Kind = syntax.Array
		}
		return list
	case *ast.FuncLit:
		return r.function(n.Type, n.Body)
	}
	return nil
}

func (r *goReader) literal(n *ast.BasicLit) *syntax.Node {
	if n.Kind != gotoken.STRING {
		return &syntax.Node{Kind: syntax.Number, Text: n.Value}
	}
	span := goSpan(n)
	// The parser leaves carriage returns out of a raw string, so its end is looked for.
	isRaw := n.Value[0] == '`'
	if isRaw {
		span.End = span.Start + strings.IndexByte(r.file.Text[span.Start+1:], '`') + len("``")
	}
	value := syntax.Written(r.file, source.Span{Start: span.Start + 1, End: span.End - 1})
	if !isRaw {
		value = value.Unescape(pythonEscape)
	}
	return syntax.NewString(value, span)
}

func (r *goReader) statement(n ast.Node) *syntax.Node {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return declare(r.read(n.Name), r.function(n.Type, n.Body))
	case *ast.ValueSpec:
		names := make([]ast.Expr, len(n.Names))
		for i, name := range n.Names {
			names[i] = name
		}
		return r.assignment(syntax.Declare, names, n.Values)
	case *ast.AssignStmt:
		if kind, isPlain := map[gotoken.Token]syntax.Kind{gotoken.DEFINE: syntax.Declare, gotoken.ASSIGN: syntax.Assign}[n.Tok]; isPlain {
			return r.assignment(kind, n.Lhs, n.Rhs)
		}
		return syntax.New(syntax.Other, r.read(n.Rhs[0]), r.assignment(syntax.Assign, n.Lhs, nil))
	case *ast.IncDecStmt:
		return r.assignment(syntax.Assign, []ast.Expr{n.X}, nil)
	case *ast.RangeStmt:
		targets := slices.DeleteFunc([]ast.Expr{n.Key, n.Value}, func(target ast.Expr) bool { return target == nil })
		return syntax.New(syntax.Loop, r.assignment(syntax.Declare, targets, nil), r.read(n.X), r.read(n.Body))
	case *ast.ReturnStmt:
		results := append(r.parts(n), &syntax.Node{})
		return &syntax.Node{Kind: syntax.Return, X: results[0], Items: results[1:]}
	case *ast.ForStmt:
		return syntax.New(syntax.Loop, r.parts(n)...)
	case *ast.BlockStmt, *ast.IfStmt, *ast.CaseClause, *ast.CommClause:
		return syntax.New(syntax.Block, r.parts(n)...)
	case *ast.ImportSpec, *ast.TypeSpec:
		return &syntax.Node{}
	}
	return syntax.New(syntax.Other, r.parts(n)...)
}

// assignment gives the one value of "element, err := find()" to the first target.
func (r *goReader) assignment(kind syntax.Kind, targets, values []ast.Expr) *syntax.Node {
	all := &syntax.Node{}
	for i, target := range targets {
		one := &syntax.Node{Kind: kind, X: r.read(target), Span: goSpan(target)}
		if i < len(values) {
			one.Items = nodes(r.read(values[i]))
		} else if kind == syntax.Declare && len(values) > 0 {
			one.Items = nodes(&syntax.Node{})
		}
		all.Items = append(all.Items, one)
	}
	return all
}

func (r *goReader) function(signature *ast.FuncType, body *ast.BlockStmt) *syntax.Node {
	function := &syntax.Node{Kind: syntax.Function, X: syntax.New(syntax.Block)}
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			parameter := &syntax.Node{Kind: syntax.Name, Text: name.Name, Type: r.typeName(field.Type), Span: goSpan(name)}
			function.Items = append(function.Items, parameter)
		}
	}
	if body != nil {
		function.X, function.Span = r.read(body), goSpan(body)
	}
	return function
}
