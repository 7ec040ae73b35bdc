package language

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/extract/script"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var scriptExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"}

// JavaScript includes TypeScript.
var JavaScript = &Language{
	Name:            "JavaScript, TypeScript",
	Extensions:      scriptExtensions,
	TestFiles:       []string{"*.spec.*", "*.test.*", "*.cy.*"},
	CommentOpeners:  []string{"//", "/**", "/*"},
	Parse:           script.Parse,
	Imports:         scriptImports,
	Resolve:         scriptModule,
	Manifest:        npmManifest,
	Library:         Library{Regexp: "RegExp", String: "String", Identity: []string{"Object.freeze"}},
	MethodName:      unchanged,
	Selenium:        selenium.JavaScript,
	True:            "true",
	False:           "false",
	HasSingleQuotes: true,
	Call:            scriptCall,
	By:              scriptBy,
}

// JSON is what JavaScript may import besides itself. It is no row of the table, since it has no locators.
var JSON = &Language{Parse: reader.JSON, MethodName: unchanged}

// scriptImports takes each string that follows one of the words of an import. Parsing would be far slower.
func scriptImports(_ *Language, file *source.File) (names []string) {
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
	return append(names, setUpImports(file.Text)...)
}

// SetUpOptions are those by which Vitest, Jest and Cypress name the files that run before each test file.
var SetUpOptions = []string{"setupFiles", "supportFile"}

var (
	setUpOption = memo.Regexp(`(?:` + strings.Join(SetUpOptions, "|") + `)\w*["']?\s*[:=]\s*(\[[^\]]*|.*)`)
	quotedPath  = memo.Regexp("[\"'`](?:<rootDir>)?([^\"'`]*)[\"'`]")
)

// setUpImports takes the set-up files that a configuration names for its imports.
func setUpImports(text string) (names []string) {
	if !words.ContainsAny(text, SetUpOptions...) {
		return nil
	}
	for _, option := range setUpOption().FindAllStringSubmatch(text, -1) {
		for _, path := range quotedPath().FindAllStringSubmatch(option[1], -1) {
			names = append(names, "./"+path[1])
		}
	}
	return names
}

// IsRunnerJSON reports whether a file is JSON that may configure a test runner.
func IsRunnerJSON(path string) bool {
	name := filepath.Base(path)
	return name == npmManifest || name == "jest.config.json"
}

func scriptModule(files Files, folder, name string) (found string) {
	if strings.HasPrefix(name, ".") {
		return scriptFile(files, filepath.Join(folder, name))
	}
	for _, config := range aliasesFor(files, folder) {
		path := firstScript(files, config.candidates(name))
		if path != "" && found != "" && path != found {
			return "" // Nothing here tells which configuration is the file's.
		}
		found = cmp.Or(found, path)
	}
	if found != "" {
		return found
	}
	return firstScript(files, packageCandidates(files, folder, name))
}

func firstScript(files Files, paths []string) string {
	for _, path := range paths {
		if found := scriptFile(files, path); found != "" {
			return found
		}
	}
	return ""
}

// scriptFile completes a path as TypeScript does, for which "./a.js" may mean a.ts.
func scriptFile(files Files, path string) string {
	if slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(path))) {
		if files.IsFile(path) {
			return path
		}
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	for _, stem := range []string{path, filepath.Join(path, "index")} {
		for _, extension := range scriptExtensions {
			if files.IsFile(stem + extension) {
				return stem + extension
			}
		}
	}
	return firstFile(files, strings.TrimSuffix(path, ".json")+".json")
}

func scriptBy(method, quoted string) string {
	return strings.TrimSuffix(method, "Selector") + "(" + quoted + ")"
}

func scriptCall(w *Writer, made call.Call) string {
	return made.Name + "(" + scriptValues(w, made.Args) + ")"
}

func scriptValues(w *Writer, values []call.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		switch v.Kind {
		case call.Regexp:
			texts[i] = v.String()
		case call.Object:
			texts[i] = "{ " + scriptValues(w, v.Items) + " }"
		default:
			texts[i] = w.Value(v)
		}
		if v.Name != "" {
			texts[i] = v.Name + ": " + texts[i]
		}
	}
	return strings.Join(texts, ", ")
}
