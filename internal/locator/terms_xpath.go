package locator

import (
	"cmp"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

// expressionTerms leaves open the terms of the context node.
func (link *Link) expressionTerms(n xpath.Node) (terms []Term) {
	switch n := n.(type) {
	case *xpath.Path:
		return link.pathTerms(n)
	case *xpath.Group:
		return link.expressionTerms(n.Inner)
	case *xpath.Filter:
		return closed(append(link.expressionTerms(n.Of), link.allTerms(n.Predicates...)...))
	case *xpath.Union:
		return link.alternativeTerms(n.Arms...)
	case *xpath.Binary:
		return link.operatorTerms(n)
	case *xpath.Call:
		return link.callTerms(n)
	}
	return nil
}

func (link *Link) allTerms(nodes ...xpath.Node) (terms []Term) {
	for _, n := range nodes {
		terms = joined(terms, link.expressionTerms(n))
	}
	return terms
}

// pathTerms takes more terms for the element at which the path ends.
func (link *Link) pathTerms(path *xpath.Path, more ...Term) []Term {
	terms, hasMoved := link.expressionTerms(path.From), path.From != nil
	open := len(terms)
	for _, step := range path.Steps {
		staysAtElement := step.Axis == xpath.Self || step.Axis == xpath.Attribute || step.Test == xpath.TextNode
		if step.Deep || !staysAtElement {
			closed(terms[open:])
			open, hasMoved = len(terms), true
		}
		if step.Test == xpath.NameTest {
			terms = append(terms, link.stepTerm(step))
		}
		terms = joined(terms, link.allTerms(step.Predicates...))
	}
	if terms = append(terms, more...); hasMoved {
		closed(terms[open:])
	}
	return terms
}

func (link *Link) stepTerm(step *xpath.Step) Term {
	name := link.Query.Slice(step.NameAt.Start, step.NameAt.End)
	if step.Axis != xpath.Attribute {
		return nameTerm(TagTerm, name)
	}
	term := nameTerm(AttributeNameTerm, name)
	term.At = link.Query.Place(step.Span.Start, step.Span.End)
	return term
}

func (link *Link) operatorTerms(n *xpath.Binary) []Term {
	switch left, isChain := n.Left.(*xpath.Binary); {
	case n.Op == "and":
		return append(link.expressionTerms(n.Left), link.expressionTerms(n.Right)...)
	case isTest(n) && n.Op == "=":
		return link.testTerms(n, n.Left, n.Right, Equals)
	case isTest(n):
		return negated(link.testTerms(n, n.Left, n.Right, Equals))
	case isChain && left.Op != "and" && !isTest(left):
		// A long chain nests to the left, whose terms are alternatives already.
		return append(link.operatorTerms(left), link.alternativeTerms(n.Right)...)
	}
	return link.alternativeTerms(n.Left, n.Right)
}

// isTest holds for an = or a != that does not compare the result of another operator.
func isTest(n *xpath.Binary) bool {
	_, isChain := n.Left.(*xpath.Binary)
	return !isChain && (n.Op == "=" || n.Op == "!=")
}

func (link *Link) callTerms(n *xpath.Call) []Term {
	switch {
	case n.Name == "not":
		return negated(link.allTerms(n.Args...))
	case n.Name == "contains" && len(n.Args) == 2:
		return link.testTerms(n, n.Args[0], n.Args[1], Contains)
	case n.Name == "starts-with" && len(n.Args) == 2:
		return link.testTerms(n, n.Args[0], n.Args[1], Prefix)
	case n.Name == "id" && len(n.Args) == 1:
		if id, isLiteral := n.Args[0].(*xpath.Literal); isLiteral {
			return []Term{{Kind: IDTerm, Attribute: "id", Pattern: Pattern{Text: link.literal(id), Comparison: Equals}, At: link.placeOf(n)}}
		}
	}
	return link.alternativeTerms(n.Args...)
}

// alternativeTerms also serves any expression that may hold without its terms, as count(a) = 0 does.
func (link *Link) alternativeTerms(nodes ...xpath.Node) (terms []Term) {
	for _, n := range nodes {
		terms = append(terms, alternatives(link.expressionTerms(n))...)
	}
	return terms
}

// testTerms reads the test of a subject, such as @id or normalize-space(), against a string.
func (link *Link) testTerms(test, subject, operand xpath.Node, comparison Comparison) []Term {
	if _, isReversed := subject.(*xpath.Literal); isReversed && comparison == Equals {
		subject, operand = operand, subject
	}
	literal, isLiteral := operand.(*xpath.Literal)
	if !isLiteral || literal.Value == "" {
		return link.alternativeTerms(subject, operand)
	}
	term := Term{Kind: TextTerm, Pattern: Pattern{Text: link.literal(literal), Comparison: comparison}, At: link.placeOf(test)}
	switch read := unwrap(subject, &term.Pattern).(type) {
	case nil:
		return []Term{term}
	case *xpath.Call:
		if asksOwnName := read.Name == "name" || read.Name == "local-name"; asksOwnName && len(read.Args) == 0 {
			term.Kind = TagTerm
			return []Term{term}
		}
	case *xpath.Path:
		if len(read.Steps) == 0 {
			break
		}
		last := read.Steps[len(read.Steps)-1]
		switch {
		case last.Axis == xpath.Attribute:
			term.Attribute = cmp.Or(ascii.Lower(last.Name), "*")
			term.Kind = kindOfValue(term.Attribute)
		case last.Test == xpath.TextNode && term.Comparison == Equals:
			term.Comparison = OwnText
		}
		return link.pathTerms(read, term)
	}
	return link.alternativeTerms(subject)
}

// unwrap returns what a subject reads, or nil for the context node. It makes the pattern allow for the functions around that.
func unwrap(subject xpath.Node, pattern *Pattern) xpath.Node {
	if group, isGroup := subject.(*xpath.Group); isGroup {
		return unwrap(group.Inner, pattern)
	}
	function, isCall := subject.(*xpath.Call)
	if !isCall {
		return subject
	}
	var read []xpath.Node
	var given []string
	for _, arg := range function.Args {
		if literal, isLiteral := arg.(*xpath.Literal); isLiteral {
			given = append(given, literal.Value)
		} else {
			read = append(read, arg)
		}
	}
	keepsText := function.Name == "normalize-space" || function.Name == "string"
	switch {
	case keepsText && len(function.Args) == 0:
		return nil
	case len(read) == 0:
		return subject
	case keepsText:
	case function.Name == "translate" && len(given) == 2 && strings.EqualFold(given[0], given[1]):
		pattern.IgnoreCase = true
	case strings.HasPrefix(function.Name, "substring"):
		pattern.Comparison = Contains
	case function.Name == "concat" && len(read) == 1 && ascii.Trim(strings.Join(given, "")) == "":
		pattern.unpad()
	default:
		return subject
	}
	return unwrap(read[0], pattern)
}

// unpad takes off the spaces by which contains(concat(' ', @class, ' '), ' open ') asks for a word.
func (p *Pattern) unpad() {
	padded := p.Text.Value
	p.Text = p.Text.Trim()
	if p.Comparison == Contains && padded == " "+p.Text.Value+" " && !strings.Contains(p.Text.Value, " ") {
		p.Comparison = Word
	}
}

func (link *Link) literal(n *xpath.Literal) call.Text {
	return link.Query.Slice(n.Span().Start+1, n.Span().End-1)
}

func (link *Link) placeOf(n xpath.Node) call.Place {
	return link.Query.Place(n.Span().Start, n.Span().End)
}
