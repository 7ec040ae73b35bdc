package diagnose

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/xpath"
	"github.com/dgx-lint/dgx-lint/schema"
)

func (s search) nearText(wanted string) Clue { return s.textClue(s.nearestText(wanted)) }

func (s search) nearestText(wanted string) *nearest {
	texts := s.nearestTo(wanted)
	if wanted == "" {
		return texts
	}
	for n := range s.root.Composed() {
		text := s.page.Text().Of(n)
		texts.offer(n, text)
		// An ancestor with the same text comes first, and the smallest element is the one to show.
		if texts.node != nil && n.Parent == texts.node && text == texts.text {
			texts.node = n
		}
	}
	return texts
}

// textClue says what else is in the way, if the nearest text is the very one that is asked for.
func (s search) textClue(texts *nearest) Clue {
	clue, n := texts.clue("text is"), texts.node
	if n == nil || texts.text != texts.wanted || s.Type == schema.Role {
		return clue
	}
	isLinkText := s.dialect == locator.Selenium && s.Type == schema.Text
	isInLink := n.Atom == atom.A || n.Ancestor(atom.A) != nil
	switch {
	case isLinkText && !isInLink:
		clue.Reason = "that text is in a <" + n.Name + ">, and link text finds only <a>"
		clue.Help = "find it by the XPath //" + n.Name + "[normalize-space(.)=" + xpath.Quote(texts.wanted) + "]"
	case isLinkText && !s.page.Shows(n):
		hiding := WhyHidden(s.page, n)
		return hiding.clue(Clue{Reason: "link text is what a link shows, and that one is hidden by " + hiding.By, Nearest: n})
	case s.readsOwnText() && !hasOwnText(n, texts.wanted):
		clue.Reason = "a child element splits that text, and this query reads only an element's own"
		clue.Help = "ask for a part that no element splits, or for the role and name of the element around it"
	default:
		clue.Reason = "that text is in a <" + n.Name + ">, which the rest of the locator does not match"
	}
	return clue
}

func (s search) readsOwnText() bool {
	if s.dialect == locator.TestingLibrary {
		return s.Type == schema.Text
	}
	return slices.ContainsFunc(s.link.Terms(), func(t locator.Term) bool { return t.Comparison == locator.OwnText })
}

func hasOwnText(n *dom.Node, text string) bool {
	for child := n.FirstChild; child != nil; child = child.Next {
		if child.Kind == dom.Text && jstext.Collapse(child.Data()) == text {
			return true
		}
	}
	return false
}
