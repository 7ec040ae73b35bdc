package check

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// kind is a kind of file that can be checked.
type kind struct {
	// name is that of its schema.
	name string
	// clue is text that such a file has near its start. It marks one that is too broken or too large to recognise.
	clue       string
	recognizes func(*jsondoc.Document) bool
	// examine fills in the file's Input and Keys. The rules about syntax and the schema need nothing from it.
	examine func(context.Context, *File) error
}

// kinds ends with the kind that a file is taken for when it is named and none recognises it.
func kinds() []kind {
	return []kind{recordingKind(), flowKind(), mapKind()}
}

// KindOf returns the name of a file's kind, or "" for other JSON.
func KindOf(doc *jsondoc.Document) string { return kindOf(doc, false).name }

func kindOf(doc *jsondoc.Document, named bool) kind {
	all := kinds()
	if i := slices.IndexFunc(all, func(k kind) bool { return k.recognizes(doc) }); i >= 0 {
		return all[i]
	}
	if i := slices.IndexFunc(all, func(k kind) bool { return doc.Fatal() != nil && strings.Contains(doc.File.Text, k.clue) }); i >= 0 {
		return all[i]
	}
	if named && !isOtherToolsFile(doc.File.Name) {
		return all[len(all)-1]
	}
	return kind{}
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
	return slices.ContainsFunc(kinds(), func(k kind) bool { return strings.Contains(text, k.clue) })
}
