// Package extract finds the locators that test code and other files hold, and where each is written.
// Nothing that it reads is ever run.
package extract

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// Input is a source file to read.
type Input struct {
	Text *source.File
	// TestIDAttribute replaces the one that the project's own configuration sets, unless it is "".
	TestIDAttribute string
}

// File is what a source file holds.
type File struct {
	Text     *source.File
	Language *language.Language
	// Err is set if the file does not parse.
	Err      *source.SyntaxError
	Locators []*Locator
	Comments []Comment
	// ImportedComments has the comments of the other files in which a part of a locator is written. Each is a key.
	ImportedComments map[*source.File][]Comment
}

// CommentOpener returns what starts a comment in the file's language.
func (f *File) CommentOpener() string { return f.Language.CommentOpeners[0] }

// IsSource reports whether a file's name is that of a language that can be read.
func IsSource(path string) bool { return language.IsSource(path) }

// MayHaveLocators reports whether a source file is worth parsing.
func MayHaveLocators(text *source.File) bool {
	return eval.HasHint(text.Text) || eval.MayHoldSelectors(text) || strings.Contains(text.Text, "dgx-lint")
}

// IsGenerated reports whether a source file is minified, or says that a program wrote it.
func IsGenerated(text *source.File) bool { return module.IsGenerated(text) }

// Limit is the greatest size of a source file.
var Limit = module.Limit

// Read returns a File for each input. What one file does with the locators of another counts for their use.
// An import is taken from edited before the disk is tried.
func Read(inputs []Input, edited map[string]*source.File) (files []*File) {
	loader := &module.Loader{}
	for _, text := range edited {
		loader.Open(text)
	}
	texts := make([]*source.File, len(inputs))
	for i, input := range inputs {
		texts[i] = input.Text
	}
	evaluator, imported := eval.New(loader), &importedComments{loader: loader}
	for _, parsed := range loader.Each(texts) {
		f := &File{Text: parsed.Source, Language: parsed.Language, Err: parsed.Err, Comments: commentsOf(parsed)}
		for _, found := range evaluator.Locators(parsed) {
			f.Locators = append(f.Locators, &Locator{Found: found})
		}
		imported.addTo(f)
		files = append(files, f)
	}
	dropClaimed(files)
	parallel.Each(parallel.Cores(), len(files), func(_, i int) {
		for _, l := range files[i].Locators {
			l.finish(inputs[i].TestIDAttribute)
		}
	})
	return files
}

// dropClaimed leaves a string that looks like a selector to the locators that are known to use it.
func dropClaimed(files []*File) {
	claimed := map[call.Place]bool{}
	startOf := func(place call.Place) call.Place {
		place.Span.End = 0
		return place
	}
	for _, f := range files {
		for _, l := range f.Locators {
			for _, made := range l.Calls.All() {
				for _, place := range placesOf(made) {
					claimed[startOf(place)] = claimed[startOf(place)] || l.Framework != eval.Wrapper
				}
			}
		}
	}
	for _, f := range files {
		f.Locators = slices.DeleteFunc(f.Locators, func(l *Locator) bool {
			isClaimed := func(place call.Place) bool { return l.At.Holds(place) && claimed[startOf(place)] }
			return l.Framework == eval.Wrapper && slices.ContainsFunc(placesOf(l.Calls[0]), isClaimed)
		})
	}
}

// importedComments reads those of each file once.
type importedComments struct {
	loader *module.Loader
	read   map[*source.File][]Comment
}

func (c *importedComments) of(text *source.File) []Comment {
	return memo.Get(&c.read, text, func() []Comment { return commentsOf(c.loader.File(c.loader.Open(text))) })
}

func (c *importedComments) addTo(f *File) {
	for _, l := range f.Locators {
		for _, made := range l.Calls {
			for _, place := range append(placesOf(made), made.At) {
				if other := place.File; other != nil && other != f.Text {
					memo.Get(&f.ImportedComments, other, func() []Comment { return c.of(other) })
				}
			}
		}
	}
}
