package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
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
	Compile:           compilePlaywright,
	IsSpelledByLinks:  true,
	Write:             writeChain,
}

// compilePlaywright does not run a locator with an option that no search has here, since a later release may have it.
func compilePlaywright(calls call.Chain, s Settings) *locator.Locator {
	l := compile.Playwright(calls, compile.Options{TestIDAttribute: s.TestIDAttribute, CustomEngines: s.CustomEngines})
	for _, option := range l.Ignored {
		if !slices.Contains(playwrightOptions, option.Name) {
			l.Partial, l.Unsupported = true, dialect.NotUnderstood(option.Name)
		}
	}
	return l
}

// readPlaywright knows AriaRole.BUTTON, fixtures, masks, and the methods that a language has as properties, such as .first.
func (e *Evaluator) readPlaywright(x expression) value {
	switch written := x.frame.file.Language; {
	case x.Kind == syntax.Call && written == language.JavaScript:
		return e.fixturesMadeBy(x)
	case x.Kind == syntax.Property && strings.EqualFold(x.Text, "mask"):
		e.useAllIn(x, maskUse)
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
	// playwrightOptions are those that some call takes. Where another is given one, it surely has no effect.
	playwrightOptions = strings.Fields(`checked description disabled exact expanded has hasNot hasNotText hasText includeHidden
		level name pressed selected visible force state strict timeout`)
	// playwrightMatchers are in lower case, and without the toBe, toHave, is or has of any language.
	playwrightMatchers = strings.Fields(`attached checked disabled editable empty enabled focused hidden inviewport visible
		containclass containsclass containtext containstext accessibledescription accessibleerrormessage accessiblename attribute
		class count css id jsproperty role screenshot text value values matchariasnapshot matchesariasnapshot
		null length truthy falsy defined equal`)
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
func (e *Evaluator) locatorUse(name string, x expression) Use {
	switch name {
	case "evaluate", "evaluateHandle", "screenshot", "boundingBox", "elementHandle", "ariaSnapshot", "ariaSnapshotJSON",
		"drop", "waitForFunction":
		return Use{one: true, needed: true}
	case "isVisible", "isHidden":
		return Use{one: true, miss: true}
	case "waitFor":
		return waitUse(e.optionOf(x, 0, "state"), Use{one: true, needed: true})
	case "or":
		return Use{missInside: true}
	case "first", "last", "nth", "all", "count", "allTextContents", "allInnerTexts", "evaluateAll", "elementHandles":
		return Use{several: true, miss: name == "count"}
	}
	acts := slices.Contains(playwrightActions, name)
	return Use{one: acts, needed: acts}
}

func (e *Evaluator) playwrightCall(c *chain, name string, x expression) value {
	subject := e.locatorUse(name, x)
	// A selector's call gives a handle, which has taken the first match already.
	subject.one = subject.one && c.hasSearch() && !c.calls[len(c.calls)-1].Implied
	if e.use(c, subject); name == "dragTo" {
		e.use(e.chainOf(x.with(cmp.Or(x.Item(0).Field("target"), x.Item(0))), locator.Playwright), subject)
	}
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
	if name == "waitForSelector" {
		use = waitUse(e.optionOf(x, 1, "state"), use)
	}
	use.one = isSurely(e.optionOf(x, 1, "strict"), true)
	made := e.implied(c, x, x.Items[0], use)
	if made == nil {
		return nil
	}
	if target := dragTarget(x); name == "dragAndDrop" && target != nil {
		made.target = e.implied(c, x.with(target), target, use)
		e.notePurpose(made.target, true, false)
	}
	return made
}

// implied reads page.click(selector) and its kin as a locator of that selector. It returns nil if there is none.
func (e *Evaluator) implied(c *chain, at expression, selector *syntax.Node, use Use) *chain {
	made := withFirstByName(e.callOf("locator", at, []*syntax.Node{selector}))
	if len(made.Args) == 0 || !slices.Contains([]call.Kind{call.String, call.Unknown}, made.Args[0].Kind) {
		return nil
	}
	made.Args, made.Implied = made.Args[:1], true
	return e.use(c.extend(at, made), use)
}

// dragTarget returns the second argument of dragAndDrop, which Python may give by name.
func dragTarget(x expression) *syntax.Node {
	return cmp.Or(x.Items[len(x.Items)-1].Field("target"), x.Item(1))
}

var presentState = memo.Regexp(`(?i)(^['"]|WaitForSelectorState\.?)(visible|attached)['"]?$`)

// waitUse allows a miss unless a wait is known to be for the element to come, in any language's spelling of that state.
func waitUse(state *call.Value, use Use) Use {
	if state == nil {
		return use
	}
	if at := state.At; at.File == nil || !presentState().MatchString(at.File.Text[at.Span.Start:at.Span.End]) {
		use.needed, use.miss = false, true
	}
	return use
}

// withFirstByName puts back the first argument that Python may give by name, as in get_by_role(role="button").
func withFirstByName(made call.Call) call.Call {
	if len(made.Args) != 1 || made.Args[0].Kind != call.Object || made.Name == "filter" {
		return made
	}
	options := made.Args[0]
	firsts := []string{"selector", "selectorOrLocator", "source", "role", "text", "testId", "index", "locator"}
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
