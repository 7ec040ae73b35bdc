package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/guess"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// jQueryHint says how Playwright writes a pseudo-class of jQuery, whose selectors Cypress uses.
func jQueryHint(name string) string {
	var instead string
	switch name {
	case "contains", "icontains":
		instead = `:has-text("…")`
	case "eq", "nth":
		instead = ".nth(…), or >> nth=… in a selector"
	case "first", "last":
		instead = "." + name + "()"
	case "gt", "lt":
		instead = ":nth-child(), which counts among siblings, from 1"
	case "hidden":
		instead = ".filter({ visible: false })"
	case "button":
		instead = "getByRole('button')"
	case "header":
		instead = "getByRole('heading')"
	case "text":
		return `write :text("…") for an element with that text; a bare :text is jQuery's input[type="text"]`
	default:
		return guess.Help(name, []string{"has-text", "text-is", "text-matches", "visible", "nth-match", "right-of", "left-of"})
	}
	return ":" + name + " is jQuery's; Playwright has " + instead
}

// explainCSS adds the hints that depend on the selector as a whole.
func explainCSS(fault *source.SyntaxError, text string) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		fault.Message = "the selector is empty"
	case strings.HasPrefix(strings.TrimLeft(text, "(."), "/"):
		fault.Hint = "this looks like XPath, which needs xpath= before it unless it starts with // or .."
	case strings.HasPrefix(text, "@"):
		fault.Hint = "an @alias is Cypress's; write the locator that it stands for"
	case strings.Contains(text, "/deep/"):
		fault.Hint = "Playwright's CSS enters open shadow roots by itself; write a space"
	}
}

func engineHint(name string) string {
	if engine, isLight := strings.CutSuffix(name, ":light"); isLight {
		return "Playwright no longer supports :light here; write " + engine + "="
	}
	switch name {
	case "label", "placeholder", "title":
		return "write getBy" + strings.ToUpper(name[:1]) + name[1:] + "(…)"
	case "has-text", "hasText", "contains":
		return `write text=…, or :has-text("…") in CSS`
	case "_react", "_vue":
		return "Playwright has removed it; find the element by role, text or test id"
	}
	return cmp.Or(guess.Help(name, []string{"text", "css", "xpath", "role", "id", "nth", "visible", "data-testid"}), "for an attribute, write ["+name+`="…"]`)
}

// methodHint knows the methods of Cypress, jQuery, Testing Library and Selenium, and Playwright's actions.
func methodHint(name string) string {
	const theirs = " is Cypress's and jQuery's; write "
	switch name {
	case "get", "find", "$", "$$":
		return name + "()" + theirs + "locator(…)"
	case "contains":
		return "contains() is Cypress's; write getByText(…), or filter({ hasText: … })"
	case "eq":
		return name + "()" + theirs + "nth(…)"
	case "parent":
		return name + "()" + theirs + "locator('..')"
	case "children":
		return name + "()" + theirs + "locator('> *')"
	case "next":
		return name + "()" + theirs + "locator('+ *')"
	case "closest", "parents":
		return name + "()" + theirs + "the ancestor first, with filter({ has: … })"
	case "has", "not":
		return name + "() is jQuery's; write filter({ has: … }) or filter({ hasNot: … })"
	case "shadow":
		return "leave it out: Playwright enters open shadow roots by itself"
	case "findElement", "querySelector", "querySelectorAll":
		return "write locator(…)"
	case "click", "dblclick", "fill", "type", "press", "check", "uncheck", "hover", "selectOption", "waitFor", "count", "all",
		"textContent", "innerText", "isVisible", "evaluate", "should", "expect":
		return "a locator only finds the element; leave out " + name + "()"
	}
	if _, what, isQuery := strings.Cut(name, "By"); isQuery {
		name = "getBy" + strings.NewReplacer("LabelText", "Label", "PlaceholderText", "Placeholder").Replace(what)
		if slices.Contains(Methods(), name) {
			return guess.Ask(name)
		}
	}
	return guess.Help(name, Methods())
}

// Methods returns the names of the methods that make a locator.
func Methods() []string {
	return []string{
		"getByRole", "getByText", "getByLabel", "getByPlaceholder", "getByAltText", "getByTitle", "getByTestId", "locator", "filter",
		"and", "or", "within", "first", "last", "nth", "visible", "frameLocator", "contentFrame", "owner", "describe",
	}
}
