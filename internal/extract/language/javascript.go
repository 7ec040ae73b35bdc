package language

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/script"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var scriptExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"}

// JavaScript includes TypeScript.
var JavaScript = &Language{
	Extensions:       scriptExtensions,
	TestFiles:        []string{"*.spec.*", "*.test.*", "*.cy.*"},
	CommentOpeners:   []string{"//", "/**", "/*"},
	Parse:            script.Parse,
	Imports:          scriptImports,
	Resolve:          scriptModule,
	HasDefaultExport: true,
	MethodName:       unchanged,
	Selenium:         selenium.JavaScript,
	True:             "true",
	False:            "false",
	HasSingleQuotes:  true,
	Call:             scriptCall,
	By:               func(method, quoted string) string { return method + "(" + quoted + ")" },
}

// scriptImports takes each string that follows one of the words of an import. Parsing would be far slower.
func scriptImports(file *source.File) (names []string) {
	for _, word := range []string{"from", "import", "require"} {
		_, rest, found := strings.Cut(file.Text, word)
		for ; found; _, rest, found = strings.Cut(rest, word) {
			rest = strings.TrimLeft(rest, "( \t\r\n")
			if rest == "" || !strings.ContainsAny(rest[:1], "'\"`") {
				continue
			}
			if name, _, _ := strings.Cut(rest[1:], rest[:1]); !strings.Contains(name, "\n") {
				names = append(names, name)
			}
		}
	}
	return names
}

func scriptModule(files Files, folder, name string) string {
	if strings.HasPrefix(name, ".") {
		return scriptFile(files, filepath.Join(folder, name))
	}
	for _, above := range files.Folders(folder) {
		for _, candidate := range aliasesOf(files, above).candidates(name) {
			if found := scriptFile(files, candidate); found != "" {
				return found
			}
		}
	}
	return ""
}

// scriptFile completes a path as TypeScript does, for which "./a.js" may mean a.ts.
func scriptFile(files Files, path string) string {
	extension := filepath.Ext(path)
	isScript := slices.Contains(scriptExtensions, strings.ToLower(extension))
	if isScript || extension == ".json" {
		if files.IsFile(path) {
			return path
		}
	}
	if isScript {
		path = strings.TrimSuffix(path, extension)
	}
	for _, stem := range []string{path, filepath.Join(path, "index")} {
		for _, extension := range scriptExtensions {
			if files.IsFile(stem + extension) {
				return stem + extension
			}
		}
	}
	return firstFile(files, path+".json")
}

func scriptCall(w *Writer, made call.Call) string {
	var arguments []string
	for _, argument := range made.Args {
		arguments = append(arguments, scriptValue(w, argument))
	}
	return made.Name + "(" + strings.Join(arguments, ", ") + ")"
}

func scriptValue(w *Writer, v call.Value) string {
	switch v.Kind {
	case call.Regexp:
		return v.String()
	case call.Object:
		var members []string
		for _, member := range v.Items {
			members = append(members, member.Name+": "+scriptValue(w, member))
		}
		return "{ " + strings.Join(members, ", ") + " }"
	}
	return w.Value(v)
}
