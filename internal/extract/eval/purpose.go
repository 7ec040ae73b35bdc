package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
)

// actionNames are those by which the frameworks work an element as a user would, in lower case.
const actionNames = " click dblclick doubleclick rightclick contextclick tap hover movetoelement focus blur fill clear type press " +
	"presssequentially sendkeys setvalue addvalue input change check uncheck setchecked select selectoption selectoptions " +
	"selectfile setinputfiles upload dragto draganddrop dispatchevent trigger submit "

// observingStarts begin the names of the methods that assert, wait or read.
var observingStarts = []string{
	"should", "wait", "is", "text", "inner", "inputvalue", "gettext", "getattribute", "getvalue", "getcss", "count", "all",
	"invoke", "its", "then", "eval", "screenshot", "ariasnapshot",
}

func (u *Use) purpose() keyset.Purpose {
	switch {
	case u.observed:
		return keyset.Assertion
	case u.acted:
		return keyset.Action
	}
	return keyset.Unseen
}

func isAction(name string) bool { return strings.Contains(actionNames, " "+strings.ToLower(name)+" ") }

// callOn calls a framework's method, and notes by its name what the locator is for.
func (e *Evaluator) callOn(c *chain, name string, x expression) value {
	starts := func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) }
	acts, observes := isAction(name), slices.ContainsFunc(observingStarts, starts)
	made := FrameworkOf(c.framework).call(e, c, name, x)
	// A method such as page.click(selector) makes the locator that it is for.
	if subject, ok := made.(*chain); ok && !c.hasSearch() {
		c = subject
	}
	e.notePurpose(c, acts, observes)
	return made
}

// notePurposeOfArgument is for an element that a function takes, as in fireEvent.click(button) and wait.until(visible(by)).
func (e *Evaluator) notePurposeOfArgument(x expression) {
	name := methodName(x)
	acts := isAction(name) || strings.HasSuffix(name, "Clickable")
	observes := words.ContainsAny(strings.ToLower(name), "expect", "assert", "visib", "presence")
	if len(x.Items) == 0 || !acts && !observes {
		return
	}
	if c, ok := e.eval(x.with(x.Item(0))).(*chain); ok {
		e.notePurpose(c, acts, observes)
	}
}

// notePurpose includes the locators that one is built on.
func (e *Evaluator) notePurpose(c *chain, acts, observes bool) {
	for ; c != nil && (acts || observes); c = c.parent {
		for _, made := range c.origins {
			u := e.useOf(made)
			u.acted, u.observed = u.acted || acts, u.observed || observes
		}
	}
}
