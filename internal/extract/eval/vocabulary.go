package eval

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// vocabulary lists the methods of a framework whose searches each take one selector. Package dialect's Searches compiles them.
type vocabulary struct {
	// These search: for the first match, for the first or none, for all, and for at least one.
	first, maybe, all, each []string
	// onPage are those that only a page has, which act on the first match.
	onPage []string
	// probes allow a miss of the element that they are called on, and keeps return it.
	probes, keeps []string
}

func (v *vocabulary) isSearch(name string) bool {
	return v.findsOne(name) || slices.Contains(v.all, name) || slices.Contains(v.each, name)
}

func (v *vocabulary) findsOne(name string) bool {
	return slices.Contains(v.first, name) || slices.Contains(v.maybe, name)
}

// call is a Framework's call.
func (v *vocabulary) call(e *Evaluator, c *chain, name string, x expression) value {
	switch actsOnPage := len(c.calls) == 0 && slices.Contains(v.onPage, name); {
	case len(x.Items) > 0 && (v.isSearch(name) || actsOnPage):
		return v.search(e, c, name, x, x.Items[0])
	case slices.Contains(v.keeps, name):
		return c
	case slices.Contains(v.probes, name):
		e.use(c, Use{miss: true})
	}
	return nil
}

// search returns the locator of a call whose selector is one of its arguments. Only that can be rewritten.
func (v *vocabulary) search(e *Evaluator, c *chain, name string, x expression, selector *syntax.Node) value {
	made := e.callOf(name, x, []*syntax.Node{selector})
	if len(made.Args) == 0 || made.Args[0].Kind != call.String && made.Args[0].Kind != call.Unknown {
		return untraced(c.framework)
	}
	made.Implied = true
	isList := slices.Contains(v.all, name)
	use := Use{first: !isList, several: isList || slices.Contains(v.each, name), miss: isList || slices.Contains(v.maybe, name)}
	return e.use(v.element(c).extend(x, made), use)
}

// element returns what the next search starts from: the first match, if the last one was for one element.
func (v *vocabulary) element(c *chain) *chain {
	if len(c.calls) > 0 && v.findsOne(c.calls[len(c.calls)-1].Name) {
		return c.then(call.Call{Name: "first"})
	}
	return c
}

// allowMissIf notes that a locator may miss, if the arguments of a call have one of some names or strings.
func (e *Evaluator) allowMissIf(c *chain, x expression, marks ...string) {
	for _, argument := range x.Items {
		argument.Walk(func(n *syntax.Node) bool {
			if slices.Contains(marks, n.Text) {
				e.use(c, Use{miss: true})
			}
			return true
		})
	}
}

// startIf returns the start of a framework if that is known to be one, and otherwise something unknown.
func startIf(isStart bool, framework locator.Dialect) *chain {
	if isStart {
		return startOf(framework)
	}
	return untraced(framework)
}

// withoutSettings adapts the compiler of a framework that has none.
func withoutSettings(compile func(call.Chain) *locator.Locator) func(call.Chain, Settings) *locator.Locator {
	return func(calls call.Chain, _ Settings) *locator.Locator { return compile(calls) }
}
