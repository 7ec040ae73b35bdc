package diagnose

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

func (s search) nearRole() Clue {
	facts, role := s.page.Aria(), ascii.Lower(s.Query)
	var clue Clue
	names, shown := s.nearestTo(s.wantedName()), []*dom.Node(nil)
	for n := range s.root.Composed() {
		switch actual := facts.Role(n); {
		case actual == role && !facts.Hidden(n):
			shown = append(shown, n)
			names.offer(n, facts.Name(n))
		case actual == role && s.Label == nil && s.Text == nil && s.isNamed(facts.NameIfShown(n)):
			return s.hidden(n)
		case actual != role && s.Name != nil && clue.Nearest == nil && isEasilyMistaken(actual) && !facts.Hidden(n) && s.isNamed(facts.Name(n)):
			clue = Clue{Reason: "the element of that name has the role " + actual, Nearest: n, Strength: exactButOther}
		}
	}
	switch {
	case len(shown) == 0:
		clue = stronger(clue, Clue{Reason: "no element has the role " + role, Strength: lastResort / 2})
	case (s.Label != nil || s.Text != nil) && s.isNamed(names.text):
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

// isEasilyMistaken reports whether a role is one that people mistake for another.
func isEasilyMistaken(role string) bool {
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
	help := "a role strategy leaves out hidden elements; save the page in a state that shows it"
	if s.dialect == locator.Playwright {
		help = "getByRole leaves out hidden elements"
	}
	hiding := whyLeftOut(s.page, n)
	return hiding.clue(Clue{Reason: "the match is hidden by " + hiding.By, Help: help, Nearest: n})
}

func (s search) nearText(wanted string) Clue { return s.nearestText(wanted).clue("text is") }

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

func (s search) nearLabel() Clue {
	labels, placeholders := s.nearestTo(s.Query), s.nearestTo(s.Query)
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
