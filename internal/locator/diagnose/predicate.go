package diagnose

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

// comparison is a test of something against a string, in a predicate of XPath.
type comparison struct {
	whole, subject xpath.Node
	// function is contains or starts-with, and "" for "=".
	function, wanted string
}

func comparisonOf(test xpath.Node) (c comparison, ok bool) {
	var object xpath.Node
	c.function, c.subject, object = xpath.TextTest(test)
	literal, ok := object.(*xpath.Literal)
	if ok {
		c.whole, c.wanted = test, literal.Value
	}
	return c, ok
}

// onWholeText returns the same test of all of an element's text, with its white space made plain.
func (c comparison) onWholeText() string {
	wanted := xpath.Quote(strings.Join(ascii.Fields(c.wanted), " "))
	if c.function == "" {
		return "normalize-space(.)=" + wanted
	}
	return c.function + "(normalize-space(.), " + wanted + ")"
}

// nearPredicate handles the tests of an attribute or of text against a string, in a step that ends at an offset.
func (s search) nearPredicate(predicate xpath.Node, start, end int) Clue {
	if both, ok := predicate.(*xpath.Binary); ok && both.Op == "and" {
		return stronger(s.nearPredicate(both.Right, start, end), s.nearPredicate(both.Left, start, end))
	}
	c, ok := comparisonOf(predicate)
	subject := c.subject
	if call, isCall := subject.(*xpath.Call); isCall && call.Name == "normalize-space" && len(call.Args) == 1 {
		subject = call.Args[0]
	} else if !ok || isCall && call.Name != "normalize-space" {
		return Clue{}
	}
	var last xpath.Step
	if path, ok := subject.(*xpath.Path); ok && len(path.Steps) == 1 {
		last = *path.Steps[0]
	}
	switch {
	case last.Axis == xpath.Attribute && c.function == "":
		return s.nearAttribute(last.Name, &c.wanted)
	case last.Axis == xpath.Attribute || len(s.part(s.Query[start:end]).Elements) > 0:
		return Clue{}
	}
	if clue := s.inWholeText(c, last.Test == xpath.TextNode, start, end); clue.Nearest != nil {
		return clue
	}
	texts := s.nearestText(c.wanted)
	if texts.node != nil {
		// XPath keeps the special spaces that text queries make plain.
		texts.text = strings.Join(ascii.Fields(pagetext.Raw(texts.node)), " ")
	}
	if c.function != "" && texts.difference() == "" {
		return Clue{}
	}
	return s.textClue(texts)
}

// inWholeText explains a test that would hold of the element's whole text.
func (s search) inWholeText(c comparison, readsNodes bool, start, end int) Clue {
	test, at := c.onWholeText(), c.whole.Span()
	found := s.part(s.Query[start:at.Start] + test + s.Query[at.End:end]).Elements
	if len(found) > 1 && found[0].Contains(found[1]) {
		// The elements around the one that is meant have its text too.
		test += " and not(*[" + test + "])"
		found = s.part(s.Query[start:at.Start] + test + s.Query[at.End:end]).Elements
	}
	if len(found) == 0 {
		return Clue{}
	}
	reason := "XPath compares raw text, and here its white space differs: " + words.Quote(s.page.Mask(found[0].TextContent()))
	if readsNodes {
		reason = "text() sees single, raw text nodes, and here " + s.whyNoTextNode(found[0], c)
	}
	return Clue{Reason: reason, Help: "test the whole text: " + test, Nearest: found[0], Strength: exactButOther}
}

func (s search) whyNoTextNode(n *dom.Node, c comparison) string {
	wanted, place := jstext.Collapse(c.wanted), 0
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind != dom.Text {
			continue
		}
		switch place++; {
		case !strings.Contains(jstext.Collapse(child.Data()), wanted):
		case place > 1 && (c.function != "" || jstext.Collapse(child.Data()) == child.Data()):
			return "the text is in another text node than the first, which alone a function reads"
		default:
			return "the white space differs: " + words.Quote(s.page.Mask(child.Data()))
		}
	}
	if n.FirstElement() == nil {
		return "a comment or a script has split the text into several"
	}
	return "all or part of the text is in a child element"
}
