// Package module reads source files, knows the names that each declares, and finds the files that they import.
package module

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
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
	// Err is set if the file does not parse. Its Root is then empty.
	Err     *source.SyntaxError
	Root    *syntax.Node
	Exports []*syntax.Node

	variables map[scoped]*Variable
	fields    map[scoped][]*syntax.Node
	// indexes are those of long lists, by the start of each.
	indexes map[**syntax.Node]*Index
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
func Parse(path string, text *source.File) *File {
	f := &File{Path: path, Source: text, Language: cmp.Or(language.Of(path), language.JSON)}
	if f.Root, f.Err = f.Language.Parse(text); f.Err != nil {
		f.Root = syntax.NewFile(text, nil)
	}
	f.index()
	return f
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
			f.declare(f.scopeOf(n), declared)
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

func (f *File) scopeOf(declare *syntax.Node) *syntax.Node {
	scope := scopeAround(declare)
	// A function's own block shares its scope with the parameters.
	if declare.Hoisted || scope.Parent.Is(syntax.Function) {
		return cmp.Or(scope.Closest(syntax.Function), f.Root)
	}
	return scope
}

// Lookup returns the variable that a name means at a node, or nil.
func (f *File) Lookup(at *syntax.Node, name string) *Variable {
	for scope := scopeAround(at); scope != nil; scope = scopeAround(scope.Parent) {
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
	i := sort.Search(len(v.Writes), func(i int) bool { return v.Writes[i].Span.Start >= read.Span.Start }) - 1
	// In a = a + 1, the write comes after the read.
	for i >= 0 && isBeingAssigned(v.Writes[i], read) {
		i--
	}
	if i < 0 {
		return nil
	}
	for between := read; between != scopeAround(v.Writes[i]); between = between.Parent {
		switch {
		case between == nil: // The write is in a block that may not have run.
			return nil
		case between.Kind == syntax.Loop && slices.ContainsFunc(v.Writes, between.Holds):
			return nil // The loop may come round to another write.
		case between.Kind == syntax.Function && i != len(v.Writes)-1:
			return nil // The function may run after another write.
		}
	}
	return v.Writes[i]
}

// isBeingAssigned reports whether a read is part of the statement that assigns to a target.
func isBeingAssigned(target, read *syntax.Node) bool {
	statement := target.Closest(syntax.Declare, syntax.Assign, syntax.Function)
	return statement.Kind != syntax.Function && statement.Holds(read)
}

// scopeAround returns the nearest Block, Loop or Function that is or holds a node, or nil.
func scopeAround(n *syntax.Node) *syntax.Node {
	return n.Closest(syntax.Block, syntax.Loop, syntax.Function)
}
