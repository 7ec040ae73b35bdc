package module

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

// Loader reads and parses each imported file once. It is for one goroutine.
type Loader struct {
	// open has the texts that stand in for files on disk, by absolute path.
	open map[string]*source.File

	texts    map[string]*source.File
	parsed   map[string]*File
	lent     map[string]*File
	resolved map[request]*resolution
	isFile   map[string]bool
	watched  map[string]bool
	folders  map[string][]string
}

// NewLoader returns a Loader that has read nothing.
func NewLoader(open map[string]*source.File) *Loader {
	return &Loader{
		open:     open,
		texts:    map[string]*source.File{},
		parsed:   map[string]*File{},
		resolved: map[request]*resolution{},
		isFile:   map[string]bool{},
		watched:  map[string]bool{},
		folders:  map[string][]string{},
	}
}

// Text returns a file's text, or nil if it cannot be read.
func (l *Loader) Text(path string) *source.File {
	if text := l.open[path]; text != nil {
		return text
	}
	text, read := l.texts[path]
	if !read && l.exists(path) {
		if data, err := Limit.ReadFile(path); err == nil {
			text = source.Decode(displayName(path), data)
		}
	}
	l.texts[path] = text
	return text
}

// Mentions reports whether a file can be read, and has one of some words.
func (l *Loader) Mentions(path string, words ...string) bool {
	text := l.Text(path)
	return text != nil && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text.Text, word) })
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

func (l *Loader) exists(path string) bool {
	isFile, known := l.isFile[path]
	if !known {
		info, err := os.Stat(path)
		isFile = err == nil && info.Mode().IsRegular()
		l.isFile[path] = isFile
	}
	return isFile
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
