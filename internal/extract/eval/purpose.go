package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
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

// purposeOfName is what a method's name says of the element that it is called on, and of the one that it is given.
type purposeOfName struct{ acts, observes, actsOnArgument, observesArgument bool }

func (e *Evaluator) purposeOf(name string) purposeOfName {
	return memo.Get(&e.purposes, name, func() purposeOfName {
		lower := strings.ToLower(name)
		acts := strings.Contains(actionNames, " "+lower+" ")
		return purposeOfName{
			acts:             acts,
			observes:         slices.ContainsFunc(observingStarts, func(start string) bool { return strings.HasPrefix(lower, start) }),
			actsOnArgument:   acts || strings.HasSuffix(name, "Clickable"),
			observesArgument: words.ContainsAny(lower, "expect", "assert", "visib", "presence"),
		}
	})
}

// callOn calls a framework's method, and notes by its name what the locator is for.
func (e *Evaluator) callOn(c *chain, name string, x expression) value {
	purpose := e.purposeOf(name)
	made := FrameworkOf(c.framework).call(e, c, name, x)
	// A method such as page.click(selector) makes the locator that it is for.
	if subject, ok := made.(*chain); ok && !c.hasSearch() {
		c = subject
	}
	e.notePurpose(c, purpose.acts, purpose.observes)
	return made
}

// notePurposeOfArgument is for an element that a function takes, as in fireEvent.click(button) and wait.until(visible(by)).
func (e *Evaluator) notePurposeOfArgument(x expression) {
	purpose := e.purposeOf(methodName(x))
	acts, observes := purpose.actsOnArgument, purpose.observesArgument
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
