package eval

import "github.com/dgx-lint/dgx-lint/internal/extract/syntax"

// instance is a class, or an object of it. Static members and the others are looked up alike.
type instance struct {
	class expression
	// call is that of the constructor, if it is known.
	call *invocation
}

func (o *instance) member(e *Evaluator, name string) value {
	// A class may extend itself.
	const mostBases = 20
	part := o
	for range mostBases {
		if v, declared := e.ownMember(part, o, name); declared {
			return v
		}
		part = e.base(part, o)
		if part == nil {
			break
		}
	}
	return nil
}

// ownMember reads what one class of an object declares. A field that is assigned in two places has no known value.
func (e *Evaluator) ownMember(part, this *instance, name string) (v value, declared bool) {
	var methods, given []*syntax.Node
	fieldType := ""
	for _, property := range part.class.Items {
		switch {
		case property.Kind != syntax.Property || property.Text != name:
		case property.X != nil && property.X.Kind == syntax.Function && !property.X.Getter:
			methods = append(methods, property.X)
		case property.X != nil:
			given, fieldType = append(given, property.X), property.Type
		default:
			fieldType = property.Type
		}
	}
	inside := e.constructorFrame(part, this)
	writes := inside.file.FieldWrites(part.class.Node, name)
	switch {
	case len(given) == 1 && len(writes) == 0, len(given) > 0 && given[0].Getter:
		v = e.property(expression{Node: given[0], frame: inside}, this)
	case len(given) == 0 && len(writes) == 1:
		v = e.field(expression{Node: writes[0], frame: inside}, this)
	}
	if v == nil || isNothing(v) {
		v = e.ofType(part.class, fieldType)
	}
	// In Python a method beside a getter is its setter.
	if len(methods) > 0 && (len(given) == 0 || !given[0].Getter) {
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

func (e *Evaluator) constructorFrame(part, this *instance) *frame {
	inside := &frame{file: part.class.frame.file, call: part.call, this: this, outer: part.class.frame}
	for _, property := range part.class.Items {
		if property.Text != syntax.Constructor || property.X == nil {
			continue
		}
		if inside.function == nil || part.call != nil && len(property.X.Items) == len(part.call.Items) {
			inside.function = property.X
		}
	}
	return inside
}

// base returns the part of an object that its base class makes, or nil.
func (e *Evaluator) base(part, this *instance) *instance {
	class, ok := e.whole(e.eval(part.class.with(part.class.X))).(*instance)
	if !ok {
		return nil
	}
	inside := e.constructorFrame(part, this)
	if inside.function == nil || inside.function.X == nil {
		return &instance{class: class.class, call: part.call}
	}
	for _, statement := range inside.function.X.Items {
		if statement.Is(syntax.Call) && statement.X.Is(syntax.Super) {
			return &instance{class: class.class, call: &invocation{expression: expression{Node: statement, frame: inside}}}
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
