package mistake

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
)

// childName returns the name of a path that is only a word, which XPath reads as a child element. Of others it is "".
func childName(n xpath.Node) string {
	path, isPath := n.(*xpath.Path)
	if !isPath || path.Absolute || path.From != nil || len(path.Steps) != 1 {
		return ""
	}
	step := path.Steps[0]
	if step.Span != step.NameAt || strings.Contains(step.Name, call.Hole) {
		return ""
	}
	return step.Name
}

// nameAsXPath finds CSS or an id that happens to be a name in XPath, as a.more is.
func nameAsXPath(link *locator.Link) *Mistake {
	name := childName(link.XPath.Root)
	mayBeCustom := strings.Contains(name, "-") && !strings.ContainsAny(name, "._")
	if name == "" || shape.IsElement(name) || mayBeCustom {
		return nil
	}
	return &Mistake{
		At: link.Query.Whole(), FindsNothing: true,
		Message: "is read as XPath, and so asks for a <" + name + "> element", Help: "find it as a CSS selector or an id",
	}
}

// bareWord finds [@id=pay] and [id='pay'], in which a word stands for a child element.
func bareWord(link *locator.Link) (found *Mistake) {
	xpath.Walk(link.XPath.Root, func(n xpath.Node) bool {
		_, subject, operand := xpath.TextTest(n)
		_, isLiteral := operand.(*xpath.Literal)
		word, unquoted := childName(subject), childName(operand)
		switch {
		case found != nil:
		case unquoted != "" && word == "" && readsNode(subject):
			found = asChild(link, operand, xpath.Quote(unquoted))
			_, isCall := n.(*xpath.Call) // Every text contains the empty one, so that test always holds.
			found.FindsNothing = found.FindsNothing && !isCall
		case isLiteral && word == "text":
			found = asChild(link, subject, "text()")
		case isLiteral && attributeName().MatchString(word):
			found = asChild(link, subject, "@"+word)
		}
		return found == nil
	})
	return found
}

var attributeName = memo.Regexp(`^(id|class|name|type|value|href|src|role|placeholder|alt|for|(data|aria)-.*)$`)

func readsNode(n xpath.Node) bool {
	_, isPath := n.(*xpath.Path)
	_, isCall := n.(*xpath.Call)
	return isPath || isCall
}

func asChild(link *locator.Link, word xpath.Node, meant string) *Mistake {
	return &Mistake{
		At: link.Query.Place(word.Span().Start, word.Span().End), FindsNothing: !words.ContainsAny(link.Query.Value, " or ", "not(", "|"),
		Message: "compares with a child element <" + childName(word) + ">", Help: "write " + meant,
	}
}

// quotedPosition finds td['3'], in which a string stands where a position was meant.
func quotedPosition(link *locator.Link) (found *Mistake) {
	xpath.Walk(link.XPath.Root, func(n xpath.Node) bool {
		var predicates []xpath.Node
		switch n := n.(type) {
		case *xpath.Filter:
			predicates = n.Predicates
		case *xpath.Path:
			for _, step := range n.Steps {
				predicates = append(predicates, step.Predicates...)
			}
		}
		for _, predicate := range predicates {
			if text, ok := predicate.(*xpath.Literal); ok && text.Value != "" && strings.Trim(text.Value, "0123456789") == "" {
				at := link.Query.Place(text.Span().Start, text.Span().End)
				found = &Mistake{At: at, Message: "has a position in quotes, which holds for every element", Help: "write " + text.Value}
			}
		}
		return found == nil
	})
	return found
}
