package eval

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
)

// command is one that a project adds to Cypress.
type command struct {
	name string
	// body has no Node for a query, whose function only makes the one that searches.
	body         expression
	takesSubject bool
}

// commands is a list that many files share, and to which each may add. Nil is an empty one.
type commands struct {
	added   []command
	earlier *commands
	// byName is built on first use.
	byName map[string]*command
}

// named returns the last command of a name, or nil.
func (c *commands) named(name string) *command {
	if c == nil {
		return nil
	}
	if c.byName == nil {
		c.byName = map[string]*command{}
		for part := c; part != nil; part = part.earlier {
			for i, added := range slices.Backward(part.added) {
				c.byName[added.name] = cmp.Or(c.byName[added.name], &part.added[i])
			}
		}
	}
	return c.byName[name]
}

func (e *Evaluator) readCypressSetting(x expression, settings *Settings) {
	const shadow = "includeShadowDom"
	e.readTestingLibrarySetting(x, settings) // Its queries are commands here.
	if isOption(x, shadow) && strings.HasPrefix(filepath.Base(x.frame.file.Path), "cypress.") {
		e.setDefault(settings, shadow, x.with(x.X))
	}
	if x.Kind != syntax.Call || len(x.Items) == 0 {
		return
	}
	switch name := qualifiedName(x.X); {
	case name == "Cypress.config" && x.Items[0].Text == shadow && len(x.Items) == 2:
		e.setDefault(settings, shadow, x.with(x.Items[1]))
	case name == "Cypress.config", isTestOrGroup(x.Node):
		for _, argument := range x.Items {
			if options, _ := e.eval(x.with(argument)).(literal); options.Field(shadow) != nil {
				e.setDefault(settings, shadow, options.with(options.Field(shadow)))
			}
		}
	case strings.HasPrefix(name, "Commands.overwrite"):
		settings.overwritten = append(slices.Clip(settings.overwritten), e.stringOrHole(x.with(x.Items[0])))
	case strings.HasPrefix(name, "Commands.add"):
		settings.commands = &commands{added: e.commandsAddedBy(x), earlier: settings.commands}
	}
}

func (e *Evaluator) commandsAddedBy(x expression) (added []command) {
	last := x.with(x.Items[len(x.Items)-1])
	previous := x.Item(max(0, len(x.Items)-2)).Field("prevSubject")
	takesSubject := previous != nil && previous.Text != "false"
	switch x.Callee() {
	case "add":
		return []command{{e.stringOrHole(x.with(x.Items[0])), last, takesSubject}}
	case "addQuery":
		return []command{{name: e.stringOrHole(x.with(x.Items[0])), body: x.with(nil)}}
	}
	if all, _ := e.eval(last).(literal); all.Node != nil {
		for _, item := range all.Items {
			added = append(added, command{item.Text, all.with(item.X), takesSubject})
		}
	}
	return added
}

// otherCommands are those of Cypress's own that no other list has.
var otherCommands = strings.Fields(`and clearAllCookies clearAllLocalStorage clearAllSessionStorage clearCookie clearCookies
	clearLocalStorage clock contains document end env exec find fixture focused get getAllCookies getAllLocalStorage
	getAllSessionStorage getCookie getCookies go hash intercept invoke its location log now origin press prompt readFile reload
	request root session setCookie should spread spy stub task then tick title url viewport visit window wrap writeFile`)

func isCypressCommand(name string) bool {
	lists := [][]string{cypressTraversals, cypressActions, cypressPasses, otherCommands}
	return slices.ContainsFunc(lists, func(list []string) bool { return slices.Contains(list, name) })
}

// ownCommand returns the project's command that a call runs, or nil. Of two with one name, the later counts.
func (e *Evaluator) ownCommand(x expression) *command {
	name := x.Callee()
	if isCypressCommand(name) {
		return nil
	}
	file, entry := x.frame.file, FrameworkOf(locator.Cypress)
	if found := e.settingsAt(topOf(file), entry).commands.named(name); found != nil {
		return found
	}
	// A test's own imports come last, since those of a component's test may be the whole application.
	return memo.Get(&e.importedCommands, file.Path, func() *commands {
		var settings Settings
		for _, path := range e.loader.Reach(file.Path)[1:] {
			if e.loader.Mentions(path, "Commands.add") {
				e.readSettings(topOf(e.loader.File(path)), entry, &settings)
			}
		}
		return settings.commands
	}).named(name)
}

// commandOf returns the function of the project's command that a call on a subject runs. Its Node may be nil.
func (e *Evaluator) commandOf(subject *chain, x expression) (function, *invocation) {
	if subject.framework != locator.Cypress {
		return function{}, nil
	}
	own, given := e.ownCommand(x), &invocation{expression: x}
	if own == nil {
		return function{}, nil
	}
	if own.takesSubject {
		given.subject = []value{subject}
	}
	body, _ := e.eval(own.body).(function)
	return body, given
}
