// Package application tells what the source of an application can put on a page, and what a change has done to that.
package application

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// Options say where an application is.
type Options struct {
	// Root is the absolute path of the folder that holds it. Paths start there, and have slashes.
	Root string
	// List returns the files under Root.
	List func() ([]string, error)
	// Narrow, if it is set, returns the part of a path below the listed folder that holds it, or "" if none does.
	Narrow func(path string) string
	// Unsaved has the texts that stand for those on disk, by their absolute paths.
	Unsaved map[string]*source.File
	// Name returns what reports call the file at an absolute path.
	Name func(path string) string
}

// Application is the source as it is now. It reads files only as they are asked for, and is safe to use from many goroutines.
type Application struct {
	Options
	// paths has those of its files by their language, and under "" those of the language that its tests most likely use.
	paths   func() (map[string][]string, error)
	files   memo.Shared[*file]
	corpora memo.Shared[*corpus]
	testIDs func() testIDs
	// askedIDs counts the calls of Lacks.
	askedIDs atomic.Int64
	// fragments has the strings and attributes that hold each word.
	fragments memo.Shared[[]*Fact]
	tested    memo.Shared[[]bool]
	usages    memo.Shared[usage]
	messages  func() catalogue
}

// New reads nothing yet.
func New(o Options) *Application {
	o.List = sync.OnceValues(o.List)
	a := &Application{Options: o}
	a.paths = sync.OnceValues(func() (map[string][]string, error) {
		all, err := o.List()
		byLanguage := map[string][]string{}
		for _, path := range all {
			if a.Includes(path) {
				language, _ := languageOf(path)
				byLanguage[language] = append(byLanguage[language], path)
			}
		}
		first := "en"
		if languages := slices.Sorted(maps.Keys(byLanguage)); byLanguage[first] == nil && len(languages) > 1 {
			first = languages[1]
		}
		byLanguage[""] = append(byLanguage[""], byLanguage[first]...)
		delete(byLanguage, first)
		return byLanguage, err
	})
	a.messages = sync.OnceValue(func() catalogue { return newCatalogue(a.catalogues(nil)) })
	a.testIDs = sync.OnceValue(a.findTestIDs)
	return a
}

// Includes reports by its path whether a file may be a part of the application.
func (a *Application) Includes(path string) bool {
	below := path
	if a.Narrow != nil {
		below = a.Narrow(path)
	}
	return below != "" && facts.CanRead(path) && !isAside(below)
}

// file is one version of one of the application's files.
type file struct {
	path string
	text *source.File
	// language is "" but for a translation into another language than the application's first.
	language    string
	isCatalogue bool
	lower       func() string
	read        func() facts.File
	// resolved is set on first use, to the facts with each message in the place of its key.
	resolved     []*Fact
	resolvedOnce sync.Once
}

// sizeLimit is that of a file of the application. A larger one is data or a bundle.
var sizeLimit = source.Limit{Megabytes: 4, Of: "a file of the application"}

// newFile returns nil for a text that is no part of the application after all.
func (a *Application) newFile(path string, text *source.File) *file {
	if strings.IndexByte(text.Text, 0) >= 0 {
		return nil
	}
	f := &file{path: path, text: text, lower: sync.OnceValue(func() string { return strings.ToLower(text.Text) })}
	f.language, f.isCatalogue = languageOf(path)
	if byLanguage, _ := a.paths(); byLanguage[f.language] == nil {
		f.language = ""
	}
	f.read = sync.OnceValue(func() facts.File {
		if isTestOrGenerated(text) {
			return facts.File{}
		}
		return facts.Read(text, f.isCatalogue)
	})
	return f
}

func (a *Application) absolute(path string) string {
	return filepath.Join(a.Root, filepath.FromSlash(path))
}

// file returns nil for one that is gone, with an error for one that is there and cannot be read.
func (a *Application) file(path string) (*file, error) {
	return a.files.Get(path, func() (*file, error) {
		absolute := a.absolute(path)
		if text := a.Unsaved[absolute]; text != nil {
			return a.newFile(path, text), nil
		}
		// A link may lead out of the repository, and reports quote what is read.
		if info, err := os.Lstat(absolute); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil || !info.Mode().IsRegular() {
			return nil, cmp.Or(err, errUnreadable)
		}
		data, err := sizeLimit.ReadFile(absolute)
		if err != nil {
			return nil, err
		}
		if f := a.newFile(path, source.Decode(a.Name(absolute), data)); f != nil {
			return f, nil
		}
		return nil, errUnreadable
	})
}

var errUnreadable = errors.New("not a text file")

// corpusOf returns the files of a language that can be read.
func (a *Application) corpusOf(language string) *corpus {
	found, _ := a.corpora.Get(language, func() (*corpus, error) {
		byLanguage, _ := a.paths()
		files := make([]*file, len(byLanguage[language]))
		parallel.Each(parallel.Cores(), len(files), func(_, i int) {
			if files[i], _ = a.file(byLanguage[language][i]); files[i] != nil {
				files[i].lower()
			}
		})
		return newCorpus(slices.DeleteFunc(files, func(f *file) bool { return f == nil })), nil
	})
	return found
}

// catalogues returns those of the first language. Older versions, by their paths, stand for the present ones; nil is a file that was not there.
func (a *Application) catalogues(older map[string]*file) (files []*file) {
	byLanguage, _ := a.paths()
	for _, path := range byLanguage[""] {
		if _, isCatalogue := languageOf(path); isCatalogue {
			if _, isReplaced := older[path]; !isReplaced {
				f, _ := a.file(path)
				files = append(files, f)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(older)) {
		files = append(files, older[path])
	}
	return slices.DeleteFunc(files, func(f *file) bool { return f == nil || !f.isCatalogue || f.language != "" })
}

// factsNear returns the facts of the files that have any of some texts in lower case.
func (a *Application) factsNear(texts ...string) []*Fact {
	return a.factsOf(filesWhere(a.corpusOf("").files, func(lower string) bool { return words.ContainsAny(lower, texts...) }))
}

// matchesOf returns the facts of a language that a term fits.
func (a *Application) matchesOf(s *sought, language string) []match {
	return s.among(a.factsOf(a.corpusOf(language).mayHave(s)))
}

func (a *Application) factsOf(files []*file) (found []*Fact) {
	parallel.Each(parallel.Cores(), len(files), func(_, i int) { files[i].read() })
	for _, f := range files {
		found = append(found, f.facts(a.messages)...)
	}
	return found
}

// Fact is a fact in its file.
type Fact struct {
	facts.Fact
	sketch sketch
	file   *file
	// message is the entry of a catalogue that gives a use of a key its value, or nil.
	message *Fact
	// hunk is set on a fact that a change has removed or added.
	hunk *hunk
}

func newFact(f facts.Fact, in *file) *Fact {
	return &Fact{Fact: f, sketch: sketchOf(f.Value), file: in}
}

// Place is a stretch of one of the application's files.
type Place struct {
	File *source.File
	Span source.Span
}

func (f *Fact) place() Place { return Place{File: f.file.text, Span: f.Span} }
