package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/cypress"
)

var cypressEntry = &Framework{
	dialect:      locator.Cypress,
	hints:        []string{"Cypress"},
	subject:      "cy.",
	global:       (*Evaluator).cypressGlobal,
	callback:     (*Evaluator).subjectGivenTo,
	untraced:     (*Evaluator).untracedCypress,
	call:         (*Evaluator).cypressCall,
	settingWords: []string{"includeShadowDom"},
	readSetting:  readCypressSetting,
	TestID:       testingLibraryTestID,
	Compile: func(calls call.Chain, o Options) *locator.Locator {
		return cypress.Compile(calls, cypress.Options{IncludeShadowDom: o.IncludeShadowDom, TestIDAttribute: o.TestIDAttribute})
	},
	Write: writeChain,
	// Cypress.$(selector) is read as get(selector).
	TakesOnlySelector: func(_, written string) bool { return strings.HasPrefix(written, "Cypress") },
}

func readCypressSetting(_ *Evaluator, x expression, settings *Settings) {
	if isOption(x, "includeShadowDom") && strings.HasPrefix(filepath.Base(x.frame.file.Path), "cypress.config") {
		settings.IncludeShadowDom = x.X.Text == "true"
	}
}

var (
	cypressTraversals = []string{
		"children", "closest", "eq", "filter", "first", "last", "next", "nextAll", "nextUntil", "not",
		"parent", "parents", "parentsUntil", "prev", "prevAll", "prevUntil", "shadow", "siblings",
	}
	// cypressActions fail on several elements, and yield their subject.
	cypressActions = []string{"click", "rightclick", "type", "clear", "select", "selectFile", "focus", "blur", "trigger", "scrollIntoView", "submit", "within"}
	// cypressPasses take any number of elements, and yield them.
	cypressPasses = []string{"as", "wait", "check", "uncheck", "dblclick", "each", "debug", "pause", "screenshot", "scrollTo"}
)

func (e *Evaluator) cypressGlobal(x expression) value {
	if x.Text != "cy" {
		return nil
	}
	return e.cypressRoot(x)
}

// cypressRoot returns what cy searches at a place: the subject of the within() around it, or else the document.
func (e *Evaluator) cypressRoot(x expression) *chain {
	for inner := x.Enclosing(syntax.Function); inner != nil; inner = inner.Enclosing(syntax.Function) {
		if within := inner.Parent; within.Callee() == "within" && within.X.Kind == syntax.Member {
			if subject, ok := e.eval(x.with(within.X.X)).(*chain); ok && subject.hasSearch() {
				return subject.then(call.Call{Name: "within"})
			}
			return untraced(locator.Cypress)
		}
	}
	if given := x.frame.call; given != nil {
		return e.cypressRoot(given.expression)
	}
	return startOf(locator.Cypress)
}

// subjectGivenTo returns the elements that Cypress hands to a callback. For each() that is one of them, not known which.
func (e *Evaluator) subjectGivenTo(f expression) value {
	command := f.Parent
	if !slices.Contains([]string{"then", "within", "should", "each"}, command.Callee()) || command.X.Kind != syntax.Member {
		return nil
	}
	c, ok := e.eval(f.with(command.X.X)).(*chain)
	if !ok || c.framework != locator.Cypress || !c.hasSearch() || c.calls[len(c.calls)-1].Name == "" {
		return nil
	}
	elements := c.then()
	if command.Callee() == "each" {
		elements = c.then(call.Call{})
	}
	elements.isJQuery = true
	return elements
}

func (e *Evaluator) cypressCall(c *chain, x expression) value {
	name := x.Callee()
	switch {
	case c.isJQuery:
		return e.jQueryCall(c, x)
	case name == "get" && len(x.Items) > 0:
		return e.cypressGet(x)
	case name == "find", name == "contains", name == "xpath", isQueryName(name):
		found := c.extend(x, e.callOf(name, x, x.Items))
		e.use(found, Use{first: name == "contains", one: strings.HasPrefix(name, "findBy")})
		return found
	case slices.Contains(cypressTraversals, name) && c.hasSearch():
		return c.extend(x, e.callOf(name, x, x.Items))
	case name == "should", name == "and":
		e.use(c, e.shouldUse(x))
		return c
	case slices.Contains(cypressActions, name):
		e.use(c, Use{one: x.Item(0).Field("multiple") == nil, needed: true})
		return c
	case slices.Contains(cypressPasses, name), name == "root":
		return c
	case name == "wrap":
		if wrapped, ok := e.eval(x.with(x.Item(0))).(*chain); ok && wrapped.framework == locator.Cypress {
			subject := wrapped.then()
			subject.isJQuery = false
			return subject
		}
	}
	if command, defined := e.command(x.frame.file, name); defined {
		if made, ok := e.runCommand(command, c, x).(*chain); ok {
			return made
		}
	}
	return untraced(locator.Cypress)
}

// cypressGet starts again from the root, whatever it is chained to.
func (e *Evaluator) cypressGet(x expression) value {
	made := e.callOf("get", x, x.Items)
	if selector := made.Arg(0); selector != nil && strings.HasPrefix(selector.Text.Value, "@") {
		return e.aliased(x, selector.Text.Value[1:])
	}
	return e.cypressRoot(x).extend(x, made)
}

// aliased returns the subject that the file names with as(), if it does so once.
func (e *Evaluator) aliased(x expression, alias string) value {
	subjects := e.aliasesOf(x.frame.file)[alias]
	if len(subjects) == 1 {
		if subject, ok := e.eval(x.with(subjects[0])).(*chain); ok && subject.hasSearch() {
			return subject.alsoAt(x)
		}
	}
	return untraced(locator.Cypress)
}

func (e *Evaluator) aliasesOf(file *module.File) map[string][]*syntax.Node {
	if e.aliases[file] == nil {
		subjects := map[string][]*syntax.Node{}
		file.Root.Walk(func(n *syntax.Node) bool {
			if n.Callee() == "as" && n.X.Kind == syntax.Member && len(n.Items) > 0 {
				subjects[n.Items[0].Text] = append(subjects[n.Items[0].Text], n.X.X)
			}
			return true
		})
		e.aliases[file] = subjects
	}
	return e.aliases[file]
}

func (e *Evaluator) jQueryCall(c *chain, x expression) value {
	name := x.Callee()
	isSearch := name == "find" || slices.Contains(cypressTraversals, name)
	takesFunction := len(x.Items) > 0 && x.Items[0].Kind == syntax.Function
	if !isSearch || takesFunction {
		return nil
	}
	found := c.extend(x, e.callOf(name, x, x.Items))
	e.use(found, Use{several: true, miss: true})
	return found
}

func (e *Evaluator) shouldUse(x expression) Use {
	chainer, known := e.knownString(x.with(x.Item(0)))
	count, _ := e.eval(x.with(x.Item(1))).(constant)
	switch {
	case chainer == "not.exist", chainer == "have.length" && count.Kind == call.Number && count.Number == 0:
		return Use{several: true, miss: true, gone: true}
	case chainer == "have.length" && count.Kind == call.Number:
		return Use{several: count.Number > 1, one: count.Number == 1, needed: true}
	case !known, strings.Contains(chainer, "length"):
		return Use{several: true, miss: true}
	}
	return Use{needed: true}
}

func (e *Evaluator) untracedCypress(x expression) value {
	if qualifiedName(x.X) != "Cypress.$" || len(x.Items) != 1 {
		return nil
	}
	made := e.callOf("get", x, x.Items)
	if selector := made.Arg(0); selector == nil || selector.Kind != call.String || strings.HasPrefix(selector.Text.Value, "<") {
		return nil
	}
	found := (&chain{framework: locator.Cypress, isJQuery: true}).extend(x, made)
	e.use(found, Use{several: true, miss: true})
	return found
}
