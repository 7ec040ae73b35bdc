package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
)

var playwrightEntry = &Framework{
	dialect:           locator.Playwright,
	hints:             []string{"playwright", "ocator", "get_by_", ".click(", "toBeVisible(", "toBeHidden(", "toHaveCount("},
	subject:           "age.",
	isUsedIn:          usesPlaywright,
	isStartType:       func(name string, isUsed bool) bool { return name == "Page" && isUsed },
	callback:          (*Evaluator).fixturesGivenTo,
	builtIn:           (*Evaluator).fixturesMadeBy,
	start:             (*Evaluator).pageMadeBy,
	untraced:          (*Evaluator).untracedPlaywright,
	call:              (*Evaluator).playwrightCall,
	assertsOnLocators: true,
	settingWords:      []string{"estIdAttribute", "test_id_attribute", "selectors.register", "selectors().register"},
	readSetting:       (*Evaluator).readPlaywrightSetting,
	TestID:            func(s Settings) string { return s.PlaywrightTestID },
	Compile: func(calls call.Chain, o Options) *locator.Locator {
		return compile.Playwright(calls, compile.Options{TestIDAttribute: o.TestIDAttribute, CustomEngines: o.CustomEngines})
	},
	Write: writeChain,
	// page.click(selector) is read as locator(selector).
	TakesOnlySelector: func(name, written string) bool { return name == "locator" && !strings.HasPrefix(written, name) },
}

func usesPlaywright(file clues) bool {
	if file.language == language.JavaScript && file.has("{ page", "({page", "page.goto(") {
		return true
	}
	return file.hasOrDependsOn("playwright") || file.has("get_by_", ".locator(")
}

func (e *Evaluator) readPlaywrightSetting(x expression, settings *Settings) {
	switch {
	case isOption(x, "testIdAttribute") && !configuresTestingLibrary(x):
		settings.PlaywrightTestID = e.stringOrHole(x.with(x.X))
	case methodName(x) == "setTestIdAttribute":
		settings.PlaywrightTestID = e.stringOrHole(x.with(x.Item(0)))
	case x.Callee() == "register" && x.X.Kind == syntax.Member && subjectName(x.X.X) == "selectors":
		settings.CustomEngines = true
	}
}

func (e *Evaluator) pageMadeBy(x expression) value {
	switch methodName(x) {
	case "newPage", "firstWindow", "mainFrame":
		return startOf(locator.Playwright)
	case "waitForEvent":
		if event, _ := e.knownString(x.with(x.Item(0))); event == "page" || event == "popup" {
			return startOf(locator.Playwright)
		}
	}
	return nil
}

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
		return startOf(locator.Playwright)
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
	if x.X.Kind != syntax.Member || e.mayUse(x, puppeteer) {
		return nil
	}
	name := methodName(x)
	isSearch := slices.Contains(playwrightSearches, name)
	if !isSearch && e.eval(x.with(x.X.X)) != nil {
		return nil
	}
	_, isHandleSearch := handleSearch(name)
	isUsed := e.mayUse(x, locator.Playwright)
	isCalledPage := isUsed && subjectName(x.X.X) == "page"
	leavesNoDoubt := isSearch || isHandleSearch || takesSelector(x) || isCalledPage
	switch {
	case leavesNoDoubt && looksLikePage(x.X.X):
		return e.playwrightCall(startOf(locator.Playwright), x)
	case !isUsed:
		return nil
	case isSearch, isHandleSearch && !strings.HasPrefix(x.Callee(), "querySelector"):
		return e.playwrightCall(untraced(locator.Playwright), x)
	}
	return nil
}

// takesSelector reports whether a call's first argument is written as only a selector is.
func takesSelector(x expression) bool {
	first := x.Item(0)
	if first == nil || first.Kind != syntax.String {
		return false
	}
	return containsAny(first.Text, "[", "text=", ":has", ">>") || strings.IndexAny(first.Text, "#.") == 0
}

// bareName returns the last name of an expression, without the marks that make it private or a getter.
func bareName(n *syntax.Node) string {
	name := n.Text
	if n.Kind == syntax.Call {
		name = strings.TrimPrefix(n.Callee(), "get")
	}
	return strings.Trim(name, "_#")
}

func subjectName(n *syntax.Node) string { return strings.ToLower(bareName(n)) }

// pageName is a word for a page, and maybe what tells it from others: adminPage, popup, page2, pageB or page_b.
var pageName = regexp.MustCompile(`(?i:page|^popup|^newtab|^window)(\d*|[A-Z]|_[a-z\d])$`)

func looksLikePage(n *syntax.Node) bool { return pageName.MatchString(bareName(n)) }
