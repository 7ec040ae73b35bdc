package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// Wrapper is the dialect of a string that can only be a selector, though nothing says what runs it.
const Wrapper locator.Dialect = "wrapper"

var wrapperEntry = &Framework{
	dialect: Wrapper,
	hints:   wrappers,
	Compile: func(calls call.Chain, _ Settings) *locator.Locator {
		l := selectorfile.Compile(calls[0].Args[0].Text)
		l.Strategy = &schema.Strategy{Type: string(Wrapper), Query: calls[0].Args[0].String()}
		return l
	},
	// Another selector might be one that the wrapper does not take.
	Spell: func(call.Chain, *schema.Strategy, *dom.Node) []call.Chain { return nil },
}

// wrappers are libraries that take selectors, and whose calls are not read.
var wrappers = []string{
	"widgetastic", "seleniumbase", "import splinter", "from splinter", "pypom", "selene", "nightwatch", "testcafe", "codecept", "protractor",
	"serenitybdd", "serenity-js",
}

var (
	testFolder  = memo.Regexp(`(?i)(^|[/._-])(e2e|cypress|playwright|ui[_-]?tests?|selectors)([/._-]|$)`)
	pageObjects = memo.Regexp(`(?i)(^|/)(page[_-]?objects?|locators)/`)
	// takesNoSelector has the calls whose strings are data, an expected value or a piece of a longer one.
	takesNoSelector = memo.Regexp(`(?i)^(to[A-Z_]|assert(equal|in|that)|equal|eq$|append|concat|join|push|replace|split|includes|(starts|ends)_?with|log|print|it$|test$|describe$|regexp?$|compile$)`)
)

// MayHoldSelectors reports whether a file is test code or a module of selectors by its name, or by its nearest folders.
func MayHoldSelectors(text *source.File) bool {
	path, _ := filepath.Abs(text.Name)
	if written := language.Of(path); written != nil && written.IsOnlyForTests || isModuleOfSelectors(path) {
		return true
	}
	isTestCode := language.IsTest(path) || testFolder().MatchString(endOf(path))
	return isTestCode && words.ContainsAny(text.Text, "[@", "(@", "[data-", "/html/", "elector", "ocator")
}

func saysSelector(name string) bool {
	return words.ContainsAny(strings.ToLower(name), "selector", "locator", "xpath")
}

func isModuleOfSelectors(path string) bool {
	return saysSelector(filepath.Base(path)) || pageObjects().MatchString(endOf(path))
}

// endOf returns a file's name with its three nearest folders.
func endOf(path string) string {
	parts := strings.Split(filepath.ToSlash(path), "/")
	return strings.Join(parts[max(0, len(parts)-4):], "/")
}

// selectorsIn returns the constants and arguments of a file that can only be selectors.
func (e *Evaluator) selectorsIn(file *module.File) (found []Found) {
	top := topOf(file)
	isModule := isModuleOfSelectors(file.Path)
	file.Root.Walk(func(n *syntax.Node) bool {
		if n.Kind != syntax.String && n.Kind != syntax.Concat || !e.standsAlone(file, n) {
			return true
		}
		x := top.with(n)
		given := e.constantOf(x)
		isNamed := isModule || saysSelector(holderName(n))
		if given.Kind == call.String && selectorfile.IsSelector(given.Text, isNamed) {
			made := call.Call{Name: "selector", Args: []call.Value{given}, At: x.place()}
			found = append(found, Found{Framework: Wrapper, Calls: call.Chain{made}, At: x.place(), Within: n.Within(), Skipped: n.IsSkipped(), Use: &Use{several: true, miss: true}})
		}
		return false
	})
	return found
}

// standsAlone reports whether a string is a whole value, and no piece of one.
func (e *Evaluator) standsAlone(file *module.File, n *syntax.Node) bool {
	switch parent := n.Parent; parent.Kind {
	case syntax.Call:
		return memo.Get(&e.takesSelectors, parent.Callee(), func() bool { return !takesNoSelector().MatchString(parent.Callee()) })
	case syntax.Declare, syntax.Assign:
		variable := file.Lookup(parent, parent.X.Text)
		return variable == nil || len(variable.Writes) == 1
	case syntax.Member:
		return parent.Text == "format"
	case syntax.Other:
		return parent.Text == "%" && parent.Items[0] == n
	}
	return slices.Contains([]syntax.Kind{syntax.Property, syntax.Array, syntax.Return, syntax.Default, syntax.Export}, n.Parent.Kind)
}

// holderName returns the names of the properties and the variable that hold a value.
func holderName(n *syntax.Node) (names string) {
	for n = n.Parent; n.Kind == syntax.Property || n.Kind == syntax.Object; n = n.Parent {
		names += n.Text + " "
	}
	if n.Kind == syntax.Declare || n.Kind == syntax.Assign {
		names += n.X.Text
	}
	return names
}
