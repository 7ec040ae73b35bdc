package eval

import (
	"io/fs"
	"path/filepath"
	"strings"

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
	places := []string{file.Path}
	for _, above := range e.loader.Folders(filepath.Dir(file.Path)) {
		places = append(places, filepath.Join(above, "support"), filepath.Join(above, "cypress", "support"))
	}
	for _, place := range places {
		found, defined = e.commandsIn(place)[name]
		if defined {
			break
		}
	}
	return found, defined
}

func (e *Evaluator) commandsIn(fileOrFolder string) map[string]function {
	if known := e.commands[fileOrFolder]; known != nil {
		return known
	}
	found := map[string]function{}
	e.commands[fileOrFolder] = found
	_ = filepath.WalkDir(fileOrFolder, func(path string, entry fs.DirEntry, err error) error {
		if _, isSource := module.LanguageOf(path); err == nil && isSource && entry.Type().IsRegular() {
			if text := e.loader.Text(path); text != nil && strings.Contains(text.Text, "Commands.add") && e.loader.File(path) != nil {
				addCommands(found, e.loader.File(path))
			}
		}
		return nil
	})
	return found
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
