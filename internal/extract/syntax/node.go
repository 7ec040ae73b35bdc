// Package syntax is the one small tree that JavaScript, TypeScript, Python and Java are read into.
// It tells apart only what a locator can be built from; the rest is kept so that what it holds is still seen.
package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Kind says what a Node is, and what its fields mean.
type Kind uint8

// The kinds of expression.
const (
	Other    Kind = iota // anything else: Text is its operator, if it has one, and Items are its parts
	String               // Text is the value
	Number               // Text is as written
	Keyword              // Text is true, false or null
	Regexp               // Text is /pattern/flags
	Concat               // Items joined by +, or the parts of a template
	Name                 // Text
	This                 // this, self or cls
	Super                // as the callee of a call, the constructor of the base class
	Member               // X.Text
	Index                // X[Items[0]]
	Call                 // X(Items), with or without new; keyword arguments are one last Object
	Array                // Items
	Object               // Items are Properties and Spreads
	Property             // Text: X, in an object or a class; Text is empty if it is computed; Items are annotations
	Spread               // ...X
	Function             // Items are the parameters, and X is a Block
	Class                // Items are Properties, and X is the base class
	Import               // the module that Text names
)

// The kinds of statement. A target is a Name, a Member, a Default, or an Array or Object of targets.
const (
	Block   Kind = iota + Import + 1 // Items; it may or may not run
	Loop                             // a Block that may run again
	Declare                          // the target X is new, and takes Items[0] if there is one
	Assign                           // the target X takes Items[0], or without one, a value that is not known
	Default                          // the target X takes Items[0] when it is given nothing
	Return                           // X
	Export                           // X under the name Text, which may be ExportAll or ExportWhole
)

// Names with a meaning of their own.
const (
	Constructor = "constructor"
	ExportAll   = "*" // every name of the module X
	ExportWhole = "=" // X stands for the module, as with module.exports
)

// Node is an expression or a statement.
type Node struct {
	Kind Kind
	// Hoisted marks a Declare that belongs to its function, not to its block.
	Hoisted bool
	// Getter marks a Function that runs when its Property is read.
	Getter bool
	// Keywords marks the Object that holds a call's keyword arguments.
	Keywords bool
	// Disabled marks a test, or a class of them, that a decorator or an annotation skips.
	Disabled bool

	Text string
	// Type is the declared type of a Name that is a target, or of a Property.
	Type string
	Span source.Span
	// At is where the name of a Member starts.
	At int
	// Literal says where the characters of a String are written.
	Literal *call.Text

	X      *Node
	Items  []*Node
	Parent *Node
}

// New returns a node that has only Items.
func New(kind Kind, items ...*Node) *Node { return &Node{Kind: kind, Items: items} }

// NewString returns the String with a value, which is written at a span.
func NewString(value call.Text, span source.Span) *Node {
	return &Node{Kind: String, Text: value.Value, Literal: &value, Span: span}
}

// Written returns the characters of a string as a file has them, with each CRLF read as LF.
func Written(file *source.File, content source.Span) call.Text {
	text := call.Verbatim(file.Text[content.Start:content.End], call.Place{File: file, Span: content})
	return text.Replace("\r", func(rest string) (call.Text, int) {
		if strings.HasPrefix(rest, "\r\n") {
			return call.Text{Value: "\n"}, len("\r\n")
		}
		return call.Text{}, 0
	})
}

// Walk visits n and all that it holds, X before the Items. It leaves out what is below a node for which visit
// returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	n.X.Walk(visit)
	for _, item := range n.Items {
		item.Walk(visit)
	}
}

// Closest returns the nearest node of one of some kinds that is n or holds it, or nil.
func (n *Node) Closest(kinds ...Kind) *Node {
	for n != nil && !slices.Contains(kinds, n.Kind) {
		n = n.Parent
	}
	return n
}

// Enclosing returns the nearest node of a kind above n, or nil.
func (n *Node) Enclosing(kind Kind) *Node { return n.Parent.Closest(kind) }

// Holds reports whether other is n or lies below it.
func (n *Node) Holds(other *Node) bool {
	for other != nil && other != n {
		other = other.Parent
	}
	return other != nil
}

// Callee returns the last name of what a Call calls, as "click" for page.click(). Of other nodes it is empty.
func (n *Node) Callee() string {
	if !n.Is(Call) || !slices.Contains([]Kind{Name, Member}, n.X.Kind) {
		return ""
	}
	return n.X.Text
}

// Receiver returns what a Call's method is called on, as page for page.click(). Of other nodes it is nil.
func (n *Node) Receiver() *Node {
	if n.Is(Call) && n.X.Is(Member) {
		return n.X.X
	}
	return nil
}

// Is reports whether n is there and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Item returns the item at an index, or nil.
func (n *Node) Item(index int) *Node {
	if n == nil || index >= len(n.Items) {
		return nil
	}
	return n.Items[index]
}

// Field returns the value of an Object's last Property with a name, or nil.
func (n *Node) Field(name string) *Node {
	if !n.Is(Object) {
		return nil
	}
	for _, item := range slices.Backward(n.Items) {
		if item.Kind == Property && item.Text == name {
			return item.X
		}
	}
	return nil
}

// NewFile returns the Block of a file's statements, and sets the Parent of every node in it.
func NewFile(file *source.File, statements []*Node) *Node {
	root := &Node{Kind: Block, Items: statements, Span: source.Span{End: len(file.Text)}}
	root.Walk(func(n *Node) bool {
		if n.X != nil {
			n.X.Parent = n
		}
		for _, item := range n.Items {
			item.Parent = n
		}
		return true
	})
	return root
}

// MaxDepth is how deep brackets, blocks and chains may nest.
const MaxDepth = 1000

// TooDeep is the error for a file that nests past MaxDepth.
func TooDeep(offset int) *source.SyntaxError {
	return &source.SyntaxError{Offset: offset, Message: fmt.Sprintf("it nests more than %d levels deep", MaxDepth)}
}
