package eval

import (
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// callPlace spans the name and the arguments of a call, or the name of a member.
func callPlace(x expression) call.Place {
	place := x.place()
	if x.X != nil {
		place.Span.Start = max(x.Span.Start, x.At, x.X.At) // Only a Member has an At.
	}
	return place
}

// callOf returns a call with its arguments evaluated, less those at the end that are null.
func (e *Evaluator) callOf(name string, x expression, arguments []*syntax.Node) call.Call {
	made := call.Call{Name: name, At: callPlace(x)}
	given := givenBy(x, arguments)
	for len(given) > 0 && isNothing(e.eval(given[len(given)-1])) {
		given = given[:len(given)-1]
	}
	for _, argument := range given {
		made.Args = append(made.Args, e.argumentValue(argument))
	}
	return made
}

// givenBy returns some arguments of a call, with those that a followed function passes on in place of its rest.
func givenBy(x expression, arguments []*syntax.Node) (given []expression) {
	for _, argument := range arguments {
		if rest, passesOn := restOf(x.with(argument)); passesOn {
			given = append(given, rest...)
		} else {
			given = append(given, x.with(argument))
		}
	}
	return given
}

func (e *Evaluator) argumentValue(x expression) call.Value {
	defer e.leave()
	unknown := call.Value{At: x.place()}
	if !e.enter() {
		return unknown
	}
	switch v := e.eval(x).(type) {
	case constant:
		return v.Value
	case *chain:
		if v.hasSearch() {
			e.use(v, Use{several: true, missInside: true})
			return call.Value{Kind: call.Locator, Chain: v.calls, At: unknown.At}
		}
	case literal:
		if v.Kind == syntax.Object {
			return e.options(v)
		}
	}
	return unknown
}

func (e *Evaluator) options(object literal) call.Value {
	options := call.Value{Kind: call.Object, At: object.place()}
	for _, item := range object.Items {
		if item.Kind != syntax.Property {
			options.Items = append(options.Items, call.Value{At: object.with(item).place()})
			continue
		}
		if isNothing(e.eval(object.with(item.X))) {
			continue
		}
		option := e.argumentValue(object.with(item.X))
		option.Name = object.frame.file.Language.MethodName(item.Text)
		options.Items = append(options.Items, option)
	}
	return options
}
