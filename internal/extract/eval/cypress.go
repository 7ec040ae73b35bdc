package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/cypress"
)

var cypressEntry = &Framework{
	dialect:        locator.Cypress,
	hints:          []string{"Cypress"},
	subject:        "cy.",
	isUsedIn:       clues.isJavaScript,
	read:           (*Evaluator).readCypress,
	callback:       (*Evaluator).subjectGivenTo,
	call:           (*Evaluator).cypressCall,
	settingWords:   []string{"includeShadowDom", "testIdAttribute", "Commands.add"},
	supportFolders: []string{"cypress/support"},
	readSetting:    (*Evaluator).readCypressSetting,
	Compile: func(calls call.Chain, s Settings) *locator.Locator {
		options := cypress.Options{IncludeShadowDom: s.IncludeShadowDom, TestIDAttribute: s.TestIDAttribute}
		return cypress.Compile(calls, options)
	},
	Spell: cypress.Spell,
	Write: writeChain,
}

func (e *Evaluator) readCypressSetting(x expression, settings *Settings) {
	e.readTestingLibrarySetting(x, settings) // Its queries are commands here.
	if isOption(x, "includeShadowDom") && strings.HasPrefix(filepath.Base(x.frame.file.Path), "cypress.config") {
		settings.IncludeShadowDom = x.X.Text == "true"
	}
	if x.Kind == syntax.Call && qualifiedName(x.X) == "Commands.add" && len(x.Items) > 1 {
		settings.commands = append(settings.commands, x)
	}
}

var (
	cypressTraversals = []string{
		"children", "closest", "eq", "filter", "first", "last", "next", "nextAll", "nextUntil", "not",
		"parent", "parents", "parentsUntil", "prev", "prevAll", "prevUntil", "shadow", "siblings",
	}
	// cypressActions fail on several elements, and yield their subject.
	cypressActions = []string{
		"click", "rightclick", "type", "clear", "select", "selectFile", "focus", "blur", "trigger", "scrollIntoView",
		"submit", "within",
	}
	// cypressPasses take any number of elements, and yield them.
	cypressPasses = []string{
		"as", "wait", "check", "uncheck", "dblclick", "each", "debug", "pause", "screenshot", "scrollTo", "root",
	}
)

// readCypress knows cy, and Cypress.$(selector).
func (e *Evaluator) readCypress(x expression) value {
	if x.Kind == syntax.Name && x.Text == "cy" && isGlobal(x) && e.mayUse(x, locator.Cypress) {
		return e.cypressRoot(x)
	}
	if x.Callee() != "$" || qualifiedName(x.X) != "Cypress.$" || len(x.Items) != 1 {
		return nil
	}
	made := e.callOf("get", x, x.Items)
	made.Implied = true
	selector := made.Arg(0)
	if selector == nil || selector.Kind != call.String || strings.HasPrefix(selector.Text.Value, "<") {
		return nil
	}
	return e.use((&chain{framework: locator.Cypress, isJQuery: true}).extend(x, made), Use{several: true, miss: true})
}

// cypressRoot returns what cy searches at a place: the subject of the within() around it, or else the document.
func (e *Evaluator) cypressRoot(x expression) *chain {
	for inner := x.Enclosing(syntax.Function); inner != nil; inner = inner.Enclosing(syntax.Function) {
		if within := inner.Parent; within.Callee() == "within" && within.Receiver() != nil {
			if subject := e.chainOf(x.with(within.Receiver()), locator.Cypress); subject.hasSearch() {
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

// subjectGivenTo returns the elements that Cypress hands to a callback. For each() that is an unknown one of them.
func (e *Evaluator) subjectGivenTo(f expression) value {
	command := f.Parent
	if !slices.Contains([]string{"then", "within", "should", "each"}, command.Callee()) {
		return nil
	}
	c := e.chainOf(f.with(command.Receiver()), locator.Cypress)
	if !c.hasSearch() || c.calls[len(c.calls)-1].Name == "" {
		return nil
	}
	elements := c.then()
	if command.Callee() == "each" {
		elements = c.then(call.Call{})
	}
	elements.isJQuery = true
	return elements
}

func (e *Evaluator) cypressCall(c *chain, name string, x expression) value {
	switch isTraversal := slices.Contains(cypressTraversals, name); {
	case c.isJQuery:
		isSearch := name == "find" || isTraversal
		if isSearch && !x.Item(0).Is(syntax.Function) {
			return e.search(c, name, x, Use{several: true, miss: true})
		}
		return nil
	case name == "get" && len(x.Items) > 0:
		return e.cypressGet(x)
	case name == "find", name == "contains", name == "xpath", isQueryName(name), isTraversal && c.hasSearch():
		return e.search(c, name, x, Use{first: name == "contains", one: strings.HasPrefix(name, "findBy")})
	case name == "should", name == "and":
		return e.use(c, e.shouldUse(x))
	case slices.Contains(cypressActions, name):
		return e.use(c, Use{one: x.Item(0).Field("multiple") == nil, needed: true})
	case slices.Contains(cypressPasses, name):
		return c
	case name == "wrap":
		subject := e.chainOf(x.with(x.Item(0)), locator.Cypress).then()
		subject.isJQuery = false
		return subject
	}
	// A custom command of a single statement yields that statement's subject, returned or not.
	if command, given := e.commandOf(c, x); command.Node != nil {
		result := resultOf(command.Node)
		if result == nil && len(command.X.Items) == 1 {
			result = command.X.Items[0]
		}
		if made, ok := e.follow(command, result, given).(*chain); ok {
			return made
		}
	}
	return untraced(locator.Cypress)
}

// commandOf returns the custom command that a call on a subject runs. Its Node is nil if there is none.
func (e *Evaluator) commandOf(subject *chain, x expression) (function, *invocation) {
	for _, added := range slices.Backward(e.settingsIn(x.frame.file, FrameworkOf(subject.framework)).commands) {
		if added.Items[0].Text != x.Callee() {
			continue
		}
		given := &invocation{expression: x}
		if previous := added.Items[1].Field("prevSubject"); previous != nil && previous.Text != "false" {
			given.subject = []value{subject}
		}
		command, _ := e.eval(added.with(added.Items[len(added.Items)-1])).(function)
		return command, given
	}
	return function{}, nil
}

// cypressGet starts again from the root, whatever it is chained to. An alias counts if its file gives it only once.
func (e *Evaluator) cypressGet(x expression) value {
	alias, isAlias := strings.CutPrefix(e.constantOf(x.with(x.Items[0])).Text.Value, "@")
	if !isAlias {
		made, before := e.callOf("get", x, x.Items), x.Receiver().Callee()
		made.DropsSubject = before == "get" || before == "find" || slices.Contains(cypressTraversals, before)
		return e.cypressRoot(x).extend(x, made)
	}
	if subjects := e.aliasesOf(x.frame.file)[alias]; len(subjects) == 1 {
		if subject := e.chainOf(x.with(subjects[0]), locator.Cypress); subject.hasSearch() {
			return subject.alsoAt(x)
		}
	}
	return untraced(locator.Cypress)
}

func (e *Evaluator) aliasesOf(file *module.File) map[string][]*syntax.Node {
	return memo.Get(&e.aliases, file, func() map[string][]*syntax.Node {
		subjects := map[string][]*syntax.Node{}
		file.Root.Walk(func(n *syntax.Node) bool {
			if n.Callee() == "as" && len(n.Items) > 0 {
				subjects[n.Items[0].Text] = append(subjects[n.Items[0].Text], n.Receiver())
			}
			return true
		})
		return subjects
	})
}

func (e *Evaluator) shouldUse(x expression) Use {
	switch chainer, known := e.knownString(x.with(x.Item(0))); {
	case chainer == "not.exist":
		return Use{several: true, miss: true, gone: true}
	case chainer == "have.length":
		return countUse(e.constantOf(x.with(x.Item(1))), false)
	case !known, strings.Contains(chainer, "length"):
		return Use{several: true, miss: true}
	}
	return Use{needed: true}
}
