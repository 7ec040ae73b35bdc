// Package language is the table of programming languages: how each is read, finds its imports, and is written.
package language

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

// all has a row for each language.
var all = []*Language{JavaScript, Python, Java, CSharp, Go, Robot}

// Language is all that differs from one language to another, once its files are read into the common tree.
type Language struct {
	Name       string
	Extensions []string
	// TestFiles are patterns, in lower case, for the names of the files that a test runner takes.
	TestFiles []string
	// CommentOpeners start with the one for a comment of one line. A longer one goes before its prefix.
	CommentOpeners []string
	Parse          func(*source.File) (*syntax.Node, *source.SyntaxError)

	// Imports returns every name that evaluating a file may pass to Resolve. A name too many does no harm.
	Imports func(*Language, *source.File) []string
	// Resolve returns the path of the module that a file in a folder imports by a name, or "".
	Resolve func(files Files, folder, name string) string
	// Manifest is the name of the file that lists what a project depends on, if that is read.
	Manifest string
	// ImportsTests is set if one test file may import another.
	ImportsTests bool
	// IsOnlyForTests is set if every file is test code.
	IsOnlyForTests bool
	// HasOneNamespace is set if a file has the names of all that it imports, also through others.
	HasOneNamespace bool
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
	// Library names the functions of the standard library that are followed.
	Library Library
	// Selenium says which of Selenium's clients the language has.
	Selenium selenium.Binding

	// True and False are how the booleans are written.
	True, False string
	// HasSingleQuotes is set if a string may stand in them.
	HasSingleQuotes bool
	// Quote spells a string, where that has no quotes.
	Quote func(string) string
	// Call spells one call of a chain, and By what follows "By." in a locator of Selenium's, given Java's method.
	Call func(w *Writer, made call.Call) string
	By   func(method, quoted string) string
}

// Library has the functions that make a regular expression, fill in %s or {0}, make a string, and return their argument.
type Library struct {
	Regexp, Printf, Format, String string
	Identity                       []string
}

// Files is what Resolve may ask about the disk. Whatever it asks for is a dependency of the importing file.
type Files interface {
	// Folders returns a folder and those above it, up to the root of its repository.
	Folders(folder string) []string
	IsFile(path string) bool
	// JSON returns the value in a file, or nil.
	JSON(path string) *syntax.Node
	Text(path string) string
	// Workspaces is the function of that name, run once for each root.
	Workspaces(root string) []Workspace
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

// Names lists the languages, for a message.
func Names() string {
	var names []string
	for _, l := range all {
		names = append(names, l.Name)
	}
	return words.List(names, "or")
}

// IsSource reports whether a file's name is that of a language that can be read.
func IsSource(path string) bool { return Of(path) != nil }

// IsManifest reports whether a file's name is that of some language's Manifest.
func IsManifest(name string) bool {
	return slices.ContainsFunc(all, func(l *Language) bool { return l.Manifest == name })
}

// IsTest reports whether a file is named as a test is in some language.
func IsTest(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }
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

func uncapitalized(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToLower(name[:size]) + name[size:]
}
