// Package syntax is the one small tree that JavaScript, TypeScript, Python and Java are read into.
// It tells apart only what a locator can be built from; the rest is kept so that what it holds is still seen.
package syntax

import (
	"fmt"
	"iter"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Language is what a file is written in. TypeScript counts as JavaScript.
type Language uint8

// The languages.
const (
	JavaScript Language = iota
	Python
	Java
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
	Property             // Text: X, in an object or a class; Text is empty if it is computed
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

	Text string
	// Type is the declared type of a Name that is a target, or of a Property.
	Type string
	Span source.Span
	// At is where the name of a Member starts.
	At int
	// Literal says where the characters of a String are written. It is nil if they cannot be pointed at.
	Literal *Literal

	X      *Node
	Items  []*Node
	Parent *Node
}

// Children yields X, then the Items.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n.X != nil && !yield(n.X) {
			return
		}
		for _, item := range n.Items {
			if !yield(item) {
				return
			}
		}
	}
}

// Walk visits n and all that it holds. It leaves out what is below a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if !visit(n) {
		return
	}
	for child := range n.Children() {
		child.Walk(visit)
	}
}

// Enclosing returns the nearest node of a kind above n, or nil.
func (n *Node) Enclosing(kind Kind) *Node {
	above := n.Parent
	for above != nil && above.Kind != kind {
		above = above.Parent
	}
	return above
}

// Holds reports whether other is n or lies below it.
func (n *Node) Holds(other *Node) bool {
	for other != nil && other != n {
		other = other.Parent
	}
	return other != nil
}

// Callee returns the last name of what a Call calls, as "click" for page.click(). Of other nodes it is empty.
func (n *Node) Callee() string {
	if n == nil || n.Kind != Call || n.X.Kind != Name && n.X.Kind != Member {
		return ""
	}
	return n.X.Text
}

// Item returns the item at an index, or nil.
func (n *Node) Item(index int) *Node {
	if n == nil || index >= len(n.Items) {
		return nil
	}
	return n.Items[index]
}

// Field returns the value of an Object's last Property with a name, or nil.
func (n *Node) Field(name string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for _, item := range slices.Backward(n.Items) {
		if item.Kind == Property && item.Text == name {
			return item.X
		}
	}
	return nil
}

// CalledMember returns the Member that n is the subject of, and the Call of that member. Either may be nil.
func (n *Node) CalledMember() (member, call *Node) {
	member = n.Parent
	if member == nil || member.Kind != Member {
		return nil, nil
	}
	if member.Parent.Kind == Call && member.Parent.X == member {
		return member, member.Parent
	}
	return member, nil
}

// Link sets the Parent of every node below root, and returns root.
func Link(root *Node) *Node {
	for child := range root.Children() {
		child.Parent = root
		Link(child)
	}
	return root
}

// MaxDepth is how deep brackets, blocks and chains may nest.
const MaxDepth = 1000

// Error says where and why a file does not parse.
type Error struct {
	Offset int
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// TooDeep is the Error for a file that nests past MaxDepth.
func TooDeep(offset int) *Error {
	return &Error{Offset: offset, Reason: fmt.Sprintf("it nests more than %d levels deep", MaxDepth)}
}
