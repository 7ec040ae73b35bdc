package eval

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// instance is a class, or an object of it. Static members and the others are looked up alike.
type instance struct {
	class expression
	// call is that of the constructor, if it is known.
	call *invocation
}

func (o *instance) member(e *Evaluator, name string) value {
	// A class may extend itself.
	const mostBases = 20
	for part, depth := o, 0; part != nil && depth < mostBases; part, depth = e.base(part, o), depth+1 {
		if v, declared := e.ownMember(part, o, name); declared {
			return v
		}
	}
	return nil
}

// ownMember reads what one class of an object declares. A field that is assigned in two places has no known value.
func (e *Evaluator) ownMember(part, this *instance, name string) (v value, declared bool) {
	var methods, given []*syntax.Node
	fieldType := ""
	for _, property := range part.class.frame.file.Narrow(part.class.Items, name) {
		if property.Kind != syntax.Property || property.Text != name {
			continue
		}
		switch fieldType = cmp.Or(property.Type, fieldType); {
		case property.X.Is(syntax.Function) && !property.X.Getter:
			methods = append(methods, property.X)
		case property.X != nil:
			given = append(given, property.X)
		}
		// An annotation that a framework knows, such as @FindBy, gives a field its value.
		isUnknown := func(annotation *syntax.Node) bool { return e.read(part.class.with(annotation)) == nil }
		given = append(given, slices.DeleteFunc(slices.Clone(property.Items), isUnknown)...)
	}
	inside := constructorOf(part, this)
	writes := inside.frame.file.FieldWrites(part.class.Node, name)
	hasGetter := len(given) > 0 && given[0].Getter
	switch {
	case hasGetter, len(given) == 1 && len(writes) == 0:
		v = e.property(inside.with(given[0]), this)
	case len(given) == 0 && len(writes) == 1:
		v = e.field(inside.with(writes[0]), this)
	}
	if v == nil || isNothing(v) {
		v = e.ofType(part.class, fieldType)
	}
	// A method beside a getter is its setter.
	if len(methods) > 0 && !hasGetter {
		return function{expression: part.class.with(methods[0]), this: this, overloads: methods, field: v}, true
	}
	return v, v != nil || len(given)+len(writes) > 0
}

// field returns what a write gives a field. That is unknown if it is made from the field's earlier value.
func (e *Evaluator) field(write expression, this *instance) value {
	key := [2]*syntax.Node{write.Node, this.class.Node}
	if this.call != nil {
		key[1] = this.call.Node
	}
	if _, isOpen := e.circular[key]; isOpen {
		e.circular[key] = true
		return nil
	}
	e.circular[key] = false
	defer delete(e.circular, key)
	if v := e.written(write); !e.circular[key] {
		return v
	}
	return nil
}

// constructorOf returns the constructor that made one part of an object, in its own frame. Its Node may be nil.
func constructorOf(part, this *instance) expression {
	var constructors []*syntax.Node
	for _, property := range part.class.frame.file.Narrow(part.class.Items, syntax.Constructor) {
		if property.Text == syntax.Constructor && property.X.Is(syntax.Function) {
			constructors = append(constructors, property.X)
		}
	}
	outer, chosen := part.class.frame, overloadFor(part.call, constructors)
	return expression{chosen, &frame{file: outer.file, function: chosen, call: part.call, this: this, outer: outer}}
}

// overloadFor returns the last function that has a parameter for each argument of a call, or else the first, or nil.
func overloadFor(given *invocation, functions []*syntax.Node) (chosen *syntax.Node) {
	for _, f := range functions {
		fits := given != nil && len(f.Items) == len(given.Items)
		if fits || chosen == nil {
			chosen = f
		}
	}
	return chosen
}

// base returns the part of an object that its base class makes, or nil.
func (e *Evaluator) base(part, this *instance) *instance {
	class, ok := e.whole(e.eval(part.class.with(part.class.X))).(*instance)
	if !ok {
		return nil
	}
	constructor := constructorOf(part, this)
	if constructor.Node == nil {
		return &instance{class: class.class, call: part.call}
	}
	for _, statement := range constructor.X.Items {
		if statement.Is(syntax.Call) && statement.X.Is(syntax.Super) {
			return &instance{class: class.class, call: &invocation{expression: constructor.with(statement)}}
		}
	}
	return &instance{class: class.class}
}

func (e *Evaluator) this(x expression) value {
	for followed := x.frame; followed != nil; followed = followed.outer {
		if followed.this != nil {
			return followed.this
		}
	}
	if class := x.Enclosing(syntax.Class); class != nil {
		return &instance{class: x.with(class)}
	}
	if method := x.Enclosing(syntax.Property); method != nil {
		return literal{x.with(method.Parent)}
	}
	return nil
}
