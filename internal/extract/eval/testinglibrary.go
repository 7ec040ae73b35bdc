package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/testinglibrary"
)

var testingLibraryEntry = &Framework{
	dialect: locator.TestingLibrary,
	hints: []string{
		"testing-library", "ByRole(", "ByText(", "ByLabel", "ByTestId(", "ByPlaceholder", "ByTitle(", "ByAltText(",
		"ByDisplayValue(",
	},
	isUsedIn:     usesTestingLibrary,
	untraced:     (*Evaluator).untracedTestingLibrary,
	unknown:      (*Evaluator).screenMadeBy,
	call:         (*Evaluator).testingLibraryCall,
	isFunction:   isQueryName,
	hasLists:     true,
	settingWords: []string{"testIdAttribute", "defaultHidden", "defaultIgnore"},
	readSetting:  (*Evaluator).readTestingLibrarySetting,
	Compile: func(calls call.Chain, s Settings) *locator.Locator {
		return testinglibrary.Compile(calls, testinglibrary.Options{TestIDAttribute: s.TestIDAttribute, Defaults: s.Defaults})
	},
	Spell: testinglibrary.Spell,
	Write: writeChain,
}

func usesTestingLibrary(file clues) bool {
	switch {
	case !file.isJavaScript(), file.has("react-native"):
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

func (e *Evaluator) readTestingLibrarySetting(x expression, settings *Settings) {
	if x.Kind != syntax.Property || x.Parent.Kind != syntax.Object || !configuresTestingLibrary(x) {
		return
	}
	switch x.Text {
	case "testIdAttribute":
		settings.TestIDAttribute = e.stringOrHole(x.with(x.X))
	case "defaultHidden":
		e.setDefault(settings, "hidden", x.with(x.X))
	case "defaultIgnore":
		e.setDefault(settings, "ignore", x.with(x.X))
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

func (e *Evaluator) testingLibraryCall(root *chain, name string, x expression) value {
	switch {
	case name == "at" && len(x.Items) == 1:
		return root.item(e.argumentValue(x.with(x.Items[0])))
	case testinglibrary.IsDOMQuery(name) && len(x.Items) == 1:
		return e.search(root, name, x, Use{several: true, miss: true})
	case isQueryName(name) && len(x.Items) > 0:
		return e.query(root, name, x, x.Items)
	}
	return nil
}

func (e *Evaluator) query(root *chain, name string, x expression, arguments []*syntax.Node) value {
	// A third argument says only how long findBy waits.
	found := root.extend(x, e.callOf(name, x, arguments[:min(2, len(arguments))]))
	isList, mayMiss := strings.Contains(name, "AllBy"), strings.HasPrefix(name, "query")
	return e.use(found, Use{one: !isList, several: isList, needed: !mayMiss, miss: mayMiss})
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
	name, receiver, first := x.Callee(), x.with(x.Receiver()), x.with(x.Item(0))
	isMethod := receiver.Node != nil
	isSearch := name == "within" || isQueryName(name) || testinglibrary.IsDOMQuery(name)
	switch {
	case !isSearch, first.Node == nil, !e.mayUse(x, locator.TestingLibrary):
		return nil
	case isMethod && testinglibrary.IsDOMQuery(name):
		return e.testingLibraryCall(e.container(receiver), name, x)
	case !isMethod && name == "within":
		return e.container(first)
	case !isQueryName(name), looksLikePage(receiver.Node) && e.mayUse(x, locator.Playwright):
		return nil
	case isMethod && !isScreen(receiver):
		return e.query(untraced(locator.TestingLibrary), name, x, x.Items)
	case !isMethod && len(x.Items) > 1 && !x.Items[1].Is(syntax.Object) && e.constantOf(first).Kind == call.Unknown:
		// The queries that the library exports take a container first.
		return e.query(e.container(first), name, x, x.Items[1:])
	}
	return e.query(startOf(locator.TestingLibrary), name, x, x.Items)
}

// isScreen reports whether the queries of an object search the whole document. One that is neither a parameter nor
// the result of within() comes from a render of some kind.
func isScreen(x expression) bool {
	if name := subjectName(x.Node); name == "screen" || name == "canvas" {
		return true
	}
	if x.Kind != syntax.Name {
		return x.Kind == syntax.Call
	}
	variable := x.frame.file.Lookup(x.Node, x.Text)
	return variable != nil && !slices.ContainsFunc(variable.Writes, func(write *syntax.Node) bool {
		return write.Parent.Kind == syntax.Function || write.Parent.Item(0).Callee() == "within"
	})
}
