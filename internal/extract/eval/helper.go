package eval

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// A string is followed through so many helpers, and to so many of their calls in all.
const (
	mostHelpers = 4
	mostVisits  = 300
)

// journey follows the strings of one call into the helpers that they are handed to.
type journey struct {
	*Evaluator
	// strings are where the call's strings are written.
	strings []call.Place
	visits  int
	found   []*chain
	// searches has, for each of the strings, the calls that search by it.
	searches map[call.Place][]string
	// hasBranch is set if a search may not run, and isInspected if a helper looks into a string.
	hasBranch, isInspected bool
}

// madeInside returns the locators that a helper of any length makes of the strings that a call gives it.
func (e *Evaluator) madeInside(x expression) []*chain {
	// JSX comes to this call, whose arguments would have every component read.
	if x.Callee() == "createElement" && x.X.Is(syntax.Member) && x.X.X.Text == "React" {
		return nil
	}
	j := &journey{Evaluator: e, strings: e.stringsGivenBy(x)}
	if j.strings == nil {
		return nil
	}
	j.enterHelper(x, mostHelpers)
	// A helper that chooses between CSS and XPath, say, would make an invalid locator of each string.
	for _, searches := range j.searches {
		if j.isInspected || j.hasBranch && len(searches) > 1 {
			return nil
		}
	}
	return j.found
}

func (e *Evaluator) stringsGivenBy(x expression) (places []call.Place) {
	for _, argument := range x.Items {
		switch {
		case argument.Keywords:
			places = append(places, e.stringsGivenBy(x.with(argument))...)
		case argument.Kind == syntax.Property:
			argument = argument.X
		}
		if given := e.constantOf(x.with(argument)); given.Kind == call.String && given.Text.Value != "" {
			for _, piece := range given.Text.Pieces {
				places = append(places, piece.Written)
			}
		}
	}
	return places
}

// helperOf returns the project's own function that a call runs. Its Node is nil if there is none.
func (e *Evaluator) helperOf(x expression) (function, *invocation) {
	if subject, ok := e.eval(x.with(x.Receiver())).(*chain); ok {
		return e.commandOf(subject, x)
	}
	f, _ := e.whole(e.eval(x.with(x.X))).(function)
	given := &invocation{expression: x}
	f.Node = cmp.Or(overloadFor(given, f.overloads), f.Node)
	return f, given
}

func (j *journey) enterHelper(x expression, depth int) {
	f, given := j.helperOf(x)
	if f.Node == nil || depth == 0 {
		return
	}
	inside := f.calledBy(given)
	for _, n := range memo.Get(&j.parameterUses, f.Node, func() []*syntax.Node { return usesOfParameters(f.Node) }) {
		if j.visits++; j.visits > mostVisits {
			return
		}
		inner := expression{Node: n, frame: inside}
		if j.isGiven(j.constantOf(inner.with(n.Receiver())).Text) {
			j.isInspected = true
		}
		if made := j.madeBy(inner); made != nil {
			j.take(made)
		} else if j.stringsGivenBy(inner) != nil {
			j.enterHelper(inner, depth-1)
		}
		j.hasBranch = j.hasBranch || len(j.found) > 0 && n.Enclosing(syntax.Block) != f.X
	}
}

func (j *journey) isGiven(text call.Text) bool {
	return slices.ContainsFunc(j.strings, func(given call.Place) bool { return hasPieceIn(text, given) })
}

func hasPieceIn(text call.Text, place call.Place) bool {
	return slices.ContainsFunc(text.Pieces, func(piece call.Piece) bool { return place.Holds(piece.Written) })
}

// take keeps a locator if it searches by one of the strings in a way that none before it does.
func (j *journey) take(made *chain) {
	isNew := false
	for _, search := range made.calls.All() {
		for _, given := range j.strings {
			if !slices.ContainsFunc(search.Values(), func(v call.Value) bool { return hasPieceIn(v.Text, given) }) {
				continue
			}
			written := search.Name + search.Args[0].String()
			if known := memo.Get(&j.searches, given, func() []string { return nil }); !slices.Contains(known, written) {
				j.searches[given], isNew = append(known, written), true
			}
		}
	}
	if isNew {
		j.found = append(j.found, made)
	}
}

// usesOfParameters returns the calls in a function that mention a parameter, or a variable that is made from one.
func usesOfParameters(function *syntax.Node) (calls []*syntax.Node) {
	names, mentions := map[string]bool{}, map[*syntax.Node]bool{}
	addNames := func(n *syntax.Node) bool {
		names[n.Text] = names[n.Text] || n.Kind == syntax.Name
		return true
	}
	for _, parameter := range function.Items {
		parameter.Walk(addNames)
	}
	function.X.Walk(func(n *syntax.Node) bool {
		if n.Kind != syntax.Name || !names[n.Text] {
			return true
		}
		for above := n; above.Kind != syntax.Block && !mentions[above]; above = above.Parent {
			if mentions[above] = true; above.Kind == syntax.Declare {
				above.X.Walk(addNames)
			}
		}
		return true
	})
	function.X.Walk(func(n *syntax.Node) bool {
		if n.Kind == syntax.Call && mentions[n] {
			calls = append(calls, n)
		}
		return true
	})
	return calls
}
