// Package module reads source files, knows the names that each declares, and finds the files that they import.
package module

import (
	"slices"
	"sort"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Limit is the greatest size of a source file.
var Limit = source.Limit{Megabytes: 2, Of: "a source file"}

// File is a parsed source file.
type File struct {
	// Path is absolute.
	Path     string
	Source   *source.File
	Language *language.Language
	Root     *syntax.Node
	Exports  []*syntax.Node

	variables map[scoped]*Variable
	fields    map[scoped][]*syntax.Node
}

// scoped is a name in the Block, Function or Class that has it.
type scoped struct {
	scope *syntax.Node
	name  string
}

// Variable is a declared name.
type Variable struct {
	Scope *syntax.Node
	// Writes are the Names that give it a value, in the order of the file.
	Writes []*syntax.Node
	Type   string
}

// Parse reads a file by the language of its name. Any other file is read as the JSON that JavaScript imports.
func Parse(path string, text *source.File) (*File, *source.SyntaxError) {
	f := &File{Path: path, Source: text, Language: language.JavaScript}
	parse := reader.JSON
	if known := language.Of(path); known != nil {
		f.Language, parse = known, known.Parse
	}
	root, err := parse(text)
	if err != nil {
		return nil, err
	}
	f.Root = root
	f.index()
	return f, nil
}

func (f *File) index() {
	f.variables = map[scoped]*Variable{}
	f.fields = map[scoped][]*syntax.Node{}
	var writes []*syntax.Node
	f.Root.Walk(func(n *syntax.Node) bool {
		switch n.Kind {
		case syntax.Export:
			f.Exports = append(f.Exports, n)
		case syntax.Assign:
			writes = append(writes, targets(n.X)...)
		case syntax.Declare:
			declared := targets(n.X)
			f.declare(scopeOf(n), declared)
			if len(n.Items) > 0 || n.Parent.Kind == syntax.Loop {
				writes = append(writes, declared...)
			}
		case syntax.Function:
			for _, parameter := range n.Items {
				f.declare(n, targets(parameter))
				writes = append(writes, targets(parameter)...)
			}
		}
		return true
	})
	for _, target := range writes {
		f.addWrite(target)
	}
}

func (f *File) declare(scope *syntax.Node, names []*syntax.Node) {
	for _, name := range names {
		if key := (scoped{scope, name.Text}); name.Kind == syntax.Name && f.variables[key] == nil {
			f.variables[key] = &Variable{Scope: scope, Type: name.Type}
		}
	}
}

func (f *File) addWrite(target *syntax.Node) {
	if variable := f.Lookup(target, target.Text); target.Kind == syntax.Name && variable != nil {
		variable.Writes = append(variable.Writes, target)
		return
	}
	isOnThis := target.Kind == syntax.Member && target.X.Kind == syntax.This
	isBareField := target.Kind == syntax.Name && f.Language.HasBareFields
	if isOnThis || isBareField {
		key := scoped{target.Enclosing(syntax.Class), target.Text}
		f.fields[key] = append(f.fields[key], target)
	}
}

// targets returns the Names and Members in a target.
func targets(target *syntax.Node) []*syntax.Node {
	switch target.Kind {
	case syntax.Name, syntax.Member:
		return []*syntax.Node{target}
	case syntax.Default, syntax.Property, syntax.Spread:
		return targets(target.X)
	case syntax.Array, syntax.Object:
		var all []*syntax.Node
		for _, item := range target.Items {
			all = append(all, targets(item)...)
		}
		return all
	}
	return nil
}

func scopeOf(declare *syntax.Node) *syntax.Node {
	scope := declare.Parent
	for scope.Parent != nil && scope.Kind != syntax.Function {
		// A function's own block shares its scope with the parameters.
		isInnerBlock := scope.Kind == syntax.Block && scope.Parent.Kind != syntax.Function
		hasOwnScope := isInnerBlock || scope.Kind == syntax.Loop
		if hasOwnScope && !declare.Hoisted {
			break
		}
		scope = scope.Parent
	}
	return scope
}

// Lookup returns the variable that a name means at a node, or nil.
func (f *File) Lookup(at *syntax.Node, name string) *Variable {
	for scope := at; scope != nil; scope = scope.Parent {
		if scope.Kind != syntax.Block && scope.Kind != syntax.Loop && scope.Kind != syntax.Function {
			continue
		}
		if variable := f.variables[scoped{scope, name}]; variable != nil {
			return variable
		}
	}
	return nil
}

// FieldWrites returns the targets, such as this.name, that the methods of a class assign to.
func (f *File) FieldWrites(class *syntax.Node, name string) []*syntax.Node {
	return f.fields[scoped{class, name}]
}

// WriteFor returns the write whose value a read is sure to see, or nil.
func (v *Variable) WriteFor(read *syntax.Node) *syntax.Node {
	if len(v.Writes) == 1 {
		return v.Writes[0]
	}
	var last *syntax.Node
	before := sort.Search(len(v.Writes), func(i int) bool { return v.Writes[i].Span.Start >= read.Span.Start })
	for _, write := range slices.Backward(v.Writes[:before]) {
		if statement := statementOf(write); statement.Kind == syntax.Function || !statement.Holds(read) {
			last = write
			break
		}
	}
	if last == nil {
		return nil
	}
	block := blockOf(last)
	if !block.Holds(read) {
		return nil
	}
	// A loop between them may come round to another write, and a function may run after one.
	for between := read; between != block; between = between.Parent {
		if between.Kind == syntax.Loop && slices.ContainsFunc(v.Writes, between.Holds) {
			return nil
		}
		if between.Kind == syntax.Function && last != v.Writes[len(v.Writes)-1] {
			return nil
		}
	}
	return last
}

// statementOf returns the Declare or Assign of a target, or the Function of a parameter.
func statementOf(target *syntax.Node) *syntax.Node {
	for target.Kind != syntax.Declare && target.Kind != syntax.Assign && target.Kind != syntax.Function {
		target = target.Parent
	}
	return target
}

func blockOf(n *syntax.Node) *syntax.Node {
	for n.Kind != syntax.Block && n.Kind != syntax.Loop && n.Kind != syntax.Function {
		n = n.Parent
	}
	return n
}
