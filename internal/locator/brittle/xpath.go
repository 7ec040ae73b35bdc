package brittle

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

func (a *Analysis) expression(x *xpath.Expr, written call.Text) {
	a.Score = 1
	for _, start := range Starts(x.Root) {
		if isAbsolute(start) {
			a.Flaws = append(a.Flaws, Flaw{Kind: Absolute, At: written.Place(start.Span().Start, start.Span().End)})
		}
	}
	isAbsolute := len(a.Flaws) > 0
	for _, arm := range arms(x.Root) {
		chain := chainOf(arm)
		a.Score = min(a.Score, score(chain))
		text := written.Slice(arm.Span().Start, arm.Span().End)
		if !isAbsolute {
			a.positional(chain, text)
		}
		if climbsBlindly(arm) {
			a.Flaws = append(a.Flaws, Flaw{Kind: Positional, At: text.Whole()})
		}
	}
}

// Starts returns the paths from which an expression's result is reached: one for each arm of a union, however grouped.
func Starts(n xpath.Node) []*xpath.Path {
	switch n := n.(type) {
	case *xpath.Path:
		if n.From != nil {
			return Starts(n.From)
		}
		return []*xpath.Path{n}
	case *xpath.Filter:
		return Starts(n.Of)
	case *xpath.Group:
		return Starts(n.Inner)
	case *xpath.Union:
		var starts []*xpath.Path
		for _, arm := range n.Arms {
			starts = append(starts, Starts(arm)...)
		}
		return starts
	}
	return nil
}

func arms(n xpath.Node) []xpath.Node {
	switch n := n.(type) {
	case *xpath.Group:
		return arms(n.Inner)
	case *xpath.Union:
		return n.Arms
	}
	return []xpath.Node{n}
}

// isAbsolute reports whether a path spells out the way down from html or body.
func isAbsolute(path *xpath.Path) bool {
	steps := path.Steps
	for len(steps) > 0 && steps[0].Test == xpath.AnyNode && len(steps[0].Predicates) == 0 && steps[0].Axis != xpath.Child {
		steps = steps[1:]
	}
	if len(steps) == 0 {
		return false
	}
	fromRoot := path.Absolute && len(steps) == len(path.Steps) && stepLink(steps[0]).child
	top := 0
	for top < len(steps) && isTopElement(steps[top]) {
		top++
	}
	if top == len(steps) {
		// /html/body names an element that every page has.
		return false
	}
	next := stepLink(steps[top])
	return fromRoot || top > 0 && next.child && (next.hold == 0 || next.position > 0)
}

func isTopElement(step *xpath.Step) bool {
	return step.Test == xpath.NameTest && (ascii.EqualFold(step.Name, "html") || ascii.EqualFold(step.Name, "body"))
}

func chainOf(n xpath.Node) []link {
	switch n := n.(type) {
	case *xpath.Path:
		chain := chainOf(n.From)
		for _, step := range n.Steps {
			if step.Test == xpath.NameTest || step.Test == xpath.AnyName {
				chain = append(chain, stepLink(step))
			}
		}
		return chain
	case *xpath.Filter:
		chain := chainOf(n.Of)
		if len(chain) > 0 {
			chain[len(chain)-1].narrow(n.Predicates, true)
		}
		return chain
	case *xpath.Group:
		return chainOf(n.Inner)
	case *xpath.Call:
		return []link{{hold: scoreID}}
	}
	return nil
}

func stepLink(step *xpath.Step) link {
	l := link{tag: ascii.Lower(step.Name), child: step.Axis == xpath.Child && !step.Deep}
	l.narrow(step.Predicates, step.Axis == xpath.Child || step.Axis == xpath.Descendant)
	return l
}

// narrow adds predicates. Going down, [1] is a position; along another axis it means "the nearest".
func (l *link) narrow(predicates []xpath.Node, down bool) {
	for _, predicate := range predicates {
		if position := positionOf(predicate); position > 1 || position == 1 && down && l.hold == 0 {
			l.position = position
		} else if name := attributeIn(predicate); name != "" {
			l.hold = max(l.hold, attributeScore(name))
		} else if tag := namedTag(predicate); tag != "" {
			l.tag = tag
		} else if !xpath.Positional(predicate) {
			l.hold = max(l.hold, scoreClass)
		}
	}
}

// positionOf returns 3 for [3] and [position() = 3], and otherwise 0.
func positionOf(predicate xpath.Node) int {
	if test, ok := predicate.(*xpath.Binary); ok && test.Op == "=" && isCall(test.Left, "position") {
		predicate = test.Right
	}
	if number, ok := predicate.(*xpath.Number); ok {
		return int(min(number.Value, 1e6))
	}
	return 0
}

// namedTag returns x for [local-name() = "x"], which is how SVG elements are named.
func namedTag(predicate xpath.Node) string {
	if test, ok := predicate.(*xpath.Binary); ok && (isCall(test.Left, "local-name") || isCall(test.Left, "name")) {
		if literal, ok := test.Right.(*xpath.Literal); ok {
			return literal.Value
		}
	}
	return ""
}

func isCall(n xpath.Node, name string) bool {
	call, ok := n.(*xpath.Call)
	return ok && call.Name == name
}

// attributeIn returns an attribute that an expression reads, or "".
func attributeIn(n xpath.Node) string {
	switch n := n.(type) {
	case *xpath.Path:
		if last := len(n.Steps) - 1; last >= 0 && n.Steps[last].Axis == xpath.Attribute {
			return ascii.Lower(n.Steps[last].Name)
		}
	case *xpath.Group:
		return attributeIn(n.Inner)
	case *xpath.Binary:
		return cmp.Or(attributeIn(n.Right), attributeIn(n.Left))
	case *xpath.Call:
		for _, arg := range n.Args {
			if name := attributeIn(arg); name != "" {
				return name
			}
		}
	}
	return ""
}

// climbsBlindly reports whether a path has ../../.., which counts the wrappers around an element.
func climbsBlindly(n xpath.Node) bool {
	path, isPath := n.(*xpath.Path)
	if !isPath {
		return false
	}
	levels := 0
	return slices.ContainsFunc(path.Steps, func(step *xpath.Step) bool {
		if levels++; step.Axis != xpath.Parent || !stepLink(step).isAnonymous() {
			levels = 0
		}
		return levels == 3
	})
}
