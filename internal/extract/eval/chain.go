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

func (o origin) liesIn(x expression) bool {
	return o.path == x.frame.file.Path && x.Span.Contains(o.span.Start) && x.Span.Contains(o.span.End)
}

// chain is a locator, or with no calls the page, driver or screen that locators start from.
type chain struct {
	framework locator.Dialect
	calls     call.Chain
	// size counts the calls, nested ones too.
	size int
	// origins are the expression of the last call, and the calls of helpers that have returned it.
	origins []origin
	parent  *chain
	// target is a second locator that the same call makes, as dragAndDrop(source, target) does.
	target *chain
	// isJQuery marks the elements that Cypress hands to a callback, on which a search does not wait or fail.
	isJQuery bool
}

// method is one that was taken from its chain, as in const { getByText } = render(…).
type method struct {
	of   *chain
	name string
}

func (method) member(*Evaluator, string) value { return nil }

func (c *chain) member(_ *Evaluator, name string) value {
	if FrameworkOf(c.framework).hasFunction(name) {
		return method{of: c, name: name}
	}
	return nil
}

// passed is a locator that a call hands to a function. What that function returns is not known.
type passed struct{ locator *chain }

func (passed) member(*Evaluator, string) value { return nil }

// chainOf returns the chain that an expression is in a framework, or else one that starts at something unknown.
func (e *Evaluator) chainOf(x expression, framework locator.Dialect) *chain {
	if c, ok := e.eval(x).(*chain); ok && c.framework == framework {
		return c
	}
	return untraced(framework)
}

// startOf returns the page, driver or screen of a framework.
func startOf(framework locator.Dialect) *chain { return &chain{framework: framework} }

// untraced returns a chain that starts at something unknown.
func untraced(framework locator.Dialect) *chain {
	return &chain{framework: framework, calls: call.Chain{{}}}
}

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

// search returns the locator that a call of one of the framework's methods makes, and notes its use.
func (e *Evaluator) search(c *chain, name string, x expression, use Use) *chain {
	return e.use(c.extend(x, e.callOf(name, x, x.Items)), use)
}

// then adds calls that make no locator of their own.
func (c *chain) then(calls ...call.Call) *chain {
	size := c.size + len(call.Chain(calls).All())
	if size > maxCalls {
		return untraced(c.framework)
	}
	all := slices.Concat(c.calls, calls)
	return &chain{framework: c.framework, calls: all, size: size, parent: c, isJQuery: c.isJQuery}
}

// item returns one of the elements of a list, as in getAllByRole('row')[1].
func (c *chain) item(index call.Value) value {
	if !FrameworkOf(c.framework).hasLists {
		return nil
	}
	return c.then(call.Call{Name: "nth", Args: []call.Value{index}, At: index.At})
}

// isFedBy reports whether the arguments of a helper's call may be a part of the chain that it returns.
func (c *chain) isFedBy(given *invocation) bool {
	return len(given.Items) > 0 && len(c.origins) > 0 && slices.ContainsFunc(c.calls, takesVariable)
}

func takesVariable(made call.Call) bool {
	isUnknown := func(v call.Value) bool { return v.Kind == call.Unknown }
	return slices.ContainsFunc(call.Chain{made}.All(), func(inner call.Call) bool {
		return !inner.IsWrittenAt(made.At) || slices.ContainsFunc(inner.Values(), isUnknown)
	})
}

// alsoAt returns the same locator, as the call of a helper or an alias gives it.
func (c *chain) alsoAt(x expression) *chain {
	copied := *c
	copied.target = nil
	copied.origins = append(slices.Clone(c.origins), originOf(x))
	return &copied
}
