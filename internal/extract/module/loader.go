package module

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Loader reads and parses each imported file once. It is for one goroutine.
type Loader struct {
	// open has the texts that stand in for files on disk, by absolute path.
	open map[string]*source.File

	texts    map[string]*source.File
	parsed   map[string]*File
	lent     map[string]*File
	resolved map[request]string
	aliases  map[string]*aliases
	folders  map[string][]string
}

// request is an import as the files of a folder write it.
type request struct{ folder, name string }

// NewLoader returns a Loader that has read nothing.
func NewLoader(open map[string]*source.File) *Loader {
	return &Loader{
		open:     open,
		texts:    map[string]*source.File{},
		parsed:   map[string]*File{},
		resolved: map[request]string{},
		aliases:  map[string]*aliases{},
		folders:  map[string][]string{},
	}
}

// Text returns a file's text, or nil if it cannot be read.
func (l *Loader) Text(path string) *source.File {
	if text := l.open[path]; text != nil {
		return text
	}
	text, read := l.texts[path]
	if !read && isFile(path) {
		if data, err := Limit.ReadFile(path); err == nil {
			text = source.Decode(displayName(path), data)
		}
	}
	l.texts[path] = text
	return text
}

func displayName(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil {
			return filepath.ToSlash(relative)
		}
	}
	return path
}

// File returns a parsed file, or nil if it cannot be read or does not parse.
func (l *Loader) File(path string) *File {
	file, tried := l.parsed[path]
	if tried {
		return file
	}
	file = l.lent[path]
	if text := l.Text(path); file == nil && text != nil && !IsGenerated(path, text.Text) {
		file, _ = Parse(path, text)
	}
	l.parsed[path] = file
	return file
}

// Lend spares the parsing of some files, until others are lent. Any may be nil.
func (l *Loader) Lend(files []*File) {
	l.lent = map[string]*File{}
	for _, file := range files {
		if file != nil {
			l.lent[file.Path] = file
		}
	}
}

// Resolve returns the path of the file that an import names, or "".
// It leads neither into installed packages nor out of the repository.
func (l *Loader) Resolve(from *File, name string) string {
	key := request{folder: filepath.Dir(from.Path), name: filepath.Ext(from.Path) + name}
	path, tried := l.resolved[key]
	if tried {
		return path
	}
	switch from.Language {
	case syntax.Python:
		path = l.pythonModule(key.folder, name)
	case syntax.Java:
		path = l.javaModule(from, name)
	default:
		path = l.scriptModule(key.folder, name)
	}
	if path != "" && !l.sameRepository(key.folder, path) {
		path = ""
	}
	l.resolved[key] = path
	return path
}

func (l *Loader) sameRepository(folder, path string) bool {
	folders := l.Folders(folder)
	inside, err := disk.Holds(folders[len(folders)-1], path)
	return err == nil && inside && !strings.Contains(filepath.ToSlash(path), "/node_modules/")
}

// Folders returns a folder and those above it, up to the root of its Git repository if it is in one.
func (l *Loader) Folders(folder string) []string {
	if folders, known := l.folders[folder]; known {
		return folders
	}
	folders := []string{folder}
	if _, err := os.Lstat(filepath.Join(folder, ".git")); err != nil && filepath.Dir(folder) != folder {
		folders = append(folders, l.Folders(filepath.Dir(folder))...)
	}
	l.folders[folder] = folders
	return folders
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func firstFile(paths ...string) string {
	if i := slices.IndexFunc(paths, isFile); i >= 0 {
		return paths[i]
	}
	return ""
}

func (l *Loader) pythonModule(folder, name string) string {
	dotted := strings.TrimLeft(name, ".")
	folders := l.Folders(folder)
	if dots := len(name) - len(dotted); dots > len(folders) {
		return ""
	} else if dots > 0 {
		folders = folders[dots-1 : dots]
	}
	for _, root := range folders {
		for _, base := range []string{root, filepath.Join(root, "src")} {
			path := filepath.Join(base, strings.ReplaceAll(dotted, ".", "/"))
			if found := firstFile(path+".py", filepath.Join(path, "__init__.py")); found != "" {
				return found
			}
		}
	}
	return ""
}

// javaModule looks under each folder above the file, and under Maven's main sources for a file among its tests.
func (l *Loader) javaModule(from *File, name string) string {
	relative := strings.ReplaceAll(name, ".", "/") + ".java"
	for _, root := range l.Folders(filepath.Dir(from.Path)) {
		if found := firstFile(filepath.Join(root, relative), filepath.Join(root, "main", "java", relative)); found != "" {
			return found
		}
	}
	return ""
}

// IsGenerated reports whether a file is minified, or says at its top that a program wrote it.
func IsGenerated(path, text string) bool {
	const top, longestAverageLine, smallestMinified = 1024, 300, 4096
	name := filepath.Base(path)
	if strings.HasSuffix(name, ".json") {
		return false
	}
	if strings.Contains(name, ".min.") || strings.HasSuffix(name, ".d.ts") {
		return true
	}
	lines := max(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1
	if len(text) > smallestMinified && len(text)/lines > longestAverageLine {
		return true
	}
	head := text[:min(len(text), top)]
	return strings.Contains(head, "@generated") || strings.Contains(head, "DO NOT EDIT") || strings.Contains(head, "DO NOT MODIFY")
}
