// Package language is the table of programming languages: how each is read, finds its imports, and is written.
package language

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

// all has a row for each language.
var all = []*Language{JavaScript, Python, Java}

// Language is all that differs from one language to another, once its files are read into the common tree.
type Language struct {
	Extensions []string
	// TestFiles are patterns, in lower case, for the names of the files that a test runner takes.
	TestFiles []string
	// CommentOpeners start with the one for a comment of one line. A longer one goes before its prefix.
	CommentOpeners []string
	Parse          func(*source.File) (*syntax.Node, *source.SyntaxError)

	// Imports returns every name that evaluating a file may pass to Resolve. A name too many does no harm.
	Imports func(*source.File) []string
	// Resolve returns the path of the module that a file in a folder imports by a name, or "".
	Resolve func(files Files, folder, name string) string
	// ImportsTests is set if one test file may import another.
	ImportsTests bool
	// ImportsAllNames is set if an import of * brings a module's names into scope.
	ImportsAllNames bool
	// HasDefaultExport is set if a module can be used as a value.
	HasDefaultExport bool
	// HasSubmodules is set if a member of a module may be another module.
	HasSubmodules bool
	// ModuleIsClass is set if a module is the class that its file is named after.
	ModuleIsClass bool

	// HasBareFields is set if a method can name a field without "this".
	HasBareFields bool
	// HasOptionBuilders is set if options are built as in new GetByRoleOptions().setName("Save").
	HasOptionBuilders bool
	// MethodName turns a method's name into JavaScript's spelling, which is the one that the frameworks' entries use.
	MethodName func(string) string
	// Properties are those methods of a locator that take no parentheses, in the language's own spelling.
	Properties []string
	// Selenium says which of Selenium's clients the language has.
	Selenium selenium.Binding

	// True and False are how the booleans are written.
	True, False string
	// HasSingleQuotes is set if a string may stand in them.
	HasSingleQuotes bool
	// Call spells one call of a chain, and By spells what follows "By." in one of Selenium's locators.
	Call func(w *Writer, made call.Call) string
	By   func(method, quoted string) string
}

// Files is what Resolve may ask about the disk. Whatever it asks for is a dependency of the importing file.
type Files interface {
	// Folders returns a folder and those above it, up to the root of its repository.
	Folders(folder string) []string
	IsFile(path string) bool
	// JSON returns the value in a file, or nil.
	JSON(path string) *syntax.Node
}

// Of returns the language that a file's name stands for, or nil.
func Of(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range all {
		if slices.Contains(l.Extensions, extension) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a file's name is that of a language that can be read.
func IsSource(path string) bool { return Of(path) != nil }

// IsTest reports whether a file is named as a test is in some language.
func IsTest(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	matches := func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched
	}
	return slices.ContainsFunc(all, func(l *Language) bool { return slices.ContainsFunc(l.TestFiles, matches) })
}

// Bool returns how a boolean is written.
func (l *Language) Bool(value bool) string {
	if value {
		return l.True
	}
	return l.False
}

func firstFile(files Files, paths ...string) string {
	if i := slices.IndexFunc(paths, files.IsFile); i >= 0 {
		return paths[i]
	}
	return ""
}

func unchanged(name string) string { return name }
