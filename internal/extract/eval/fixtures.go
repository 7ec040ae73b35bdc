package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// fixtures is a Playwright test function, with the objects that it was extended by.
type fixtures struct{ definitions []value }

func (f fixtures) member(_ *Evaluator, name string) value {
	if name == "extend" {
		return nil
	}
	return f // test.only, test.beforeEach and their kin hand out the same fixtures.
}

// fixturesMadeBy reads test.extend(definitions) and mergeTests(test, …).
func (e *Evaluator) fixturesMadeBy(x expression) value {
	definitionsOf := func(test *syntax.Node) []value {
		known, _ := e.eval(x.with(test)).(fixtures)
		return known.definitions
	}
	if x.Callee() == "extend" && x.Receiver() != nil && len(x.Items) == 1 {
		return fixtures{append(slices.Clip(definitionsOf(x.Receiver())), e.eval(x.with(x.Items[0])))}
	}
	if x.Callee() != "mergeTests" {
		return nil
	}
	var merged fixtures
	for _, test := range x.Items {
		merged.definitions = append(merged.definitions, definitionsOf(test)...)
	}
	return merged
}

// fixturesGivenTo returns what Playwright hands to a test, or to the function that defines a fixture.
func (e *Evaluator) fixturesGivenTo(f expression) value {
	outer := f.Parent
	if outer.Kind == syntax.Property && outer.Parent.Parent.Callee() == "extend" {
		return fixtureValues{definitions: []value{literal{f.with(outer.Parent)}}}
	}
	if outer.Kind != syntax.Call || outer.X == f.Node || f.Items[0].Kind != syntax.Object {
		return nil
	}
	if test, ok := e.eval(f.with(outer.X)).(fixtures); ok {
		return fixtureValues(test)
	}
	return nil
}

// fixtureValues is the object that a Playwright test is handed.
type fixtureValues fixtures

// member finds what a fixture passes to its second parameter, as in ({ page }, use) => use(new Cart(page)).
func (f fixtureValues) member(e *Evaluator, name string) value {
	if name == "page" {
		return nil
	}
	for _, definitions := range slices.Backward(f.definitions) {
		definition := e.member(definitions, name)
		if withOptions, ok := definition.(literal); ok {
			definition = e.item(withOptions, 0)
		}
		if setUp, ok := definition.(function); ok && len(setUp.Items) > 1 {
			for _, statement := range setUp.X.Items {
				if statement.Kind == syntax.Return {
					statement = statement.X
				}
				if statement.Callee() == setUp.Items[1].Text {
					return e.eval(setUp.with(statement.Item(0)))
				}
			}
		}
	}
	return nil
}
