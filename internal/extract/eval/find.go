package eval

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Found is a locator that an expression makes.
type Found struct {
	Framework locator.Dialect
	// Calls are all of its calls, also those that are written elsewhere. One without a name is a part that is not known.
	Calls call.Chain
	// At is the expression, and ByHelper is set if that is the call of a function which makes the locator.
	At       call.Place
	ByHelper bool
	// Use grows as more files are read.
	Use *Use
}

// Locators returns those that a file makes, in its order, and notes what it does with them and with those of other files.
func (e *Evaluator) Locators(file *module.File) []Found {
	clear(e.known)
	clear(e.used)
	clear(e.aliases)
	top := expression{frame: &frame{file: file}}
	var found []Found
	// parts are the calls of the locators found so far, which are no locators of their own.
	parts := map[source.Span]bool{}
	file.Root.Walk(func(n *syntax.Node) bool {
		made := e.madeBy(top.with(n))
		if made == nil || isInside(made, top.frame.place(n), parts, found) {
			return true
		}
		found = append(found, Found{Framework: made.framework, Calls: made.calls, At: top.frame.place(n), ByHelper: isHelperCall(made), Use: e.useOf(originOf(top.with(n)))})
		markParts(parts, made.calls, top.frame.place(n))
		return true
	})
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(a.At.Span.Start, b.At.Span.Start) })
	return found
}

// isInside reports whether a locator is only a part of one that has been found.
func isInside(made *chain, at call.Place, parts map[source.Span]bool, found []Found) bool {
	last := len(made.calls) - 1
	if !isHelperCall(made) {
		return parts[made.calls[last].At.Span]
	}
	if len(found) == 0 {
		return false
	}
	outer := found[len(found)-1]
	return outer.At.Span.Start == at.Span.Start && len(outer.Calls) > last && outer.Calls[last].At == made.calls[last].At
}

func isHelperCall(made *chain) bool { return len(made.origins) > 1 }

func markParts(parts map[source.Span]bool, calls call.Chain, whole call.Place) {
	for _, made := range calls {
		if liesIn(made.At, whole) {
			parts[made.At.Span] = true
		}
		for _, argument := range made.Args {
			markParts(parts, argument.Chain, whole)
			for _, option := range argument.Items {
				markParts(parts, option.Chain, whole)
			}
		}
	}
}

// madeBy returns the locator that an expression itself makes, or nil.
func (e *Evaluator) madeBy(x expression) *chain {
	var v value
	switch {
	case x.Kind == syntax.Call:
		v = e.visitCall(x)
	case x.Kind == syntax.Array && len(x.Items) == 2 && isByConstant(x.Items[0]):
		v = e.eval(x)
	case isLocatorProperty(x):
		v = e.eval(x)
	}
	if made, ok := v.(*chain); ok && made.hasSearch() && slices.Contains(made.origins, originOf(x)) {
		return made
	}
	return nil
}

func (e *Evaluator) visitCall(x expression) value {
	switch name := qualifiedName(x.X); {
	case name == "expect", name == "expect.soft", x.Callee() == "assertThat":
		e.assertion(x)
		return nil
	case x.X.Kind == syntax.Name && isStatement(x.Node) && !isQueryName(name) && !slices.ContainsFunc(x.Items, isByConstant):
		// Nothing is done with what it returns, so its module need not be read.
		return nil
	}
	v := e.eval(x)
	// A helper of the project's own may take a By and its text as two arguments.
	if i := slices.IndexFunc(x.Items, isByConstant); v == nil && i >= 0 && i+1 < len(x.Items) {
		return e.byPair(x, x.Items[i:])
	}
	return v
}

func isStatement(n *syntax.Node) bool { return n.Parent.Kind == syntax.Block }
