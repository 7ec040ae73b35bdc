package eval

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Found is a locator that an expression makes.
type Found struct {
	Framework locator.Dialect
	// Calls include those that are written elsewhere. One without a name is a part that is not known.
	Calls call.Chain
	// At is the expression, and ByHelper is set if that is the call of a function which makes the locator.
	At       call.Place
	ByHelper bool
	// Within tells it from other locators of the same text.
	Within string
	// Skipped is set in a test that never runs.
	Skipped bool
	// Use grows as more files are read.
	Use *Use
	// Settings are those of its framework in its file.
	Settings Settings
}

// Locators returns those that a file makes, in its order. It notes what the file does with them, and with those of
// other files.
func (e *Evaluator) Locators(file *module.File) []Found {
	// To clear them would cost each file as much as the largest so far.
	e.known, e.aliases, e.opened, e.parameterUses = map[*syntax.Node]value{}, nil, nil, nil
	top := topOf(file)
	var found, handed []Found
	// parts are the calls of the locators found so far, which are no locators of their own.
	parts := map[source.Span]bool{}
	file.Root.Walk(func(n *syntax.Node) bool {
		x := top.with(n)
		made := e.madeBy(x)
		if made == nil && n.Kind == syntax.Call {
			for _, inner := range e.madeInside(x) {
				handed = append(handed, e.foundAt(x, inner.alsoAt(x), inner.origins[len(inner.origins)-1]))
			}
		}
		if made == nil || isInside(made, x.place(), parts, found) {
			return true
		}
		found = append(found, e.foundAt(x, made, originOf(x)))
		if target := made.target; target != nil {
			at := x.with(dragTarget(x))
			handed = append(handed, e.foundAt(at, target, originOf(at)))
		}
		for _, part := range made.calls.All() {
			if x.place().Holds(part.At) {
				parts[part.At.Span] = true
			}
		}
		return true
	})
	found = append(found, handed...)
	if len(found) > 0 || MayHoldSelectors(file.Source) || words.ContainsAny(file.Source.Text, wrappers...) {
		found = append(found, e.selectorsIn(file)...)
	}
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(a.At.Span.Start, b.At.Span.Start) })
	return found
}

// foundAt returns the locator that an expression makes, with the uses that are noted for an origin.
func (e *Evaluator) foundAt(x expression, made *chain, used origin) Found {
	return Found{
		Framework: made.framework, Calls: made.calls, At: x.place(), ByHelper: isHelperCall(made), Skipped: x.IsSkipped(), Within: x.Within(),
		Use: e.useOf(used), Settings: e.settingsAt(x, FrameworkOf(made.framework)),
	}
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
	startsAlike := outer.At.Span.Start == at.Span.Start
	return startsAlike && len(outer.Calls) > last && outer.Calls[last].At == made.calls[last].At
}

func isHelperCall(made *chain) bool { return len(made.origins) > 1 }

// madeBy returns the locator that an expression itself makes, or nil.
func (e *Evaluator) madeBy(x expression) *chain {
	v := e.visit(x)
	if given, ok := v.(passed); ok {
		v = given.locator
	}
	if made, ok := v.(*chain); ok && made.hasSearch() && slices.Contains(made.origins, originOf(x)) {
		return made
	}
	return nil
}

// visit evaluates an expression only as far as it may make or use a locator, so that few imports are read.
func (e *Evaluator) visit(x expression) value {
	if x.Kind != syntax.Call {
		return e.read(x)
	}
	e.notePurposeOfArgument(x)
	e.noteAllowedMiss(x)
	name := qualifiedName(x.X)
	if isAssertion(x) {
		e.assertion(x)
		return nil
	}
	isResultDropped := x.X.Kind == syntax.Name && x.Parent.Kind == syntax.Block
	if isResultDropped && !slices.ContainsFunc(frameworks, func(f *Framework) bool { return f.hasFunction(name) }) {
		return e.readUnknown(x)
	}
	return e.eval(x)
}
