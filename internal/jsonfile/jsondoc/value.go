// Package jsondoc reads JSON into values that remember where they stand. It
// reads on past mistakes, so that an editor has a tree for half-typed text.
package jsondoc

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. Invalid stands where a value is missing or unreadable.
const (
	Invalid Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Value is a JSON value. The methods that read one accept nil, for a missing value.
type Value struct {
	Kind Kind
	// Overridden marks a member that a later one of the same name replaces.
	Overridden bool
	// Index is the value's place in Parent.Items.
	Index int32
	// Text is a string's characters, or the literal of any other scalar.
	Text string
	// Name is the name of an object's member.
	Name string
	// Items has an array's elements, or an object's members, overridden ones too.
	Items  []*Value
	Parent *Value

	start, end, nameStart, nameEnd int32
	// byName is set on large objects alone.
	byName map[string]*Value
}

// Span returns the place of the value, quotes and brackets included.
func (v *Value) Span() source.Span { return source.Span{Start: int(v.start), End: int(v.end)} }

// SetSpan places a value that is read from another format than JSON.
func (v *Value) SetSpan(span source.Span) { v.start, v.end = int32(span.Start), int32(span.End) }

// Add appends such a value to an array, or with its name to an object.
func (v *Value) Add(item *Value, nameAt source.Span) {
	item.Parent, item.Index = v, int32(len(v.Items))
	item.nameStart, item.nameEnd = int32(nameAt.Start), int32(nameAt.End)
	v.Items = append(v.Items, item)
}

// NameSpan returns the place of a member's name. For any other value it is the
// value's own, or the opening bracket of an array or object.
func (v *Value) NameSpan() source.Span {
	switch {
	case v.Parent.Is(Object):
		return source.Span{Start: int(v.nameStart), End: int(v.nameEnd)}
	case v.Kind == Array || v.Kind == Object:
		return source.Span{Start: int(v.start), End: int(v.start) + 1}
	}
	return v.Span()
}

// WholeSpan is Span with a member's name.
func (v *Value) WholeSpan() source.Span {
	return source.Span{Start: v.NameSpan().Start, End: int(v.end)}
}

// Is reports whether v is there and of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Get returns an object's member. Of several with that name, the last counts, as in JSON.parse.
func (v *Value) Get(name string) *Value {
	if !v.Is(Object) {
		return nil
	}
	if v.byName != nil {
		return v.byName[name]
	}
	for i := len(v.Items) - 1; i >= 0; i-- {
		if v.Items[i].Name == name {
			return v.Items[i]
		}
	}
	return nil
}

// Members yields the members of an object that are not overridden.
func (v *Value) Members() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		if !v.Is(Object) {
			return
		}
		for _, member := range v.Items {
			if !member.Overridden && !yield(member) {
				return
			}
		}
	}
}

// Elements returns the elements of an array, and nil for any other value.
func (v *Value) Elements() []*Value {
	if !v.Is(Array) {
		return nil
	}
	return v.Items
}

// Str returns a string's characters, and "" for any other value.
func (v *Value) Str() string {
	if !v.Is(String) {
		return ""
	}
	return v.Text
}

// Strings returns the strings in an array.
func (v *Value) Strings() []string {
	var list []string
	for _, element := range v.Elements() {
		if element.Kind == String {
			list = append(list, element.Text)
		}
	}
	return list
}

// OptionalString returns nil unless v is a string.
func (v *Value) OptionalString() *string {
	if !v.Is(String) {
		return nil
	}
	return new(v.Text)
}

// OptionalBool returns nil unless v is true or false.
func (v *Value) OptionalBool() *bool {
	if !v.Is(Bool) {
		return nil
	}
	return new(v.Text == "true")
}

// OptionalNumber returns nil unless v is a number. One too large is the largest float64.
func (v *Value) OptionalNumber() *float64 {
	if !v.Is(Number) {
		return nil
	}
	number, _ := strconv.ParseFloat(v.Text, 64)
	return new(min(max(number, -math.MaxFloat64), math.MaxFloat64))
}

// Plain returns the value as encoding/json decodes it into an interface.
func (v *Value) Plain() any {
	switch v.Kind {
	case Bool:
		return *v.OptionalBool()
	case Number:
		return *v.OptionalNumber()
	case String:
		return v.Text
	case Array:
		list := make([]any, len(v.Items))
		for i, element := range v.Items {
			list[i] = element.Plain()
		}
		return list
	case Object:
		members := make(map[string]any, len(v.Items))
		for _, member := range v.Items {
			members[member.Name] = member.Plain()
		}
		return members
	}
	return nil
}

// Pointer returns the value's JSON pointer (RFC 6901).
func (v *Value) Pointer() string {
	switch {
	case v == nil || v.Parent == nil:
		return ""
	case v.Parent.Kind == Array:
		return v.Parent.Pointer() + "/" + strconv.Itoa(int(v.Index))
	}
	return v.Parent.Pointer() + "/" + strings.ReplaceAll(strings.ReplaceAll(v.Name, "~", "~0"), "/", "~1")
}

// Step returns the member or element that one token of a JSON pointer names.
func (v *Value) Step(token string) *Value {
	if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(v.Elements()) {
		return v.Items[i]
	}
	return v.Get(strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~"))
}

// At returns the innermost value whose text, or name, holds an offset.
func (v *Value) At(offset int) *Value {
	for _, item := range v.Items {
		if item.WholeSpan().Contains(offset) {
			return item.At(offset)
		}
	}
	return v
}

// Top returns the member or element of the root that holds v; nil for the root.
func (v *Value) Top() *Value {
	for v != nil && v.Parent != nil {
		if v.Parent.Parent == nil {
			return v
		}
		v = v.Parent
	}
	return nil
}
