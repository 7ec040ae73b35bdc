package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// optionOf returns an option of a call, whose options come last and not before an index. It is nil if the option is
// surely not given, and Unknown if it may be.
func (e *Evaluator) optionOf(x expression, from int, name string) *call.Value {
	given := givenBy(x, x.Items)
	if len(given) == 0 {
		return nil
	}
	last := given[len(given)-1]
	if len(given) <= from && !last.Keywords {
		return nil
	}
	switch e.eval(last).(type) {
	case nil:
		return &call.Value{}
	case *chain:
		return nil
	}
	options := e.argumentValue(last)
	isSpread := func(item call.Value) bool { return item.Name == "" }
	if options.Field(name) == nil && slices.ContainsFunc(options.Items, isSpread) {
		return &call.Value{}
	}
	return options.Field(name)
}

func isSurely(option *call.Value, wanted bool) bool {
	return option != nil && option.Kind == call.Bool && option.Bool == wanted
}

func mayBe(option *call.Value, wanted bool) bool { return option != nil && !isSurely(option, !wanted) }
