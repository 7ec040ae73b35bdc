package xpath

import (
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

func (p *parser) path() Node {
	start := p.token.Start
	path := &Path{Absolute: p.atSlash()}
	var uses contextParts
	switch {
	case p.atPrimary():
		path.From = p.filter()
		if !p.atSlash() {
			return path.From
		}
		uses = path.From.facts().uses
	case !path.Absolute:
		path.Steps, uses = []*Step{p.step("an expression")}, usesNode
	case p.token.is("/") && !startsStep(p.peek()):
		p.take()
		path.nodeFacts = p.since(start, nodesKind)
		return path
	}
	for p.atSlash() {
		deep := p.take().is("//")
		step := p.step("a step")
		step.Deep = deep
		path.Steps = append(path.Steps, step)
	}
	path.nodeFacts = p.since(start, nodesKind)
	path.uses = uses
	return path
}

func (p *parser) atSlash() bool { return p.token.is("/") || p.token.is("//") }

func startsStep(t token) bool {
	return t.kind == nameToken || t.is("*") || t.is("@") || t.is(".") || t.is("..")
}

func (p *parser) step(wanted string) *Step {
	step := &Step{Span: p.token.Span}
	switch {
	case !startsStep(p.token):
		p.unexpected(wanted)
	case p.accept("."):
		step.Axis, step.Test = Self, AnyNode
	case p.accept(".."):
		step.Axis, step.Test = Parent, AnyNode
	default:
		step.Axis = p.axis()
		p.nodeTest(step)
		step.Predicates = p.predicates()
		step.Span.End = p.end
		step.plain = slices.IndexFunc(step.Predicates, Positional)
		if step.plain < 0 {
			step.plain = len(step.Predicates)
		}
	}
	return step
}

func (p *parser) axis() Axis {
	if p.accept("@") {
		return Attribute
	}
	if !p.peek().is("::") {
		return Child
	}
	name := p.take()
	p.take()
	axis := slices.Index(axisNames[:], name.text)
	if axis < 0 {
		p.fail(name.Start, fmt.Sprintf("XPath has no axis %q", words.Shorten(name.text, quotedLength)), "")
		return Child
	}
	return Axis(axis)
}

func (p *parser) nodeTest(step *Step) {
	if p.accept("*") {
		step.Test = AnyName
		return
	}
	if p.token.kind != nameToken {
		p.unexpected("a name")
		return
	}
	name := p.take()
	switch test, isType := nodeType(name.text); {
	case p.token.is(":"):
		p.fail(name.Start, fmt.Sprintf("the prefix %q names no namespace", words.Shorten(name.text, quotedLength)),
			"match a prefixed or SVG name with *[name()='…']; pseudo-classes are CSS")
	case !p.accept("("):
		step.Name, step.NameAt, step.lowerName = name.text, name.Span, ascii.Lower(name.text)
	case !isType:
		p.fail(name.Start, fmt.Sprintf("%s() cannot be a step", words.Shorten(name.text, quotedLength)), "call a function inside a predicate: […]")
	default:
		step.Test = test
		if test == InstructionNode && p.token.kind == literalToken {
			p.take()
		}
		p.expect(")")
	}
}

func nodeType(name string) (test Test, ok bool) {
	switch name {
	case "node":
		return AnyNode, true
	case "text":
		return TextNode, true
	case "comment":
		return CommentNode, true
	case "processing-instruction":
		return InstructionNode, true
	}
	return NameTest, false
}
