package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/puppeteer"
)

var playwrightEntry = &Framework{
	dialect: locator.Playwright,
	hints:   []string{"laywright", "ocator", "get_by_", ".GetBy", ".click(", "toBeVisible(", "toBeHidden(", "toHaveCount("},
	subject: "age.",
	isUsedIn: func(file clues) bool {
		takesPage := file.isJavaScript() && file.has("{ page", "({page", "page.goto(")
		return takesPage || file.hasOrDependsOn("playwright") || file.has("get_by_", ".locator(", "Microsoft.Playwright", ".Locator(", ".ClickAsync(")
	},
	startTypes:        []string{"Page", "IPage"},
	read:              (*Evaluator).readPlaywright,
	callback:          (*Evaluator).fixturesGivenTo,
	untraced:          (*Evaluator).untracedPlaywright,
	unknown:           (*Evaluator).pageMadeBy,
	call:              (*Evaluator).playwrightCall,
	assertsOnLocators: true,
	settingWords:      []string{"estIdAttribute", "test_id_attribute", "selectors.register", "selectors().register"},
	readSetting:       (*Evaluator).readPlaywrightSetting,
	Compile: func(calls call.Chain, s Settings) *locator.Locator {
		options := compile.Options{TestIDAttribute: s.TestIDAttribute, CustomEngines: s.CustomEngines}
		return compile.Playwright(calls, options)
	},
	IsSpelledByLinks: true,
	Write:            writeChain,
}

func (e *Evaluator) readPlaywrightSetting(x expression, settings *Settings) {
	switch {
	case isOption(x, "testIdAttribute") && !configuresTestingLibrary(x):
		settings.TestIDAttribute = e.stringOrHole(x.with(x.X))
	case methodName(x) == "setTestIdAttribute":
		settings.TestIDAttribute = e.stringOrHole(x.with(x.Item(0)))
	case x.Callee() == "register" && subjectName(x.Receiver()) == "selectors":
		settings.CustomEngines = true
	}
}

// readPlaywright knows AriaRole.BUTTON, fixtures, and the methods that a language has as properties, such as .first.
func (e *Evaluator) readPlaywright(x expression) value {
	switch written := x.frame.file.Language; {
	case x.Kind == syntax.Call && written == language.JavaScript:
		return e.fixturesMadeBy(x)
	case x.Kind != syntax.Member:
	case x.X.Text == "AriaRole":
		return stringAt(x, call.Verbatim(strings.ToLower(x.Text), x.place()))
	case x.X.Text == "playwright" && strings.HasPrefix(x.Text, "AriaRole") && x.Text != "AriaRole":
		return stringAt(x, call.Verbatim(strings.ToLower(strings.TrimPrefix(x.Text, "AriaRole")), x.place()))
	case slices.Contains(written.Properties, x.Text):
		if found := e.chainOf(x.with(x.X), locator.Playwright); found.hasSearch() {
			property := call.Call{Name: written.MethodName(x.Text), At: callPlace(x)}
			return e.use(found, Use{several: true}).extend(x, property)
		}
	}
	return nil
}

func (e *Evaluator) pageMadeBy(x expression) value {
	name := methodName(x)
	makesPage := name == "newPage" || name == "firstWindow" || name == "mainFrame"
	if name == "waitForEvent" {
		event, _ := e.knownString(x.with(x.Item(0)))
		makesPage = event == "page" || event == "popup"
	}
	switch {
	case !makesPage:
		return nil
	case e.mayUse(x, puppeteer.Dialect):
		return startOf(puppeteer.Dialect)
	}
	return startOf(locator.Playwright)
}

var (
	playwrightSearches = []string{
		"locator", "frameLocator", "getByRole", "getByText", "getByLabel", "getByPlaceholder", "getByAltText",
		"getByTitle", "getByTestId",
	}
	playwrightRefinements = []string{
		"first", "last", "nth", "filter", "and", "or", "within", "visible", "contentFrame", "owner", "describe",
	}
	// playwrightActions need one element. A page has most of them too, and then takes the first that a selector finds.
	playwrightActions = []string{
		"click", "dblclick", "tap", "hover", "focus", "blur", "fill", "clear", "type", "press", "pressSequentially",
		"check", "uncheck", "setChecked", "selectOption", "selectText", "setInputFiles", "dragTo", "dragAndDrop",
		"dispatchEvent", "scrollIntoViewIfNeeded", "textContent", "innerText", "innerHTML", "innerHtml", "inputValue",
		"getAttribute", "isChecked", "isEnabled", "isDisabled", "isEditable",
	}
)

// selectorUse returns what a method expects of the selector that it takes, or no Use if it takes none. Element handles
// have some of these methods, and pages all of them.
func selectorUse(name string, onPage bool) Use {
	switch name {
	case "$", "querySelector":
		return Use{first: true, miss: true}
	case "$$", "$$eval", "querySelectorAll", "evalOnSelectorAll":
		return Use{several: true, miss: true}
	case "$eval", "evalOnSelector", "waitForSelector":
		return Use{first: true, needed: true}
	case "isVisible", "isHidden":
		return Use{first: onPage, miss: onPage}
	}
	acts := onPage && slices.Contains(playwrightActions, name)
	return Use{first: acts, needed: acts}
}

// locatorUse returns what a method expects of the locator that it is called on.
func locatorUse(name string, x expression) Use {
	switch name {
	case "evaluate", "evaluateHandle", "screenshot", "boundingBox", "elementHandle", "ariaSnapshot":
		return Use{one: true, needed: true}
	case "isVisible", "isHidden":
		return Use{one: true, miss: true}
	case "waitFor":
		return waitUse(x, Use{one: true, needed: true})
	case "first", "last", "nth", "all", "count", "allTextContents", "allInnerTexts", "evaluateAll", "elementHandles":
		return Use{several: true, miss: name == "count"}
	}
	acts := slices.Contains(playwrightActions, name)
	return Use{one: acts, needed: acts}
}

func (e *Evaluator) playwrightCall(c *chain, name string, x expression) value {
	e.use(c, locatorUse(name, x))
	refines := slices.Contains(playwrightRefinements, name) && c.hasSearch()
	if refines || slices.Contains(playwrightSearches, name) {
		return c.extend(x, withFirstByName(e.callOf(name, x, x.Items)))
	}
	if name == "page" {
		return startOf(locator.Playwright)
	}
	use := selectorUse(name, len(c.calls) == 0)
	if use == (Use{}) || len(x.Items) == 0 {
		return nil
	}
	// page.click(selector) and its kin are read as a locator of that selector.
	made := withFirstByName(e.callOf("locator", x, x.Items[:1]))
	if len(made.Args) == 0 || !slices.Contains([]call.Kind{call.String, call.Unknown}, made.Args[0].Kind) {
		return nil
	}
	made.Args, made.Implied = made.Args[:1], true
	if name == "waitForSelector" {
		use = waitUse(x, use)
	}
	return e.use(c.extend(x, made), use)
}

// waitUse allows a miss if a wait is for the element to go, in any language's spelling of that state.
func waitUse(x expression, use Use) Use {
	for _, argument := range x.Items {
		argument.Walk(func(n *syntax.Node) bool {
			isUnknownState := n.Kind == syntax.Property && n.Text == "state" && !n.X.Is(syntax.String)
			if isUnknownState || strings.EqualFold(n.Text, "hidden") || strings.EqualFold(n.Text, "detached") {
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
	firsts := []string{"selector", "selectorOrLocator", "role", "text", "testId", "index", "locator"}
	i := slices.IndexFunc(options.Items, func(option call.Value) bool { return slices.Contains(firsts, option.Name) })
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
	if x.X.Kind != syntax.Member || e.mayUse(x, puppeteer.Dialect) {
		return nil
	}
	name := methodName(x)
	isSearch := slices.Contains(playwrightSearches, name)
	if !isSearch && e.eval(x.with(x.X.X)) != nil {
		return nil
	}
	isHandleSearch := selectorUse(name, false) != Use{}
	isUsed := e.mayUse(x, locator.Playwright)
	isCalledPage := isUsed && subjectName(x.X.X) == "page"
	leavesNoDoubt := isSearch || isHandleSearch || takesSelector(x) || isCalledPage
	switch {
	case leavesNoDoubt && looksLikePage(x.X.X):
		return e.callOn(startOf(locator.Playwright), name, x)
	case !isUsed:
		return nil
	case isSearch, isHandleSearch && !strings.HasPrefix(name, "querySelector"):
		return e.callOn(untraced(locator.Playwright), name, x)
	}
	return nil
}

// takesSelector reports whether a call's first argument is written as only a selector is.
func takesSelector(x expression) bool {
	first := x.Item(0)
	if !first.Is(syntax.String) {
		return false
	}
	return words.ContainsAny(first.Text, "[", "text=", ":has", ">>") || strings.IndexAny(first.Text, "#.") == 0
}

// pageName is a word for a page, and maybe what tells it from others: adminPage, popup, page2, pageB or page_b.
var pageName = memo.Regexp(`(?i:page|^popup|^newtab|^window)(\d*|[A-Z]|_[a-z\d])$`)

func looksLikePage(n *syntax.Node) bool { return pageName().MatchString(bareName(n)) }
