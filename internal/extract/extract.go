// Package extract finds the locators that test code and other files hold, and where each is written.
// Nothing that it reads is ever run.
package extract

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/eval"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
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
	return eval.HasHint(text.Text) || strings.Contains(text.Text, "dgx-lint")
}

// IsGenerated reports whether a source file is minified, or says that a program wrote it.
func IsGenerated(text *source.File) bool { return module.IsGenerated(text.Name, text.Text) }

// Limit is the greatest size of a source file.
var Limit = module.Limit

// Read returns a File for each input. What one file does with the locators of another counts for their use.
func Read(inputs []Input) []*File {
	// A batch is parsed while the last one is evaluated, and is then let go, so that memory does not grow with the project.
	const batchSize = 32
	open := map[string]*source.File{}
	paths := make([]string, len(inputs))
	for i, input := range inputs {
		paths[i], _ = filepath.Abs(input.Text.Name)
		open[paths[i]] = input.Text
	}
	loader := module.NewLoader(open)
	evaluator := eval.New(loader)
	files := make([]*File, len(inputs))
	batches := make(chan []*module.File)
	go func() {
		defer close(batches)
		for start := 0; start < len(inputs); start += batchSize {
			batch := make([]*module.File, min(batchSize, len(inputs)-start))
			parallel.Each(parallel.Cores(), len(batch), func(_, i int) {
				files[start+i], batch[i] = parse(paths[start+i], inputs[start+i].Text)
			})
			batches <- batch
		}
	}()
	next := 0
	for batch := range batches {
		loader.Lend(batch)
		for _, parsed := range batch {
			if parsed != nil {
				files[next].fill(evaluator, parsed, inputs[next])
				files[next].readImportedComments(loader)
			}
			next++
		}
	}
	return files
}

func parse(path string, text *source.File) (*File, *module.File) {
	parsed, err := module.Parse(path, text)
	return &File{Text: text, Language: language.Of(path), Err: err}, parsed
}

func (f *File) fill(evaluator *eval.Evaluator, parsed *module.File, input Input) {
	f.Comments = commentsOf(parsed)
	found := evaluator.Locators(parsed)
	if len(found) == 0 {
		return
	}
	settings := evaluator.SettingsOf(parsed)
	for _, made := range found {
		l := &Locator{Found: made, entry: eval.FrameworkOf(made.Framework), language: f.Language, settings: settings}
		l.TestIDAttribute = cmp.Or(input.TestIDAttribute, l.entry.TestID(settings))
		l.Compiled = l.Compile(l.Calls)
		f.Locators = append(f.Locators, l)
	}
}

func (f *File) readImportedComments(loader *module.Loader) {
	f.ImportedComments = map[*source.File][]Comment{}
	for _, l := range f.Locators {
		for _, made := range l.Calls {
			for _, place := range append(placesOf(made.Args), made.At) {
				if _, read := f.ImportedComments[place.File]; read || place.File == nil || place.File == f.Text {
					continue
				}
				f.ImportedComments[place.File] = nil
				if path, err := filepath.Abs(place.File.Name); err == nil && loader.File(path) != nil {
					f.ImportedComments[place.File] = commentsOf(loader.File(path))
				}
			}
		}
	}
}
