package module

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Loader reads and parses each imported file once. It is for one goroutine, and its zero value is ready.
type Loader struct {
	// Watched are the paths that Imports reports. Set them before any import is resolved.
	Watched map[string]bool

	// lent parses the files that Each yields. They are kept only if they are asked for.
	lent      map[string]func() *File
	texts     map[string]*source.File
	parsed    map[string]*File
	resolved  map[request]*resolution
	reals     map[string]string
	mayExport map[[2]string]bool
	isFile    map[string]bool
	folders   map[string][]string
	imports   map[string][]string
	// workspaces has the packages of each root.
	workspaces map[string][]language.Workspace
}

// Open makes a text stand in for the file of its name, unless that has been read. It returns the file's path.
func (l *Loader) Open(text *source.File) string {
	path, _ := filepath.Abs(text.Name)
	memo.Get(&l.texts, path, func() *source.File { return text })
	return path
}

// text is empty for a file that cannot be read, or is generated.
func (l *Loader) text(path string) *source.File {
	return memo.Get(&l.texts, path, func() *source.File {
		if !l.exists(path) {
			return &source.File{}
		}
		data, err := Limit.ReadFile(path)
		text := source.Decode(displayName(path), data)
		if err != nil || IsGenerated(text) {
			return &source.File{}
		}
		return text
	})
}

// Mentions reports whether a file has one of some parts.
func (l *Loader) Mentions(path string, parts ...string) bool {
	return words.ContainsAny(l.text(path).Text, parts...)
}

// MayExport spares the parsing of a module that cannot have a name. An index file may lead to hundreds.
func (l *Loader) MayExport(path, name string) bool {
	// Searching a long text for each of its names would take quadratic time.
	if file := l.parsed[path]; file != nil {
		isIt := func(export *syntax.Node) bool { return export.Text == name }
		if file.Lookup(file.Root, name) != nil || slices.ContainsFunc(file.Narrow(file.Exports, name), isIt) {
			return true
		}
	}
	mentions := func() bool { return l.Mentions(path, name, "export *", "import *", "...") }
	return name == "default" || memo.Get(&l.mayExport, [2]string{path, name}, mentions)
}

// Words yields all that may be a name in a file, and reports whether the file may export others besides.
func (l *Loader) Words(path string) (all iter.Seq[string], hasOthers bool) {
	isBetween := func(r rune) bool { return r < utf8.RuneSelf && !jstext.IsNameByte(byte(r)) }
	return strings.FieldsFuncSeq(l.text(path).Text, isBetween), l.Mentions(path, "export *", " import *", "module.exports", "export =")
}

func displayName(path string) string {
	dir, _ := os.Getwd() // Without one there is no relative path.
	relative, _ := filepath.Rel(dir, path)
	return filepath.ToSlash(cmp.Or(relative, path))
}

// File returns a parsed file. One that cannot be read is empty.
func (l *Loader) File(path string) *File {
	return memo.Get(&l.parsed, path, func() *File {
		if parse := l.lent[path]; parse != nil {
			return parse()
		}
		return Parse(path, l.text(path))
	})
}

// Folders returns a folder and those above it, up to the root of its Git repository if it is in one.
func (l *Loader) Folders(folder string) []string {
	return memo.Get(&l.folders, folder, func() []string {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil || filepath.Dir(folder) == folder {
			return []string{folder}
		}
		return append([]string{folder}, l.Folders(filepath.Dir(folder))...)
	})
}

func (l *Loader) exists(path string) bool {
	return memo.Get(&l.isFile, path, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	})
}

// IsGenerated reports whether a file is minified, or says at its top that a program wrote it.
func IsGenerated(file *source.File) bool {
	const top, longestAverageLine, smallestMinified = 1024, 300, 4096
	name, text := filepath.Base(file.Name), file.Text
	if strings.HasSuffix(name, ".json") {
		return false
	}
	if strings.Contains(name, ".min.") || strings.HasSuffix(name, ".d.ts") {
		return true
	}
	// People write "DO NOT EDIT" too, and long strings. A minified line is long with statements.
	head := text[:min(len(text), top)]
	if strings.Contains(head, "@generated") || words.ContainsAny(head, "DO NOT EDIT", "DO NOT MODIFY") && strings.Contains(strings.ToLower(head), "generated") {
		return true
	}
	const mostStatementsInLine = 4
	lines := max(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1
	isDense := (strings.Count(text, ";")+strings.Count(text, "{"))/lines > mostStatementsInLine
	return !language.IsTest(name) && len(text) > smallestMinified && len(text)/lines > longestAverageLine && isDense
}
