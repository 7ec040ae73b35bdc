// Package selectorfile reads the files in which other tools and teams keep selectors: JSON and YAML of strings, lists or
// {strategy, value} objects, .properties, Selenium IDE's .side and the JSON of Chrome's Recorder.
package selectorfile

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// File is what a selector file holds.
type File struct {
	Text *source.File
	Keys []*Key
	// Unclear has the strings that may be selectors of more than one kind, and Others counts those that are none.
	Unclear []Unclear
	Others  int
	// Repeats has each name that a later one with another value replaces.
	Repeats []Repeat
	// HasSteps is set if the keys are the steps of a test, and IsRecorded if a recorder chose their locators.
	HasSteps, IsRecorded bool

	// hasSuffixes is set if some key ends in xpath or css, so that one which ends in id or name means that too.
	hasSuffixes bool
}

// Key is a name with its locators, of which the later ones are fallbacks.
type Key struct {
	Name   string
	At     source.Span
	Expect keyset.Expect
	Tries  []Try
}

// Try is one locator of a key.
type Try struct {
	*locator.Locator
	At source.Span
}

// Unclear is a string whose kind nothing tells.
type Unclear struct {
	Key  string
	Text call.Text
}

// Repeat is two members of one name.
type Repeat struct {
	Key            string
	Earlier, Later source.Span
}

// Is reports whether a file's name is that of a selector file that is not JSON by its name.
func Is(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".properties", ".side"}, strings.ToLower(filepath.Ext(path)))
}

// Read reads a file by the format of its name. It fails with a *source.SyntaxError or a *source.LimitError.
func Read(text *source.File) (*File, error) {
	read := readJSON
	switch strings.ToLower(filepath.Ext(text.Name)) {
	case ".yaml", ".yml":
		read = readYAML
	case ".properties":
		read = readProperties
	}
	root, err := read(text)
	if err != nil {
		return nil, err
	}
	f := &File{Text: text}
	switch {
	case root.get("tests").item(0).get("commands") != nil:
		f.readSeleniumIDE(root)
	case root.get("title") != nil && root.get("steps").item(0).get("type") != nil:
		f.readRecorder(root)
	default:
		f.hasSuffixes = hasSuffixes(root)
		f.readMembers(root, "")
	}
	return f, nil
}

func hasSuffixes(n *node) bool {
	kind := kindBySuffix(n.name)
	return kind == "xpath" || kind == "css" || slices.ContainsFunc(n.items, hasSuffixes)
}

// readMembers joins the names on the way to each definition with dots.
func (f *File) readMembers(parent *node, prefix string) {
	last := map[string]*node{}
	for _, member := range parent.items {
		last[member.name] = member
	}
	for i, member := range parent.items {
		name := member.name
		if parent.kind == list {
			name = member.label(i)
		} else if later := last[name]; later != member {
			if later.text.Value != member.text.Value || member.kind != text {
				f.Repeats = append(f.Repeats, Repeat{Key: prefix + name, Earlier: member.nameAt, Later: later.nameAt})
			}
			continue
		}
		if !isAside(name) {
			f.readDefinition(member, prefix+name)
		}
	}
}

// isAside knows the members that speak about the selectors.
func isAside(name string) bool {
	return strings.HasPrefix(name, "$") || strings.HasPrefix(name, "//") ||
		slices.Contains([]string{"comment", "_comment", "version", "_version"}, strings.ToLower(name))
}

func (f *File) readDefinition(n *node, name string) {
	key := &Key{Name: name, At: n.nameAt}
	if isPlural(name) {
		key.Expect.Count = keyset.Many
	}
	choices := []*node{n}
	if _, _, isTyped := n.typed(); n.kind == list && !isTyped {
		choices = n.items
	}
	isLocator := func(choice *node) bool {
		_, _, isTyped := choice.typed()
		return isTyped && (choice == n || choice.get("name") == nil) || choice.kind == text
	}
	if n.kind != other && !all(choices, isLocator) {
		f.readMembers(n, name+".")
		return
	}
	for _, choice := range choices {
		if l := f.locatorOf(choice, name); l != nil {
			key.Tries = append(key.Tries, Try{Locator: l, At: choice.at})
		}
	}
	if len(key.Tries) > 0 {
		f.Keys = append(f.Keys, key)
	}
}

func all(nodes []*node, holds func(*node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !holds(n) })
}

// locatorOf returns nil for what is no locator, or not clearly one.
func (f *File) locatorOf(n *node, key string) *locator.Locator {
	if kind, value, isTyped := n.typed(); isTyped {
		return compileAs(kind, value.text)
	}
	if n.kind != text {
		return nil
	}
	l, isUnclear := f.guess(n.text, key)
	switch {
	case isUnclear:
		f.Unclear = append(f.Unclear, Unclear{Key: key, Text: n.text})
	case l == nil:
		f.Others++
	}
	return l
}

// isPlural goes by a key's name, since these files cannot say that several matches are meant.
func isPlural(key string) bool {
	return slices.ContainsFunc(wordsOf(key[strings.LastIndexByte(key, '.')+1:]), func(word string) bool {
		isRegular := strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") && len(word) > len("has")
		return isRegular && word != "selectors" || slices.Contains([]string{"all", "list", "each", "item", "row", "card"}, word)
	})
}
