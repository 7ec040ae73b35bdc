package diagnose

import (
	"fmt"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

// lacksRole explains an element whose tag suggests the role that is asked for, and which does not have it.
func (s search) lacksRole(n *dom.Node, role string) Clue {
	clue, name := Clue{Nearest: n, Strength: exactButOther}, ""
	isOfTestingLibrary := s.link.Kind == locator.Foreign
	switch {
	case n.Attr("role") == role && s.dialect == locator.Cypress && isOfTestingLibrary && strings.HasPrefix(s.link.Step.String(), "getByRole"):
		clue.Reason = fmt.Sprintf("this <%s> has the role %s only by its attribute, and Cypress asks for HTML's own element", n.Name, role)
		clue.Help, name = "use that element, or pass native: false", s.page.Aria().Name(n)
	case n.HasAttr("role"):
		return Clue{}
	case role == "form" && n.Atom == atom.Form, role == "region" && n.Atom == atom.Section:
		clue.Reason = fmt.Sprintf("a <%s> has the role %s only if it has an accessible name", n.Name, role)
		clue.Help = "give it an aria-label, or find it by its tag"
	case role == "link" && n.Atom == atom.A && n.Attr("href") == "":
		clue.Reason, clue.Help = "an <a> has the role link only if it has an href", "give it one, or find it by its text"
		name = s.page.Text().Of(n)
	case role == "textbox" && isOfTestingLibrary && form.InputType(n) == "password":
		clue.Reason, clue.Help = "a password field has no role in Testing Library", "find it by its label"
		name = s.page.Aria().Name(n)
	default:
		return Clue{}
	}
	if !s.isNamed(name) || s.page.Aria().Hidden(n) {
		return Clue{}
	}
	return clue
}

// mistakenName explains an element of the role, where what was taken for its name is its text or its name attribute.
func (s search) mistakenName(n *dom.Node, role string) Clue {
	name := s.page.Aria().Name(n)
	if s.isNamed(name) {
		return Clue{}
	}
	clue := Clue{Nearest: n, Strength: exactButOther, Help: "ask for that name"}
	has := "is named " + words.Quote(name)
	switch {
	case n.HasAttr("name") && s.isNamed(n.Attr("name")):
		if name == "" {
			has, clue.Help = "has no accessible name", "give it a label, or find it by the CSS selector [name="+css.Quote(n.Attr("name"))+"]"
		}
		clue.Reason = fmt.Sprintf("name is the accessible name, not the attribute; the %s with that attribute %s", role, has)
	case !s.isNamed(s.page.Text().Of(n)):
		return Clue{}
	case !aria.NamedFromContent(role) && name != "":
		// A dialog or a form may have any words somewhere in it.
		return Clue{}
	case !aria.NamedFromContent(role):
		clue.Reason = fmt.Sprintf("the role %s takes no name from its text", role)
		clue.Help = "leave out the name, and filter by the text or assert it"
	default:
		clue.Reason = fmt.Sprintf("name is the accessible name, not the text; the %s with that text %s", role, has)
	}
	return clue
}

// implicitRole explains a test of the role attribute, where the element has that role by its tag.
func (s search) implicitRole(role string) Clue {
	for n := range s.root.Composed() {
		if role != "" && s.page.Aria().Role(n) == role {
			return Clue{
				Reason: fmt.Sprintf("<%s> has the role %s by its tag, and a selector sees only the attribute", n.Name, role),
				Help:   "ask for the tag, or use a query by role", Nearest: n, Strength: exactButOther,
			}
		}
	}
	return Clue{}
}
