package check

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// jsonKind is one of dgx-lint's own kinds of JSON file.
type jsonKind struct {
	// name is that of its schema.
	name string
	// clue is text that such a file has near its start. It marks one that is too broken or too large to recognise.
	clue       string
	recognizes func(*jsondoc.Document) bool
	// read fills in the file's keys and pageRules from its Document.
	read func(*File) error
}

func jsonKinds() []jsonKind {
	isRecording := func(doc *jsondoc.Document) bool { return spelling.IsRecording(doc.Root) }
	isFlow := func(doc *jsondoc.Document) bool { return flow.Is(doc.Root) }
	return []jsonKind{
		{name: "recording", clue: `"recorded_steps"`, recognizes: isRecording, read: (*File).readRecording},
		{name: "flow", clue: `"initial_path"`, recognizes: isFlow, read: (*File).readFlow},
		{name: "map", clue: `"tries"`, recognizes: isMap, read: (*File).readMap},
	}
}

// readJSON leaves the file empty if its JSON is of no known kind.
func (f *File) readJSON(text *source.File, named bool) (err error) {
	isWanted := named || f.Config.Lists(text.Name)
	if selectorfile.Is(text.Name) {
		if !isWanted {
			return nil
		}
		return f.readSelectorFile(text, named)
	}
	if f.Document, err = jsondoc.Parse(text); err != nil {
		return err
	}
	switch kind := kindOf(f.Document); {
	case kind.read != nil:
		return kind.read(f)
	case !isWanted, isOtherToolsFile(text.Name):
		return nil
	case isSpoiltMap(f.Document), named && mayBecomeMap(f.Document):
		return f.readMap()
	}
	return f.readSelectorFile(text, named)
}

// KindOf returns the name of a file's kind, or "" for other JSON.
func KindOf(doc *jsondoc.Document) string { return kindOf(doc).name }

func kindOf(doc *jsondoc.Document) jsonKind {
	all := jsonKinds()
	if i := slices.IndexFunc(all, func(k jsonKind) bool { return k.recognizes(doc) }); i >= 0 {
		return all[i]
	}
	if i := slices.IndexFunc(all, func(k jsonKind) bool { return doc.Fatal() != nil && strings.Contains(doc.File.Text, k.clue) }); i >= 0 {
		return all[i]
	}
	return jsonKind{}
}

// isOtherToolsFile knows the JSON files that a careless glob or hook passes.
func isOtherToolsFile(path string) bool {
	name := filepath.Base(path)
	return slices.Contains([]string{"package.json", "package-lock.json", "composer.json", "jsconfig.json", config.FileName}, name) ||
		strings.HasPrefix(name, "tsconfig") || strings.HasSuffix(name, ".schema.json")
}

// startHasClue is HasClue for the start of a file.
func startHasClue(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var head bytes.Buffer
	_, _ = io.CopyN(&head, f, 64<<10) // Whatever was read is enough.
	return HasClue(source.Decode(path, head.Bytes()).Text)
}

// HasClue reports whether text that could not be checked may be a file of a known kind.
func HasClue(text string) bool {
	return slices.ContainsFunc(jsonKinds(), func(k jsonKind) bool { return strings.Contains(text, k.clue) })
}

// Unusable returns the mistake for which a runtime would refuse the whole file, or nil.
func (f *File) Unusable() error {
	doc := f.Document
	switch {
	case doc == nil && f.Broken:
		problem := f.Problems()[0]
		return &jsondoc.Error{File: f.Text, Span: problem.At.Span, Message: problem.Message, Help: problem.Help}
	case doc == nil:
		return nil
	case doc.Err() != nil:
		return doc.Err()
	case f.Kind == site.Map && doc.Root.Kind != jsondoc.Object:
		return doc.ErrorAt(doc.Root.Span(), "a selector map must be an object from keys to definitions", "")
	case f.Kind != site.Recording:
		return nil
	}
	for _, problem := range f.Problems() {
		if problem.Rule == "schema" {
			return doc.ErrorAt(problem.At.Span, problem.Message, problem.Help)
		}
	}
	return nil
}
