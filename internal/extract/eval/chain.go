package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// maxCalls is the length past which a chain is unknown, since each of a few variables may double the last.
const maxCalls = 200

// origin is an expression that makes a locator. It stays the same if its file is parsed again.
type origin struct {
	path string
	span source.Span
}

func originOf(x expression) origin { return origin{path: x.frame.file.Path, span: x.Span} }

// chain is a locator, or with no calls the page, driver or screen that locators start from.
type chain struct {
	framework locator.Dialect
	calls     call.Chain
	// size counts the calls, nested ones too.
	size int
	// origins are the expression of the last call, and the calls of helpers that have returned it.
	origins []origin
	parent  *chain
	// isJQuery marks the elements that Cypress hands to a callback, on which a search does not wait or fail.
	isJQuery bool
}

// query is a query of Testing Library that was taken from its object, as in const { getByText } = render(…).
type query struct {
	root *chain
	name string
}

func (query) member(*Evaluator, string) value { return nil }

func (c *chain) member(_ *Evaluator, name string) value {
	if c.framework == locator.TestingLibrary && isQueryName(name) {
		return query{root: c, name: name}
	}
	return nil
}

// startOf returns the page, driver or screen of a framework.
func startOf(framework locator.Dialect) *chain { return &chain{framework: framework} }

// untraced returns a chain that starts at something unknown.
func untraced(framework locator.Dialect) *chain {
	return &chain{framework: framework, calls: call.Chain{{}}}
}

func (c *chain) isStart() bool { return len(c.calls) == 0 }

// hasSearch reports whether anything is known of the chain.
func (c *chain) hasSearch() bool {
	return slices.ContainsFunc(c.calls, func(made call.Call) bool { return made.Name != "" })
}

// extend returns the locator that an expression makes by adding calls.
func (c *chain) extend(x expression, calls ...call.Call) *chain {
	longer := c.then(calls...)
	longer.origins = []origin{originOf(x)}
	return longer
}

// then adds calls that make no locator of their own.
func (c *chain) then(calls ...call.Call) *chain {
	size := c.size + sizeOf(calls)
	if size > maxCalls {
		return untraced(c.framework)
	}
	return &chain{framework: c.framework, calls: slices.Concat(c.calls, calls), size: size, parent: c, isJQuery: c.isJQuery}
}

func sizeOf(calls call.Chain) int {
	size := len(calls)
	for _, made := range calls {
		walkValues(made.Args, func(v *call.Value) { size += len(v.Chain) })
	}
	return size
}

// walkValues visits arguments, and those inside their options and locators.
func walkValues(values []call.Value, visit func(*call.Value)) {
	for i := range values {
		visit(&values[i])
		walkValues(values[i].Items, visit)
		for _, inner := range values[i].Chain {
			walkValues(inner.Args, visit)
		}
	}
}

// item returns one of the elements of a list, as in getAllByRole('row')[1].
func (c *chain) item(index call.Value) value {
	if !FrameworkOf(c.framework).hasLists {
		return nil
	}
	return c.then(call.Call{Name: "nth", Args: []call.Value{index}, At: index.At})
}

// isFedBy reports whether the arguments of a helper's call are a part of the chain that it returns.
func (c *chain) isFedBy(given *invocation) bool {
	return len(given.Items) > 0 && len(c.origins) > 0 && slices.ContainsFunc(c.calls, func(made call.Call) bool {
		fed := false
		walkValues(made.Args, func(v *call.Value) {
			fed = fed || !liesIn(v.At, made.At) || v.Kind == call.Unknown ||
				slices.ContainsFunc(v.Text.Pieces, func(piece call.Piece) bool { return !liesIn(piece.Written, made.At) })
		})
		return fed
	})
}

func liesIn(inner, outer call.Place) bool {
	return inner.File == outer.File && inner.Span.Start >= outer.Span.Start && inner.Span.End <= outer.Span.End
}

// alsoAt returns the same locator, as the call of a helper or an alias gives it.
func (c *chain) alsoAt(x expression) *chain {
	copied := *c
	copied.origins = append(slices.Clone(c.origins), originOf(x))
	return &copied
}

// untracedCall judges a call by its name and its file, where what it is called on tells nothing. If the project
// defines the function, only a framework's own ways to start are looked for.
func (e *Evaluator) untracedCall(x expression, isDefined bool) value {
	if start := e.startMadeBy(x); start != nil || isDefined {
		return start
	}
	return e.recognise(x, func(f *Framework) recogniser { return f.untraced })
}

// startMadeBy knows the calls that give a page or a screen.
func (e *Evaluator) startMadeBy(x expression) value {
	if e.mayUse(x, puppeteer) {
		return nil
	}
	return e.recognise(x, func(f *Framework) recogniser { return f.start })
}
