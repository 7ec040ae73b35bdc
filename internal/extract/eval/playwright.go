package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

var (
	playwrightSearches = []string{
		"locator", "frameLocator", "getByRole", "getByText", "getByLabel", "getByPlaceholder", "getByAltText", "getByTitle", "getByTestId",
	}
	playwrightRefinements = []string{"first", "last", "nth", "filter", "and", "or", "within", "visible", "contentFrame", "owner", "describe"}
	// playwrightActions need one element. A page has most of them too, and then takes the first that a selector finds.
	playwrightActions = []string{
		"click", "dblclick", "tap", "hover", "focus", "blur", "fill", "clear", "type", "press", "pressSequentially", "check", "uncheck",
		"setChecked", "selectOption", "selectText", "setInputFiles", "dragTo", "dragAndDrop", "dispatchEvent", "scrollIntoViewIfNeeded",
		"textContent", "innerText", "innerHTML", "innerHtml", "inputValue", "getAttribute", "isChecked", "isEnabled", "isDisabled", "isEditable",
	}
	// locatorOnlyActions need one element too, but on a page they take no selector.
	locatorOnlyActions = []string{"evaluate", "evaluateHandle", "screenshot", "boundingBox", "elementHandle", "ariaSnapshot"}
	playwrightLists    = []string{"all", "count", "allTextContents", "allInnerTexts", "evaluateAll", "elementHandles"}
)

// isLocatorProperty reports whether an expression reads what JavaScript calls, as Python's .first does.
func isLocatorProperty(x expression) bool {
	return x.Kind == syntax.Member && slices.Contains(x.frame.file.Language.Properties, x.Text)
}

// handleSearch knows the methods of a page or an element handle that take a selector, with what they expect of it.
func handleSearch(name string) (use Use, is bool) {
	switch name {
	case "$", "querySelector":
		return Use{first: true, miss: true}, true
	case "$$", "$$eval", "querySelectorAll", "evalOnSelectorAll":
		return Use{several: true, miss: true}, true
	case "$eval", "evalOnSelector", "waitForSelector":
		return Use{first: true, needed: true}, true
	}
	return Use{}, false
}

func (e *Evaluator) playwrightCall(c *chain, x expression) value {
	name := methodName(x)
	isSearch := slices.Contains(playwrightSearches, name)
	if isSearch || slices.Contains(playwrightRefinements, name) && c.hasSearch() {
		if name == "first" || name == "last" || name == "nth" {
			e.use(c, Use{several: true})
		}
		return c.extend(x, withFirstByName(e.callOf(name, x, x.Items)))
	}
	if use, ok := selectorUse(name, c.isStart()); ok && len(x.Items) > 0 {
		return e.selectorCall(c, x, use)
	}
	switch {
	case slices.Contains(playwrightActions, name), slices.Contains(locatorOnlyActions, name):
		e.use(c, Use{one: true, needed: true})
	case name == "isVisible", name == "isHidden":
		e.use(c, Use{one: true, miss: true})
	case name == "waitFor":
		e.use(c, waitUse(x, Use{one: true, needed: true}))
	case slices.Contains(playwrightLists, name):
		e.use(c, Use{several: true, miss: name == "count"})
	case name == "page", name == "mainFrame":
		return &chain{framework: Playwright}
	}
	return e.startMadeBy(x)
}

// selectorUse says whether a method takes a selector, and what it expects of it.
func selectorUse(name string, onPage bool) (use Use, ok bool) {
	switch {
	case onPage && slices.Contains(playwrightActions, name):
		return Use{first: true, needed: true}, true
	case onPage && (name == "isVisible" || name == "isHidden"):
		return Use{first: true, miss: true}, true
	}
	return handleSearch(name)
}

// selectorCall reads page.click(selector) and its kin as a locator of that selector.
func (e *Evaluator) selectorCall(c *chain, x expression, use Use) value {
	made := withFirstByName(e.callOf("locator", x, x.Items[:1]))
	if len(made.Args) == 0 || made.Args[0].Kind != call.String && made.Args[0].Kind != call.Unknown {
		return nil
	}
	made.Args = made.Args[:1]
	found := c.extend(x, made)
	if methodName(x) == "waitForSelector" {
		use = waitUse(x, use)
	}
	e.use(found, use)
	return found
}

// waitUse allows a miss if a wait is for the element to go, in any language's spelling of that state.
func waitUse(x expression, use Use) Use {
	for _, argument := range x.Items {
		argument.Walk(func(n *syntax.Node) bool {
			isState := n.Kind == syntax.Property && n.Text == "state"
			if isState && n.X.Kind != syntax.String || strings.EqualFold(n.Text, "hidden") || strings.EqualFold(n.Text, "detached") {
				use.needed, use.miss = false, true
			}
			return true
		})
	}
	return use
}

// withFirstByName puts back the first argument that Python may give by name, as in get_by_role(role="button").
func withFirstByName(made call.Call) call.Call {
	if len(made.Args) != 1 || made.Args[0].Kind != call.Object || made.Name == "filter" {
		return made
	}
	options := made.Args[0]
	i := slices.IndexFunc(options.Items, func(option call.Value) bool {
		return slices.Contains([]string{"selector", "selectorOrLocator", "role", "text", "testId", "index", "locator"}, option.Name)
	})
	if i < 0 {
		return made
	}
	first := options.Items[i]
	first.Name = ""
	made.Args = []call.Value{first}
	options.Items = slices.Delete(slices.Clone(options.Items), i, i+1)
	if len(options.Items) > 0 {
		made.Args = append(made.Args, options)
	}
	return made
}

// untracedPlaywright goes by the name of what a method is called on. A name such as loginPage may be a page object,
// whose click() takes anything, so that counts as a page only where the method or its argument leaves no doubt.
func (e *Evaluator) untracedPlaywright(x expression) value {
	if x.X.Kind != syntax.Member || e.eval(x.with(x.X.X)) != nil && !slices.Contains(playwrightSearches, methodName(x)) {
		return nil
	}
	mentioned := e.mentionsOf(x.frame.file)
	name, subject := methodName(x), subjectName(x.X.X)
	isSearch := slices.Contains(playwrightSearches, name)
	_, isHandleSearch := handleSearch(name)
	switch {
	case mentioned.puppeteer:
		return nil
	case looksLikePage(subject) && (isSearch || isHandleSearch || takesSelector(x) || subject == "page" && mentioned.playwright):
		return e.playwrightCall(&chain{framework: Playwright}, x)
	case !mentioned.playwright:
		return nil
	case isSearch, isHandleSearch && !strings.HasPrefix(x.Callee(), "querySelector"):
		return e.playwrightCall(untraced(Playwright), x)
	}
	return nil
}

// takesSelector reports whether a call's first argument is written as only a selector is.
func takesSelector(x expression) bool {
	first := x.Item(0)
	return first != nil && first.Kind == syntax.String && (containsAny(first.Text, "[", "text=", ":has", ">>") || strings.IndexAny(first.Text, "#.") == 0)
}

// subjectName returns the last name of an expression in lower case, without the marks that make it private or a getter.
func subjectName(n *syntax.Node) string {
	name := n.Text
	if n.Kind == syntax.Call {
		name = strings.TrimPrefix(n.Callee(), "get")
	}
	return strings.ToLower(strings.Trim(name, "_#"))
}

func looksLikePage(name string) bool {
	name = strings.TrimRight(name, "0123456789")
	return strings.HasSuffix(name, "page") || name == "popup" || name == "newtab" || name == "window" || len(name) == len("pagea") && strings.HasPrefix(name, "page")
}
