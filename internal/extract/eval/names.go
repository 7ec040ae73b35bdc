package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

func (e *Evaluator) name(x expression) value {
	file := x.frame.file
	if file.Language.HasBareFields && isGlobal(x) {
		if field := e.bareField(x); field != nil {
			return field
		}
	}
	variable := file.Lookup(x.Node, x.Text)
	if variable == nil {
		return e.exportedByAll(file, x.Text)
	}
	if write := variable.WriteFor(x.Node); write != nil {
		if v := e.written(x.with(write)); v != nil {
			return v
		}
	}
	return e.ofType(x, variable.Type)
}

// isGlobal reports whether no function or block declares a name.
func isGlobal(name expression) bool {
	variable := name.frame.file.Lookup(name.Node, name.Text)
	return variable == nil || variable.Scope.Parent == nil
}

// bareField reads a name as a member of the classes around it.
func (e *Evaluator) bareField(x expression) value {
	class := x.Enclosing(syntax.Class)
	if class == nil || class.X.Holds(x.Node) {
		return nil
	}
	found := e.member(e.this(x), x.Text)
	for found == nil && class.Enclosing(syntax.Class) != nil {
		class = class.Enclosing(syntax.Class)
		found = e.member(&instance{class: x.with(class)}, x.Text)
	}
	return found
}

// written returns the value that a target is given.
func (e *Evaluator) written(target expression) value {
	defer e.leave()
	if !e.enter() {
		return nil
	}
	parent := target.with(target.Parent)
	switch parent.Kind {
	case syntax.Declare, syntax.Assign:
		return e.eval(parent.with(parent.Item(0)))
	case syntax.Property:
		return e.member(e.written(parent.with(parent.Parent)), parent.Text)
	case syntax.Array:
		return e.item(e.written(parent), slices.Index(parent.Items, target.Node))
	case syntax.Function:
		return e.parameter(parent, target.Node)
	case syntax.Default:
		return e.orDefault(e.written(parent), parent.with(parent.Items[0]))
	}
	return nil
}

// orDefault takes a default for a missing argument. Where the argument is unknown it takes only a locator, since page
// objects declare their fields that way, while a text is there to be overridden.
func (e *Evaluator) orDefault(given value, fallback expression) value {
	if given != nil && !isNothing(given) {
		return given
	}
	v := e.eval(fallback)
	if _, isLocator := v.(*chain); isLocator || given != nil {
		return v
	}
	return nil
}

func (e *Evaluator) parameter(f expression, parameter *syntax.Node) value {
	index := slices.Index(f.Items, parameter)
	for followed := f.frame; followed != nil; followed = followed.outer {
		if followed.function == f.Node && followed.call != nil {
			return e.argument(followed.call, index, parameter)
		}
	}
	if index > 0 {
		return nil
	}
	return e.recognise(f, func(entry *Framework) recogniser { return entry.callback })
}

func (e *Evaluator) argument(given *invocation, index int, parameter *syntax.Node) value {
	if index < len(given.subject) {
		return given.subject[index]
	}
	index -= len(given.subject)
	if parameter.Kind == syntax.Default {
		parameter = parameter.X
	}
	for i, argument := range given.Items {
		switch {
		case argument.Keywords && argument.Field(parameter.Text) != nil:
			return e.eval(given.with(argument.Field(parameter.Text)))
		case isSpread(argument), argument.Keywords && slices.ContainsFunc(argument.Items, isSpread):
			return nil
		case i == index && !argument.Keywords:
			return e.eval(given.with(argument))
		}
	}
	return nothing{}
}

// restOf returns the arguments that a followed function passes on, as in (id, ...rest) => cy.get(id, ...rest).
func restOf(argument expression) (rest []expression, passesOn bool) {
	f, given := argument.frame.function, argument.frame.call
	if !isSpread(argument.Node) || f == nil || given == nil || len(f.Items) == 0 {
		return nil, false
	}
	last := len(f.Items) - 1
	if !isSpread(f.Items[last]) || f.Items[last].X.Text != argument.X.Text {
		return nil, false
	}
	for i := max(0, last-len(given.subject)); i < len(given.Items); i++ {
		rest = append(rest, given.with(given.Items[i]))
	}
	return rest, true
}

// ofType returns what is known of a value by its declared type alone.
func (e *Evaluator) ofType(at expression, declared string) value {
	if declared == "" {
		return nil
	}
	name := declared[strings.LastIndexByte(declared, '.')+1:]
	for _, f := range frameworks {
		if slices.Contains(f.startTypes, name) && e.mayUse(at, f.dialect) {
			return startOf(f.dialect)
		}
	}
	if class, ok := e.topLevel(at.frame.file, declared).(*instance); ok {
		return &instance{class: class.class}
	}
	return nil
}

// topLevel returns the value of a name at the top of a file.
func (e *Evaluator) topLevel(file *module.File, name string) value {
	variable := file.Lookup(file.Root, name)
	if variable == nil {
		return e.exportedByAll(file, name)
	}
	if len(variable.Writes) != 1 {
		return nil
	}
	return e.written(topOf(file).with(variable.Writes[0]))
}

// bareName returns the last name of an expression, without the marks that make it private or a getter.
func bareName(n *syntax.Node) string {
	if n == nil {
		return ""
	}
	return strings.Trim(cmp.Or(strings.TrimPrefix(n.Callee(), "get"), n.Text), "_#")
}

func subjectName(n *syntax.Node) string { return strings.ToLower(bareName(n)) }
