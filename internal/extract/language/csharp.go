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

// CSharp is read by Java's reader, with what C# adds to that.
var CSharp = &Language{
	Name:           "C#",
	Extensions:     []string{".cs"},
	CommentOpeners: []string{"//", "/*"},
	Parse:          reader.CSharp,
	Imports:        dottedImports,
	Resolve:        csharpClass,
	ImportsTests:   true,
	Library:        Library{Regexp: "Regex", Format: "string.Format"},
	ModuleIsClass:  true,
	HasBareFields:  true,
	MethodName:     csharpMethod,
	Properties:     []string{"First", "Last", "ContentFrame", "Owner"},
	Selenium:       selenium.Java,
	True:           "true",
	False:          "false",
	Call:           csharpCall,
	By: func(method, quoted string) string {
		return strings.Replace(words.Capitalized(method), "Xpath", "XPath", 1) + "(" + quoted + ")"
	},
}

// csharpClass goes by convention, since C# ties no name to a file. Shop.Tests.Pages.Cart may be Cart.cs or Pages/Cart.cs,
// in the file's folder or one above it.
func csharpClass(files Files, folder, name string) string {
	parts := strings.Split(name, ".")
	inFolder := filepath.Join(parts[max(0, len(parts)-2):]...) + ".cs"
	for _, root := range files.Folders(folder) {
		if found := firstFile(files, filepath.Join(root, inFolder), filepath.Join(root, filepath.Base(inFolder))); found != "" {
			return found
		}
	}
	return ""
}

func csharpMethod(name string) string {
	// An option may have a name for each type, as NameString and NameRegex.
	if strings.HasPrefix(name, "Name") || strings.HasPrefix(name, "Has") {
		name = strings.TrimSuffix(strings.TrimSuffix(name, "String"), "Regex")
	}
	return uncapitalized(strings.TrimSuffix(name, "Async"))
}

func csharpCall(w *Writer, made call.Call) string {
	name := words.Capitalized(made.Name)
	if slices.Contains(w.Language.Properties, name) {
		return name
	}
	var arguments []string
	for i, argument := range made.Args {
		switch {
		case made.Name == "getByRole" && i == 0:
			arguments = append(arguments, "AriaRole."+words.Capitalized(argument.Text.Value))
		case argument.Kind == call.Object:
			arguments = append(arguments, "new() { "+w.fields(argument, " = ")+" }")
		default:
			arguments = append(arguments, w.Value(argument))
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}
