package diagnose

import (
	"fmt"
	"strings"

	"golang.org/x/net/html/atom"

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
		clue = stronger(clue, s.lacksRole(n, role))
		switch actual := facts.Role(n); {
		case actual == role && !facts.Hidden(n):
			shown = append(shown, n)
			names.offer(n, facts.Name(n))
			clue = stronger(clue, s.mistakenName(n, role))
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
	if s.dialect != locator.Browser {
		help = "getByRole leaves out hidden elements"
	}
	hiding := whyLeftOut(s.page, n)
	return hiding.clue(Clue{Reason: "the match is hidden by " + hiding.By, Help: help, Nearest: n})
}

func (s search) nearLabel() Clue {
	labels, placeholders := s.nearestTo(s.Query), s.nearestTo(s.Query)
	var clue Clue
	for n := range s.root.Composed() {
		for _, text := range s.page.Aria().LabelTexts(n) {
			labels.offer(n, jstext.Collapse(text))
		}
		placeholders.offer(n, n.Attr("placeholder"))
		if n.Atom == atom.Label && s.isLabelled(s.page.Text().Of(n)) {
			clue = stronger(clue, s.unusedLabel(n))
		}
	}
	if placeholders.Likeness == 1 {
		clue = stronger(clue, Clue{Reason: "that text is a placeholder, not a label", Nearest: placeholders.node, Strength: near})
	}
	return stronger(clue, labels.clue("label is"))
}

func (s search) isLabelled(text string) bool {
	if pattern := s.link.Pattern; pattern != nil && pattern.Regexp != nil {
		return pattern.Regexp.Test(text, s.budget)
	}
	return strings.EqualFold(text, s.Query)
}

// unusedLabel explains a label that has the text, and leads to no control.
func (s search) unusedLabel(label *dom.Node) Clue {
	control := aria.LabelledControl(label)
	if control == nil {
		return Clue{Reason: "the label belongs to no control", Help: "its for attribute must be the control's id", Nearest: label, Strength: exactButOther}
	}
	// Testing Library reads aria-label besides the label.
	for _, attribute := range []string{"aria-labelledby", "aria-label"} {
		isOverriding := attribute == "aria-labelledby" || s.link.Kind == locator.Find
		if control.Attr(attribute) != "" && isOverriding {
			return Clue{
				Reason: "the control's " + attribute + " takes the place of that label",
				Help:   "ask for what " + attribute + " says, or remove it from the page", Nearest: control, Strength: exactButOther,
			}
		}
	}
	return Clue{}
}
