package diagnose

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

func (s search) nearExpression() Clue {
	expression := s.link.XPath
	if expression == nil {
		return Clue{}
	}
	starts := brittle.Starts(expression.Root)
	if len(starts) == 0 {
		return Clue{}
	}
	clue := s.endsInNoElement(expression.Root)
	var parts []string
	start := starts[0].Span().Start
	for _, step := range starts[0].Steps[:min(len(starts[0].Steps), maxParts)] {
		for _, predicate := range step.Predicates[:min(len(step.Predicates), maxParts)] {
			clue = stronger(clue, s.nearPredicate(predicate, start, step.Span.End))
		}
		clue = stronger(clue, s.otherNamespace(start, step))
		parts = append(parts, s.Query[start:step.Span.End])
	}
	return stronger(clue, s.longestMatch(parts))
}

// endsInNoElement explains the likes of //a/@href and //p/text().
func (s search) endsInNoElement(root xpath.Node) Clue {
	path, ok := root.(*xpath.Path)
	if !ok || len(path.Steps) == 0 {
		return Clue{}
	}
	last, selected := path.Steps[len(path.Steps)-1], "an attribute"
	if last.Test == xpath.TextNode {
		selected = "text"
	} else if last.Axis != xpath.Attribute {
		return Clue{}
	}
	owners := s.part(s.Query + "/..").Elements
	if len(owners) == 0 {
		return Clue{}
	}
	return Clue{
		Reason: "it selects " + selected + ", not an element", Nearest: owners[0], Strength: exactButHidden,
		Help: fmt.Sprintf("leave out the last step, %s, or make it a predicate", words.Quote(s.Query[last.Span.Start:last.Span.End])),
	}
}

// otherNamespace explains a step that would match if names held for every namespace.
func (s search) otherNamespace(start int, step *xpath.Step) Clue {
	if step.Test != xpath.NameTest || step.Axis == xpath.Attribute {
		return Clue{}
	}
	named := s.root.Tree.ByTag(ascii.Lower(step.Name))
	at := slices.IndexFunc(named, func(n *dom.Node) bool { return !n.IgnoresCase() })
	if at < 0 || len(s.part(s.Query[start:step.Span.End]).Elements) > 0 {
		return Clue{}
	}
	test := "*[local-name()=" + xpath.Quote(named[at].Name) + "]"
	axis := step.Axis.String() + "::"
	found := s.part(s.Query[start:step.Span.Start] + axis + test).Elements
	if len(found) == 0 || found[0].IgnoresCase() {
		return Clue{}
	}
	namespace := [...]string{dom.HTML: "the XHTML", dom.SVG: "the SVG", dom.MathML: "the MathML", dom.NoNamespace: "no", dom.OtherNamespace: "another"}
	return Clue{
		Reason: fmt.Sprintf("<%s> is in %s namespace, where a plain name does not match", named[at].Name, namespace[found[0].Namespace]),
		Help:   "write " + test + " for that step", Nearest: found[0], Strength: exactElsewhere,
	}
}
