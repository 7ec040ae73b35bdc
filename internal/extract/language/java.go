package language

import (
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

// Java is read by a reader of its classes, statements and expressions.
var Java = &Language{
	Name:              "Java",
	Extensions:        []string{".java"},
	CommentOpeners:    []string{"//", "/**", "/*"},
	Parse:             reader.Java,
	Imports:           dottedImports,
	Resolve:           javaModule,
	ImportsTests:      true,
	Library:           Library{Regexp: "Pattern.compile", Printf: "String.format", String: "String.valueOf"},
	ModuleIsClass:     true,
	HasBareFields:     true,
	HasOptionBuilders: true,
	MethodName:        unchanged,
	Selenium:          selenium.Java,
	True:              "true",
	False:             "false",
	Call:              javaCall,
	By:                func(method, quoted string) string { return method + "(" + quoted + ")" },
}

// javaModule looks under each folder above the file, and under Maven's main sources for a file among its tests.
func javaModule(files Files, folder, name string) string {
	relative := strings.ReplaceAll(name, ".", "/") + ".java"
	for _, root := range files.Folders(folder) {
		found := firstFile(files, filepath.Join(root, relative), filepath.Join(root, "main", "java", relative))
		if found != "" {
			return found
		}
	}
	return ""
}

func javaCall(w *Writer, made call.Call) string {
	var arguments []string
	for i, argument := range made.Args {
		switch {
		case made.Name == "getByRole" && i == 0:
			roles := javaClass(w, "com.microsoft.playwright.options", "AriaRole")
			arguments = append(arguments, roles+"."+strings.ToUpper(argument.Text.Value))
		case argument.Kind == call.Object:
			receiver := javaClass(w, "com.microsoft.playwright", w.receiver())
			options := "new " + receiver + "." + words.Capitalized(made.Name) + "Options()"
			for _, option := range argument.Items {
				options += ".set" + words.Capitalized(option.Name) + "(" + w.Value(option) + ")"
			}
			arguments = append(arguments, options)
		default:
			arguments = append(arguments, w.Value(argument))
		}
	}
	return made.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// javaClass names a class in full unless the file imports it.
func javaClass(w *Writer, inPackage, name string) string {
	imports := func(what string) bool { return strings.Contains(w.file, "import "+inPackage+"."+what+";") }
	if imports(name) || imports("*") {
		return name
	}
	return inPackage + "." + name
}
