package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/testinglibrary"
)

var testingLibraryEntry = &Framework{
	dialect: locator.TestingLibrary,
	hints: []string{
		"testing-library", "ByRole(", "ByText(", "ByLabel", "ByTestId(", "ByPlaceholder", "ByTitle(", "ByAltText(", "ByDisplayValue(",
	},
	isUsedIn: usesTestingLibrary,
	start:    (*Evaluator).screenMadeBy,
	untraced: (*Evaluator).untracedTestingLibrary,
	call: func(e *Evaluator, c *chain, x expression) value {
		return e.testingLibraryQuery(c, x.Callee(), x, x.Items)
	},
	hasLists:     true,
	settingWords: []string{"testIdAttribute"},
	readSetting:  (*Evaluator).readTestingLibrarySetting,
	TestID:       testingLibraryTestID,
	Compile: func(calls call.Chain, o Options) *locator.Locator {
		return testinglibrary.Compile(calls, o.TestIDAttribute)
	},
	Write: writeChain,
}

func usesTestingLibrary(file clues) bool {
	switch {
	case file.language != language.JavaScript, file.has("react-native"):
		return false
	case file.hasOrDependsOn("@testing-library/react-native") && !file.has("@testing-library/"):
		return false // React Native has the same queries, but no DOM.
	case file.has("testing-library", "storybook/test"):
		return true
	case file.has("playwright", "vitest-browser"):
		return false
	}
	// The queries may come from a module of the project's own.
	return file.has("screen.", "render", "within(") && file.has("getBy", "findBy", "queryBy", "AllBy")
}

func testingLibraryTestID(s Settings) string { return s.TestingLibraryTestID }

func (e *Evaluator) readTestingLibrarySetting(x expression, settings *Settings) {
	if isOption(x, "testIdAttribute") && configuresTestingLibrary(x) {
		settings.TestingLibraryTestID = e.stringOrHole(x.with(x.X))
	}
}

// configuresTestingLibrary reports whether an option is passed to configure(…) or one of its kin.
func configuresTestingLibrary(option expression) bool {
	return strings.HasPrefix(option.Parent.Parent.Callee(), "configure")
}

func (e *Evaluator) screenMadeBy(x expression) value {
	if x.Callee() == "render" && e.mayUse(x, locator.TestingLibrary) {
		return startOf(locator.TestingLibrary)
	}
	return nil
}

func isQueryName(name string) bool { return testinglibrary.Subject(name) != "" }

func (e *Evaluator) testingLibraryQuery(root *chain, name string, x expression, arguments []*syntax.Node) value {
	if name == "at" && len(arguments) == 1 {
		return root.item(e.argumentValue(x.with(arguments[0])))
	}
	if testinglibrary.IsDOMQuery(name) && len(arguments) == 1 {
		found := root.extend(x, e.callOf(name, x, arguments))
		e.use(found, Use{several: true, miss: true})
		return found
	}
	if !isQueryName(name) || len(arguments) == 0 {
		return nil
	}
	// A third argument says only how long findBy waits.
	found := root.extend(x, e.callOf(name, x, arguments[:min(2, len(arguments))]))
	isList, mayMiss := strings.Contains(name, "AllBy"), strings.HasPrefix(name, "query")
	e.use(found, Use{one: !isList, several: isList, needed: !mayMiss, miss: mayMiss})
	return found
}

// container returns the start of the queries within an element.
func (e *Evaluator) container(x expression) *chain {
	if element, ok := e.eval(x).(*chain); ok && element.framework == locator.TestingLibrary {
		return element.then()
	}
	switch subjectName(x.Node) {
	case "body", "container", "baseelement", "canvaselement", "document":
		return startOf(locator.TestingLibrary)
	}
	return untraced(locator.TestingLibrary)
}

func (e *Evaluator) untracedTestingLibrary(x expression) value {
	name := x.Callee()
	isDOMQuery := testinglibrary.IsDOMQuery(name) && x.X.Kind == syntax.Member
	isSearch := name == "within" || isQueryName(name) || isDOMQuery
	if !isSearch || len(x.Items) == 0 || !e.mayUse(x, locator.TestingLibrary) {
		return nil
	}
	if isDOMQuery {
		return e.testingLibraryQuery(e.container(x.with(x.X.X)), name, x, x.Items)
	}
	screen := startOf(locator.TestingLibrary)
	if x.X.Kind == syntax.Member {
		isPlaywright := looksLikePage(x.X.X) && e.mayUse(x, locator.Playwright)
		if name == "within" || isPlaywright {
			return nil
		}
		if subject := subjectName(x.X.X); subject != "screen" && subject != "canvas" && !isRendered(x.with(x.X.X)) {
			screen = untraced(locator.TestingLibrary)
		}
		return e.testingLibraryQuery(screen, name, x, x.Items)
	}
	if name == "within" {
		return e.container(x.with(x.Items[0]))
	}
	// The queries that the library exports take a container first. The others come from a render of the project's own.
	first, _ := e.eval(x.with(x.Items[0])).(constant)
	if first.Kind == call.Unknown && len(x.Items) > 1 && x.Items[1].Kind != syntax.Object {
		return e.testingLibraryQuery(e.container(x.with(x.Items[0])), name, x, x.Items[1:])
	}
	return e.testingLibraryQuery(screen, name, x, x.Items)
}

// isRendered reports whether an object with queries is no parameter, and so comes from a render of some kind.
func isRendered(x expression) bool {
	if x.Kind != syntax.Name {
		return x.Kind == syntax.Call
	}
	variable := x.frame.file.Lookup(x.Node, x.Text)
	return variable != nil && !slices.ContainsFunc(variable.Writes, func(write *syntax.Node) bool {
		return write.Parent.Kind == syntax.Function || write.Parent.Item(0).Callee() == "within"
	})
}
