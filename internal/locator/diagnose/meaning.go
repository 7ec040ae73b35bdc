package diagnose

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// nearest is guess.Nearest with the element that the text belongs to.
type nearest struct {
	*guess.Nearest
	node *dom.Node
}

func nearestTo(text string) *nearest { return &nearest{Nearest: guess.NearestTo(text)} }

func (n *nearest) offer(node *dom.Node, text string) {
	if n.Offer(text) {
		n.node = node
	}
}

// clue completes "the nearest ..." with the text that was found.
func (n *nearest) clue(lead string) Clue {
	if n.Likeness < leastLikeness {
		return Clue{}
	}
	return Clue{Reason: "the nearest " + lead + " " + words.Quote(n.Text), Nearest: n.node, Strength: near * n.Likeness}
}

func (s search) nearRole() Clue {
	facts, role := s.page.Aria(), ascii.Lower(s.Query)
	var clue Clue
	names, shown := nearestTo(s.wantedName()), []*dom.Node(nil)
	for n := range s.root.Composed() {
		switch actual := facts.Role(n); {
		case actual == role && !facts.Hidden(n):
			shown = append(shown, n)
			names.offer(n, facts.Name(n))
		case actual == role && s.Label == nil && s.Text == nil && s.isNamed(facts.NameIfShown(n)):
			return s.hidden(n)
		case actual != role && s.Name != nil && clue.Nearest == nil && isControl(actual) && !facts.Hidden(n) && s.isNamed(facts.Name(n)):
			clue = Clue{Reason: "the element of that name has the role " + actual, Nearest: n, Strength: exactButOther}
		}
	}
	switch {
	case len(shown) == 0:
		clue = stronger(clue, Clue{Reason: "no element has the role " + role, Strength: lastResort / 2})
	case (s.Label != nil || s.Text != nil) && s.isNamed(names.Text):
		clue = stronger(clue, Clue{Reason: fmt.Sprintf("no such %s has that label or text", role), Nearest: shown[0], Strength: lastResort})
	default:
		clue = stronger(clue, names.clue(role+" is named"))
		clue = stronger(clue, otherName(role, shown[0], facts.Name(shown[0])))
	}
	// What looks like a button may be a div.
	if text := s.nearText(s.wantedName()); text.Strength == near && facts.Role(text.Nearest) == "" && clue.Strength < near/2 {
		text.Reason = "the element with that text does not have the role " + role
		return text
	}
	return clue
}

func otherName(role string, first *dom.Node, name string) Clue {
	reason := fmt.Sprintf("no %s has that name; the first is named %s", role, words.Quote(name))
	if name == "" {
		reason = fmt.Sprintf("no %s has that name; the first has none", role)
	}
	return Clue{Reason: reason, Nearest: first, Strength: lastResort}
}

// isControl reports whether a role is one that people mistake for another.
func isControl(role string) bool {
	switch role {
	case "textbox", "searchbox", "combobox", "spinbutton", "listbox", "slider", "img", "dialog", "alertdialog":
		return true
	case "row", "cell", "gridcell":
		return false
	}
	return aria.NamedFromContent(role)
}

func (s search) wantedName() string {
	if s.Name == nil {
		return ""
	}
	return jstext.Collapse(*s.Name)
}

func (s search) isNamed(name string) bool {
	switch {
	case s.Name == nil:
		return true
	case s.link.Pattern != nil && s.link.Pattern.Regexp != nil:
		return s.link.Pattern.Regexp.Test(name, s.budget)
	case s.Exact == nil:
		return strings.EqualFold(name, s.wantedName())
	case *s.Exact:
		return name == s.wantedName()
	}
	return strings.Contains(jstext.Lower(name), jstext.Lower(s.wantedName()))
}

func (s search) hidden(n *dom.Node) Clue {
	facts := s.page.Aria()
	clue := Clue{
		Reason: "the match is hidden", Help: "a role strategy leaves out hidden elements; save the page in a state that shows it",
		Nearest: n, Strength: exactButHidden,
	}
	if s.dialect == locator.Playwright {
		clue.Help = "getByRole leaves out hidden elements"
	}
	if facts.Visible(n) {
		clue.Reason += " by aria-hidden"
	}
	if hider := Hider(n, facts.Hidden); hider != n {
		clue.Cause = hider
	}
	return clue
}

func (s search) nearText(wanted string) Clue {
	if wanted == "" {
		return Clue{}
	}
	texts := nearestTo(wanted)
	for n := range s.root.Composed() {
		// An ancestor with the same text comes first, and the smallest element is the one to show.
		text := s.page.Text().Of(n)
		if texts.offer(n, text); texts.node != nil && n.Parent == texts.node && text == texts.Text {
			texts.node = n
		}
	}
	return texts.clue("text is")
}

func (s search) nearLabel() Clue {
	labels, placeholders := nearestTo(s.Query), nearestTo(s.Query)
	var clue Clue
	for n := range s.root.Composed() {
		for _, text := range s.page.Aria().LabelTexts(n) {
			labels.offer(n, jstext.Collapse(text))
		}
		placeholders.offer(n, n.Attr("placeholder"))
		if n.Name == "label" && aria.LabelledControl(n) == nil && strings.EqualFold(s.page.Text().Of(n), s.Query) {
			clue = Clue{Reason: "the label belongs to no control", Help: "its for attribute must be the control's id", Nearest: n, Strength: exactButOther}
		}
	}
	if placeholders.Likeness == 1 {
		clue = stronger(clue, Clue{Reason: "that text is a placeholder, not a label", Nearest: placeholders.node, Strength: near})
	}
	return stronger(clue, labels.clue("label is"))
}
