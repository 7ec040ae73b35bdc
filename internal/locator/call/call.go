// Package call is a locator as code writes it: a chain of method calls with
// their arguments. It is the same for every language and framework, under
// JavaScript's names, and nothing of it is ever run.
package call

import "slices"

// Chain is the calls of one locator, first to last, without the page or driver that they start from.
type Chain []Call

// Call is one method call. A property, such as Python's .first, is a call without arguments.
type Call struct {
	Name string
	Args []Value
	// At spans the name and the arguments.
	At Place
	// Implied is set if the code calls another method with the selector, as page.click(selector) implies locator().
	Implied bool
	// DropsSubject is set if it is written right after a search that it ignores, as the second of cy.get(a).get(b) is.
	DropsSubject bool
}

// Kind is the type of a Value.
type Kind uint8

// The kinds of value.
const (
	// Unknown is a value that only running the code would tell.
	Unknown Kind = iota
	String
	Regexp
	Number
	Bool
	Object
	Array
	// Locator is a chain as an argument, as in filter({ has: … }).
	Locator
)

// Value is an argument. Named arguments and option builders are one Object at the end.
type Value struct {
	Kind Kind
	// Text is a String's value or a Regexp's pattern, and Flags the Regexp's flags.
	Text   Text
	Flags  string
	Number float64
	Bool   bool
	// Name is set on the Items of an Object.
	Name  string
	Items []Value
	Chain Chain
	At    Place
}

// Field returns the last member of an object that has the name, or nil.
func (v *Value) Field(name string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for i := len(v.Items) - 1; i >= 0; i-- {
		if v.Items[i].Name == name {
			return &v.Items[i]
		}
	}
	return nil
}

// Arg returns the argument at an index, or nil.
func (c *Call) Arg(index int) *Value {
	if index >= len(c.Args) {
		return nil
	}
	return &c.Args[index]
}

// All returns the calls of a chain, and after each those of the locators among its arguments.
func (c Chain) All() (all Chain) {
	for _, made := range c {
		all = append(all, made)
		for _, v := range made.Values() {
			all = append(all, v.Chain.All()...)
		}
	}
	return all
}

// Values returns the arguments of a call, and then the items in those.
func (c *Call) Values() []Value {
	values := slices.Clip(c.Args)
	for i := 0; i < len(values); i++ {
		values = append(values, values[i].Items...)
	}
	return values
}

// IsWrittenAt reports whether all of a call's arguments stand at a place, and none comes from a variable.
func (c *Call) IsWrittenAt(at Place) bool {
	isElsewhere := func(piece Piece) bool { return !at.Holds(piece.Written) }
	return !slices.ContainsFunc(c.Values(), func(v Value) bool {
		return !at.Holds(v.At) || slices.ContainsFunc(v.Text.Pieces, isElsewhere)
	})
}
