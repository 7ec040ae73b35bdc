// Package mistake finds the parts of a valid locator that cannot mean what their author meant. It needs no page.
package mistake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Mistake is one such part.
type Mistake struct {
	At call.Place
	// Message continues from the locator's name.
	Message, Help string
	// FindsNothing is set if the mistake keeps the locator from ever matching.
	FindsNothing bool
}

// First returns the first mistake in a locator, or nil. The names are those that the locators around it use.
func First(l *locator.Locator, names Names) *Mistake {
	for i := range l.Links {
		link := &l.Links[i]
		found := cmp.Or(chainedInVain(link), repeatedScope(l.Links[:i], link))
		switch {
		case found != nil:
		case link.Other != nil:
			found = First(link.Other, names)
		case link.CSS != nil:
			terms := link.Terms()
			found = cmp.Or(leftOpen(link.Query), names.missingSign(terms), selectorAsWords(link, terms))
		case link.XPath != nil:
			found = cmp.Or(nameAsXPath(link), bareWord(link), quotedPosition(link), selectorAsWords(link, link.Terms()))
		default:
			found = selectorAsWords(link, link.Terms())
		}
		if found != nil {
			isAlternative := slices.ContainsFunc(l.Links, func(other locator.Link) bool { return other.Kind == locator.Or })
			found.FindsNothing = found.FindsNothing && !link.Negated && !isAlternative
			return found
		}
	}
	return nil
}

func chainedInVain(link *locator.Link) *Mistake {
	if !link.DropsSubject {
		return nil
	}
	return &Mistake{At: link.At, Message: "starts again from the top, and ignores the search that it is chained to", Help: "use find() to search inside that"}
}

// repeatedScope finds list.getByRole('row').filter({ has: list.getByText('Tea') }), which looks for the list in each row.
func repeatedScope(before []locator.Link, link *locator.Link) *Mistake {
	if link.Kind != locator.Has {
		return nil
	}
	outer, inner := inLastFrame(before), inLastFrame(link.Other.Links)
	if len(outer) == 0 || len(inner) < 2 || outer[0].Search == nil || inner[0].Search == nil {
		return nil
	}
	// A search that is written twice may be meant for nested elements, unless it asks for an id.
	terms := outer[0].Terms()
	isOneElement := slices.ContainsFunc(terms, func(t locator.Term) bool { return t.Kind == locator.IDTerm && t.IsLiteral() })
	isShared := outer[0].At == inner[0].At && slices.ContainsFunc(terms, func(t locator.Term) bool { return t.Kind != locator.TagTerm })
	if outer[0].Query.Value != inner[0].Query.Value || !isOneElement && !isShared {
		return nil
	}
	return &Mistake{
		At: link.At, FindsNothing: true,
		Message: "looks for " + words.Quote(inner[0].Query.Value) + " inside itself, since the inner locator starts at each element that is filtered",
		Help:    "start the inner locator from the page",
	}
}

func inLastFrame(links []locator.Link) []locator.Link {
	for i, link := range slices.Backward(links) {
		if link.Kind == locator.EnterFrame {
			return links[i+1:]
		}
	}
	return links
}

var signedName = memo.Regexp(`^[#.][a-zA-Z_][\w-]*$`)

// selectorAsWords finds a selector that is given as a text, a test id or an id.
func selectorAsWords(link *locator.Link, terms []locator.Term) *Mistake {
	for _, term := range terms {
		value := term.Text.Value
		isName := term.Kind == locator.IDTerm || term.Kind == locator.TestIDTerm
		// Whoever writes [id=".a"] has seen that the id is odd.
		hasSign := isName && link.CSS == nil && signedName().MatchString(value)
		found := &Mistake{At: term.Text.Whole(), FindsNothing: term.IsNeeded()}
		switch {
		case term.Regexp != nil, !isName && !term.IsWords():
		case value == "" && link.Search != nil && link.Search.Type == schema.ID:
			found.At, found.Message, found.Help = link.At, "asks for an empty id", "fill it in, or remove the locator"
			return found
		case hasSign, shape.IsSurelySelector(value):
			found.Message = "takes the selector " + words.Quote(value) + " for the element's " + string(term.Kind)
			found.Help = "pass it where a selector is expected, or give the " + string(term.Kind) + " alone"
			return found
		}
	}
	return nil
}

// leftOpen finds a quote or a bracket that CSS closes by itself at the end of the selector.
func leftOpen(selector call.Text) *Mistake {
	at := shape.Unclosed(selector.Value, true)
	if at < 0 || selector.HasHole() {
		return nil
	}
	mark := selector.Value[at : at+1]
	swallowsBracket := strings.ContainsAny(mark, `"'`) && strings.Contains(selector.Value[at:], "]")
	return &Mistake{
		At: selector.Place(at, at+1), FindsNothing: swallowsBracket,
		Message: "never closes its " + mark + ", so all the rest counts as inside it", Help: "close it",
	}
}
