// Package bindings is the file that dgx-lint snapshot --trace writes beside
// its snapshots, which says on which of them each locator of the source was used.
package bindings

import (
	"bytes"
	"encoding/json"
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
		return nil, fmt.Errorf("%s: the bindings are damaged; write them again with dgx-lint snapshot --trace", path)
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

// Follow returns the pages of each locator that a file has now. An edited one is known by
// its name, or by standing alone between the same neighbours as one that is gone.
func Follow(recorded, now []Entry) [][]string {
	partner, taken := slices.Repeat([]int{-1}, len(now)), make([]bool, len(recorded))
	pairBy := func(identity func(Entry) string) {
		waiting := map[string][]int{}
		for i, e := range recorded {
			if !taken[i] && identity(e) != "" {
				waiting[identity(e)] = append(waiting[identity(e)], i)
			}
		}
		for i, e := range now {
			if queue := waiting[identity(e)]; partner[i] < 0 && len(queue) > 0 {
				partner[i], taken[queue[0]], waiting[identity(e)] = queue[0], true, queue[1:]
			}
		}
	}
	// A text that stands twice may be for two pages. Then only its place tells which is which.
	isSingle := singles(recorded, now)
	pairBy(func(e Entry) string { return onlyIf(isSingle[e.Locator], e.Locator) })
	pairBy(func(e Entry) string { return onlyIf(isSingle["\x00"+e.Declared], e.Declared) })
	pairGaps(partner, taken)
	pairBy(func(e Entry) string { return onlyIf(isUnanimous(recorded, e.Locator), e.Locator) })
	pages := make([][]string, len(now))
	for i, index := range partner {
		if index >= 0 {
			pages[i] = recorded[index].Pages
		}
	}
	return pages
}

func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// singles tells the locators, and after a zero byte the declared names, that each list has at most once.
func singles(lists ...[]Entry) map[string]bool {
	isSingle := map[string]bool{}
	for _, list := range lists {
		seen := map[string]bool{}
		for _, e := range list {
			for _, text := range []string{e.Locator, "\x00" + e.Declared} {
				single, known := isSingle[text]
				isSingle[text], seen[text] = !seen[text] && (single || !known), true
			}
		}
	}
	return isSingle
}

func isUnanimous(recorded []Entry, locator string) bool {
	first := slices.IndexFunc(recorded, func(e Entry) bool { return e.Locator == locator })
	return first >= 0 && !slices.ContainsFunc(recorded, func(e Entry) bool { return e.Locator == locator && !slices.Equal(e.Pages, recorded[first].Pages) })
}

// pairGaps pairs, one by one, a run of unpaired locators with the run of the same length that lay between the same neighbours.
func pairGaps(partner []int, taken []bool) {
	for start := 0; start < len(partner); start++ {
		end := start
		for end < len(partner) && partner[end] < 0 {
			end++
		}
		from, to := 0, len(taken)
		if start > 0 {
			from = partner[start-1] + 1
		}
		if end < len(partner) {
			to = partner[end]
		}
		if to-from == end-start && !slices.Contains(taken[from:to], true) {
			for i := range end - start {
				partner[start+i], taken[from+i] = from+i, true
			}
		}
		start = end
	}
}
