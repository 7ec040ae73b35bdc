package eval

import (
	"path/filepath"

	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// runCommand follows a custom command. One of a single statement yields that statement's subject, returned or not.
func (e *Evaluator) runCommand(command function, subject *chain, x expression) value {
	given := &invocation{expression: x}
	if previous := command.Parent.Item(1).Field("prevSubject"); previous != nil && previous.Text != "false" {
		given.subject = []value{subject}
	}
	result := resultOf(command.Node)
	if result == nil && len(command.X.Items) == 1 {
		result = command.X.Items[0]
	}
	return e.follow(command, result, given)
}

// command looks for a custom command in a file itself, and then in the support folders above it.
func (e *Evaluator) command(file *module.File, name string) (found function, defined bool) {
	found, defined = e.commandsAt(file.Path, func() []string { return []string{file.Path} })[name]
	for _, above := range e.loader.Folders(filepath.Dir(file.Path)) {
		if !defined {
			found, defined = e.commandsAt(above, func() []string { return commandFiles(e.loader, above) })[name]
		}
	}
	return found, defined
}

// commandsAt returns the commands that a file or a folder has. It asks for the files that define them only once.
func (e *Evaluator) commandsAt(place string, files func() []string) map[string]function {
	if e.commands[place] == nil {
		e.commands[place] = map[string]function{}
		for _, path := range files() {
			if e.loader.Mentions(path, "Commands.add") && e.loader.File(path) != nil {
				addCommands(e.commands[place], e.loader.File(path))
			}
		}
	}
	return e.commands[place]
}

func addCommands(commands map[string]function, file *module.File) {
	file.Root.Walk(func(n *syntax.Node) bool {
		if n.Kind != syntax.Call || qualifiedName(n.X) != "Commands.add" || len(n.Items) < 2 {
			return true
		}
		if body := n.Items[len(n.Items)-1]; body.Kind == syntax.Function {
			commands[n.Items[0].Text] = function{expression: expression{Node: body, frame: &frame{file: file}}}
		}
		return false
	})
}
