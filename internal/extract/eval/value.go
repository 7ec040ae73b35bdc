// Package eval works out the locators of source files without running them. It follows names to their values, and
// takes whatever only a run could tell for a hole.
package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// value is what an expression is known to be. It is nil if nothing is known.
type value interface {
	// member returns what reading a name of it gives.
	member(e *Evaluator, name string) value
}

// frame is a file, or a function being followed in it with the values of its parameters.
type frame struct {
	file     *module.File
	function *syntax.Node
	// call is nil if the function's arguments are not known.
	call *invocation
	this value
	// outer is the frame in which the function is written.
	outer *frame
	// known has the values of its nodes, since each link of a chain asks for the last one several times.
	known map[*syntax.Node]value
}

// expression is a node with the frame that gives its names their meaning.
type expression struct {
	*syntax.Node
	frame *frame
}

// topOf returns the root of a file, outside any followed call.
func topOf(file *module.File) expression {
	return expression{Node: file.Root, frame: &frame{file: file}}
}

// place returns where the node is written.
func (x expression) place() call.Place { return call.Place{File: x.frame.file.Source, Span: x.Span} }

// with returns another node of the same frame.
func (x expression) with(n *syntax.Node) expression { return expression{Node: n, frame: x.frame} }

// invocation is a call as the function sees it.
type invocation struct {
	expression
	// subject goes before the written arguments, as it does for a Cypress command.
	subject []value
}

// constant is a string, regular expression, number or boolean, or options that a Java builder has gathered.
type constant struct{ call.Value }

// member gives the value of an enum's member, in Python.
func (c constant) member(_ *Evaluator, name string) value {
	if name == "value" {
		return c
	}
	return nil
}

// nothing is null or undefined, or an argument that is left out.
type nothing struct{}

func (nothing) member(*Evaluator, string) value { return nil }

func isNothing(v value) bool {
	_, is := v.(nothing)
	return is
}

// literal is an Object or an Array, whose parts are evaluated when they are read.
type literal struct{ expression }

func (l literal) member(e *Evaluator, name string) value {
	if l.Kind != syntax.Object {
		return nil
	}
	for _, item := range slices.Backward(l.frame.file.Narrow(l.Items, name)) {
		switch {
		case item.Kind == syntax.Property && item.Text == name:
			return e.property(l.with(item.X), nil)
		case item.Kind == syntax.Spread:
			spread := e.eval(l.with(item.X))
			if found := e.member(spread, name); found != nil || spread == nil {
				return found
			}
		}
	}
	return nil
}

// function is a Function with the frame that it is written in. Java may have several of one name.
type function struct {
	expression
	this      value
	overloads []*syntax.Node
	// field is what the name is where it is not called, if a field of a Java class has it too.
	field value
}

func (function) member(*Evaluator, string) value { return nil }

// calledBy returns the frame in which the function has the arguments of a call.
func (f function) calledBy(given *invocation) *frame {
	return &frame{file: f.frame.file, function: f.Node, call: given, this: f.this, outer: f.frame}
}

// unlessCalled returns the field that shares a method's name, where a node reads that name.
func unlessCalled(n *syntax.Node, v value) value {
	isCalled := n.Parent.Kind == syntax.Call && n.Parent.X == n
	if f, ok := v.(function); ok && f.field != nil && !isCalled {
		return f.field
	}
	return v
}
