package language

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

// Python is read by a reader of its statements and expressions.
var Python = &Language{
	Name:            "Python",
	Extensions:      []string{".py"},
	TestFiles:       []string{"test_*.py", "*_test.py"},
	CommentOpeners:  []string{"#"},
	Parse:           reader.Python,
	Imports:         dottedImports,
	Resolve:         pythonModule,
	ImportsTests:    true,
	Library:         Library{Regexp: "re.compile", String: "str"},
	HasSubmodules:   true,
	MethodName:      words.CamelCase,
	Properties:      []string{"first", "last", "content_frame", "owner"},
	Selenium:        selenium.Python,
	True:            "True",
	False:           "False",
	HasSingleQuotes: true,
	Call:            pythonCall,
	By:              pythonBy,
}

// pythonModule looks in each folder above the file and in its src. Leading dots name one of those folders.
func pythonModule(files Files, folder, name string) string {
	dotted := strings.TrimLeft(name, ".")
	folders := files.Folders(folder)
	if dots := len(name) - len(dotted); dots > len(folders) {
		return ""
	} else if dots > 0 {
		folders = folders[dots-1 : dots]
	}
	for _, root := range folders {
		for _, base := range []string{root, filepath.Join(root, "src")} {
			path := filepath.Join(base, strings.ReplaceAll(dotted, ".", "/"))
			if found := firstFile(files, path+".py", filepath.Join(path, "__init__.py")); found != "" {
				return found
			}
		}
	}
	return ""
}

func pythonCall(w *Writer, made call.Call) string {
	name := words.SnakeCase(made.Name)
	if slices.Contains(w.Language.Properties, name) {
		return name
	}
	if name == "and" || name == "or" {
		name += "_"
	}
	var arguments []string
	for _, argument := range made.Args {
		if argument.Kind != call.Object {
			arguments = append(arguments, w.Value(argument))
		}
		for _, option := range argument.Items {
			arguments = append(arguments, words.SnakeCase(option.Name)+"="+w.Value(option))
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

func pythonBy(method, quoted string) string {
	return strings.ToUpper(words.SnakeCase(method)) + ", " + quoted
}
