// Package selectorfile reads the files in which other tools and teams keep selectors: JSON and YAML of strings, lists
// or {strategy, value} objects, .properties, Selenium IDE's .side and the JSON of Chrome's Recorder.
package selectorfile

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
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
	// Commented has each #id without quotes, which YAML drops as a comment.
	Commented []Unclear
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
	root, err := Parse(text)
	if err != nil {
		return nil, err
	}
	f := &File{Text: text}
	switch {
	case root.Get("tests").Step("0").Get("commands") != nil:
		f.readSeleniumIDE(root)
	case root.Get("title") != nil && root.Get("steps").Step("0").Get("type") != nil:
		f.readRecorder(root)
	default:
		f.hasSuffixes = hasSuffixes(root)
		f.readMembers(root, "")
	}
	return f, nil
}

func hasSuffixes(v *jsondoc.Value) bool {
	kind := kindBySuffix(v.Name)
	return kind == "xpath" || kind == "css" || slices.ContainsFunc(v.Items, hasSuffixes)
}

// readMembers joins the names on the way to each definition with dots.
func (f *File) readMembers(parent *jsondoc.Value, prefix string) {
	last := map[string]*jsondoc.Value{}
	for _, member := range parent.Items {
		last[member.Name] = member
	}
	for _, member := range parent.Items {
		name := member.Name
		if parent.Kind == jsondoc.Array {
			name = label(member)
		} else if later := last[name]; later != member {
			if later.Text != member.Text || member.Kind != jsondoc.String {
				f.Repeats = append(f.Repeats, Repeat{prefix + name, member.NameSpan(), later.NameSpan()})
			}
			continue
		}
		if !isAside(name) {
			f.noteComment(member, prefix+name)
			f.readDefinition(member, prefix+name)
		}
	}
}

// isAside knows the members that speak about the selectors.
func isAside(name string) bool {
	return strings.HasPrefix(name, "$") || strings.HasPrefix(name, "//") ||
		slices.Contains([]string{"comment", "_comment", "version", "_version"}, strings.ToLower(name))
}

func (f *File) readDefinition(v *jsondoc.Value, name string) {
	choices := []*jsondoc.Value{v}
	if kind, _ := typed(v); kind == "" && v.Kind != jsondoc.String {
		// A list of locators is one key with fallbacks. Anything else has keys inside it, or none.
		if choices = v.Elements(); choices == nil || slices.ContainsFunc(choices, isNoFallback) {
			f.readMembers(v, name+".")
			return
		}
	}
	key := &Key{Name: name, At: v.NameSpan()}
	if isPlural(name) {
		key.Expect.Count = keyset.Many
	}
	for _, choice := range choices {
		if l := f.locatorOf(choice, name); l != nil {
			key.Tries = append(key.Tries, Try{Locator: l, At: choice.Span()})
		}
	}
	if len(key.Tries) > 0 {
		f.Keys = append(f.Keys, key)
	}
}

// isNoFallback reports whether an element of a list is no locator, or has a name of its own.
func isNoFallback(element *jsondoc.Value) bool {
	kind, _ := typed(element)
	isLocator := kind != "" || element.Kind == jsondoc.String
	return !isLocator || element.Get("name") != nil
}

// locatorOf returns nil for what is no locator, or not clearly one.
func (f *File) locatorOf(v *jsondoc.Value, key string) *locator.Locator {
	if kind, selector := typed(v); selector != nil {
		return compileAs(kind, f.textOf(selector))
	}
	l, isUnclear := f.guess(f.textOf(v), key)
	switch {
	case isUnclear:
		f.Unclear = append(f.Unclear, Unclear{Key: key, Text: f.textOf(v)})
	case l == nil:
		f.Others++
	}
	return l
}

// isPlural goes by a key's name, since these files cannot say that several matches are meant.
func isPlural(key string) bool {
	return slices.ContainsFunc(wordsOf(key[strings.LastIndexByte(key, '.')+1:]), func(word string) bool {
		endsInS := strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us")
		isRegular := endsInS && len(word) > len("has") && word != "selectors"
		return isRegular || slices.Contains([]string{"all", "list", "each", "item", "row", "card"}, word)
	})
}
