package language

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Go is read by its own parser, one file at a time.
var Go = &Language{
	Name:           "Go",
	Extensions:     []string{".go"},
	TestFiles:      []string{"*_test.go"},
	CommentOpeners: []string{"//", "/*"},
	Parse:          reader.Go,
	Imports:        func(*Language, *source.File) []string { return nil },
	Manifest:       "go.mod",
	Library: Library{
		Regexp: "regexp.MustCompile", Printf: "fmt.Sprintf", String: "strconv.Itoa",
		Identity: []string{"playwright.Bool", "playwright.String", "playwright.Int", "playwright.AriaRole"},
	},
	MethodName: func(name string) string { return uncapitalized(strings.TrimPrefix(name, "Must")) },
	True:       "playwright.Bool(true)",
	False:      "playwright.Bool(false)",
	Call:       goCall,
}

func goCall(w *Writer, made call.Call) string {
	name := words.Capitalized(made.Name)
	var arguments []string
	for _, argument := range made.Args {
		if argument.Kind == call.Object {
			arguments = append(arguments, "playwright."+w.receiver()+name+"Options{"+w.fields(argument, ": ")+"}")
		} else {
			arguments = append(arguments, w.Value(argument))
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}
