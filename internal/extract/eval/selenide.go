package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var selenideEntry = &Framework{
	dialect:    selenium.Selenide,
	hints:      []string{"selenide"},
	isUsedIn:   func(file clues) bool { return file.has("codeborne.selenide") },
	untraced:   (*Evaluator).untracedSelenide,
	unknown:    (*Evaluator).selenideSearchOfAny,
	call:       (*Evaluator).selenideCall,
	isFunction: selenideMethods.isSearch,
	hasLists:   true,
	Compile:    withoutSettings(selenium.CompileSelenide),
	Spell:      selenium.SpellSelenide,
}

var selenideMethods = vocabulary{
	first:  []string{"$", "$x", "element", "find"},
	all:    []string{"$$", "$$x", "elements", "findAll"},
	probes: []string{"exists", "isDisplayed", "is", "has"},
	keeps:  []string{"as", "scrollTo", "scrollIntoView", "hover", "setValue", "val"},
}

func (e *Evaluator) selenideCall(c *chain, name string, x expression) value {
	switch {
	case strings.HasPrefix(name, "shouldNot"):
		return e.use(c, Use{miss: true, gone: bareName(x.Item(0)) == "exist"})
	case strings.HasPrefix(name, "should"):
		e.allowMissIf(c, x, "hidden", "disappear", "not")
		return c
	case name == "get" && len(x.Items) == 1:
		return c.item(e.argumentValue(x.with(x.Items[0])))
	case name == "first" && len(x.Items) == 0:
		return c.item(call.Value{Kind: call.Number})
	case !selenideMethods.isSearch(name) || len(x.Items) == 0:
		return selenideMethods.call(e, c, name, x)
	}
	switch given := e.eval(x.with(x.Items[0])).(type) {
	case *chain:
		return e.selenideSearchBy(c, given, name, x)
	case nil:
		if !strings.HasPrefix(name, "$") {
			return untraced(selenium.Selenide) // A list's find takes a condition.
		}
	}
	made := selenideMethods.call(e, c, name, x)
	if found, ok := made.(*chain); ok && len(x.Items) == 2 {
		return found.then(call.Call{}) // The second argument is an index.
	}
	return made
}

// selenideSearchBy reads $(by). One of Selenium's stays a locator of its own.
func (e *Evaluator) selenideSearchBy(c, by *chain, name string, x expression) value {
	isList := slices.Contains(selenideMethods.all, name)
	use := Use{first: !isList, several: isList, miss: isList}
	if e.use(by, use); by.framework != selenium.Selenide || len(by.calls) != 1 {
		return untraced(selenium.Selenide)
	}
	return e.use(selenideMethods.element(c).extend(x, by.calls...), use)
}

// untracedSelenide knows the functions of the classes Selenide and Selectors.
func (e *Evaluator) untracedSelenide(x expression) value {
	name, class := x.Callee(), bareName(x.Receiver())
	isStatic := x.Receiver() == nil || class == "Selenide" || class == "Selectors"
	switch kind, isBy := strings.CutPrefix(name, "by"); {
	case len(x.Items) == 0, !isStatic, !e.mayUse(x, selenium.Selenide):
	case name == "byText", name == "withText", name == "byAttribute":
		return e.search(startOf(selenium.Selenide), name, x, Use{first: true})
	case isBy:
		return e.by(x, kind, x.Items[0])
	case selenideMethods.isSearch(name) && !strings.HasPrefix(name, "find"):
		return e.selenideCall(startOf(selenium.Selenide), name, x)
	}
	return nil
}

// selenideSearchOfAny reads element.$(…), which no other library of Java has.
func (e *Evaluator) selenideSearchOfAny(x expression) value {
	if name := x.Callee(); strings.HasPrefix(name, "$") && x.Receiver() != nil && e.mayUse(x, selenium.Selenide) {
		return e.selenideCall(untraced(selenium.Selenide), name, x)
	}
	return nil
}
