// Package bindings is the file that dgx-lint snapshot --trace writes beside
// its snapshots, which says on which of them each locator of the source was used.
package bindings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// FileName is the name of the file in the folder of snapshots.
const FileName = "dgx-bindings.json"

const version = 1

// ErrDamaged marks a file that cannot be read as bindings, as after a merge.
var ErrDamaged = errors.New("the bindings are damaged; write them again from a whole run, with dgx-lint snapshot --trace and --prune")

// File is the bindings of one folder.
type File struct {
	Version int `json:"version"`
	// Snapshots are the names of the files in the folder.
	Snapshots []string `json:"snapshots"`
	// Sources has every locator of each source file, in its order, by the file's path from the folder.
	Sources map[string][]Entry `json:"sources"`
}

// Entry is one locator of a source file. Those without pages help to tell the others again after an edit.
type Entry struct {
	Locator string `json:"locator"`
	// Declared is the name that the code gives it, or "".
	Declared string   `json:"declared,omitempty"`
	Pages    []string `json:"pages,omitempty"`
}

// Load reads the bindings in a file.
func Load(path string) (*File, error) {
	data, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var f File
	err = json.Unmarshal([]byte(source.Decode(path, data).Text), &f)
	isNoName := func(name string) bool {
		return name != filepath.Base(name) || strings.Contains(name, `\`) || filepath.Ext(name) != ".html"
	}
	switch {
	case f.Version > version:
		return nil, fmt.Errorf("%s: the bindings have version %d, and this dgx-lint reads %d; upgrade it", path, f.Version, version)
	case err != nil || f.Version < 1 || slices.ContainsFunc(f.Snapshots, isNoName):
		return nil, fmt.Errorf("%s: %w", path, ErrDamaged)
	case f.Sources == nil:
		f.Sources = map[string][]Entry{}
	}
	return &f, nil
}

// Bytes returns the file with an entry on each line, so that Git can merge two changes.
func (f *File) Bytes() []byte {
	quoted := func(names []string) []string {
		texts := make([]string, len(names))
		for i, name := range names {
			texts[i] = jsondoc.Quote(name)
		}
		return texts
	}
	var sources []string
	for _, path := range slices.Sorted(maps.Keys(f.Sources)) {
		var lines []string
		for _, e := range f.Sources[path] {
			line := `"locator": ` + jsondoc.Quote(e.Locator)
			if e.Declared != "" {
				line += `, "declared": ` + jsondoc.Quote(e.Declared)
			}
			if len(e.Pages) > 0 {
				line += `, "pages": [` + strings.Join(quoted(e.Pages), ", ") + "]"
			}
			lines = append(lines, "\n      { "+line+" }")
		}
		sources = append(sources, "\n    "+jsondoc.Quote(path)+": ["+strings.Join(lines, ",")+"\n    ]")
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"snapshots\": [\n    %s\n  ],\n", version, strings.Join(quoted(f.Snapshots), ",\n    "))
	fmt.Fprintf(&out, "  \"sources\": {%s\n  }\n}\n", strings.Join(sources, ","))
	return out.Bytes()
}
