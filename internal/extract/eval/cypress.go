package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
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
	settingWords:   []string{"includeShadowDom", "testIdAttribute", "defaultHidden", "defaultIgnore", "Commands.add", "Commands.overwrite"},
	supportFolders: []string{"cypress/support", anySupport},
	readSetting:    (*Evaluator).readCypressSetting,
	Compile: func(calls call.Chain, s Settings) *locator.Locator {
		return cypress.Compile(calls, cypress.Options{Defaults: s.Defaults, TestIDAttribute: s.TestIDAttribute, Overwritten: s.overwritten})
	},
	Spell: cypress.Spell,
	Write: writeChain,
}

var (
	cypressTraversals = []string{
		"children", "closest", "eq", "filter", "first", "last", "next", "nextAll", "nextUntil", "not",
		"parent", "parents", "parentsUntil", "prev", "prevAll", "prevUntil", "shadow", "siblings",
	}
	// cypressActions fail on several elements, and yield their subject.
	cypressActions = []string{
		"click", "rightclick", "type", "select", "selectFile", "focus", "blur", "trigger", "scrollIntoView", "scrollTo",
		"screenshot", "submit", "within",
	}
	// cypressPasses take any number of elements, and yield them.
	cypressPasses = []string{"as", "wait", "check", "uncheck", "clear", "dblclick", "each", "debug", "pause"}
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
	case e.ownCommand(x) != nil:
		return e.followCommand(c, x)
	case name == "get" && len(x.Items) > 0:
		return e.cypressGet(x)
	case name == "root":
		return e.cypressRoot(x)
	case isQueryName(name):
		made := e.callOf(name, x, x.Items)
		return e.use(e.scopeGiven(x, &made, "container", c).extend(x, made), Use{one: strings.HasPrefix(name, "findBy")})
	case name == "find", name == "contains", name == "xpath", isTraversal && c.hasSearch():
		return e.search(c, name, x, Use{first: name == "contains"})
	case name == "should", name == "and":
		return e.use(c, e.shouldUse(x))
	case slices.Contains(cypressActions, name):
		takesSeveral := strings.HasSuffix(name, "click") && mayBe(e.optionOf(x, 0, "multiple"), true)
		return e.use(c, Use{one: !takesSeveral, needed: true})
	case name == "dblclick":
		return e.use(c, Use{one: isSurely(e.optionOf(x, 0, "multiple"), false), needed: true})
	case slices.Contains(cypressPasses, name):
		return c
	case name == "wrap":
		subject := e.chainOf(x.with(x.Item(0)), locator.Cypress).then()
		subject.isJQuery = false
		return subject
	}
	return untraced(locator.Cypress)
}

// followCommand yields the subject of a command's single statement, returned or not.
func (e *Evaluator) followCommand(subject *chain, x expression) *chain {
	if command, given := e.commandOf(subject, x); command.Node != nil {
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

// scopeGiven returns what an option makes a search start from, or else the usual start. The option stays in the call as a
// hole, so that no fix writes the call without it.
func (e *Evaluator) scopeGiven(x expression, made *call.Call, option string, usual *chain) *chain {
	if len(made.Args) != 2 {
		return usual
	}
	options, _ := e.eval(givenBy(x, x.Items)[1]).(literal)
	scope := options.with(options.Field(option))
	if scope.Node == nil {
		return usual
	}
	isOption := func(item call.Value) bool { return item.Name == option }
	made.Args[1].Items = append(slices.DeleteFunc(made.Args[1].Items, isOption), call.Value{Name: option, At: scope.place()})
	name := subjectName(scope.Node)
	switch isNull := isNothing(e.eval(scope)); {
	case isNull && option == "container":
		return usual
	case isNull, name == "body", name == "document":
		return startOf(locator.Cypress)
	}
	start := e.chainOf(scope, locator.Cypress).then(call.Call{Name: "within"})
	start.isJQuery = false
	return start
}

// cypressGet starts again from the root, whatever it is chained to. An alias counts if its file gives it only once.
func (e *Evaluator) cypressGet(x expression) value {
	alias, isAlias := strings.CutPrefix(e.constantOf(x.with(x.Items[0])).Text.Value, "@")
	if !isAlias {
		made, before := e.callOf("get", x, x.Items), x.Receiver().Callee()
		made.DropsSubject = before == "get" || before == "find" || slices.Contains(cypressTraversals, before)
		return e.scopeGiven(x, &made, "withinSubject", e.cypressRoot(x)).extend(x, made)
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

// shouldUse reads a chain of Chai's words, in which "to", "be" and their kin mean nothing.
func (e *Evaluator) shouldUse(x expression) Use {
	chainers, known := e.knownString(x.with(x.Item(0)))
	parts := strings.Split(chainers, ".")
	negated := slices.Contains(parts, "not")
	switch last := parts[len(parts)-1]; {
	case last == "exist", last == "exists":
		return Use{several: negated, miss: negated, gone: negated, needed: !negated}
	case last == "length", last == "lengthOf":
		return countUse(e.constantOf(x.with(x.Item(1))), negated)
	case !known, words.ContainsAny(chainers, "length", "exist"):
		return Use{several: true, miss: true}
	}
	return Use{needed: true}
}
