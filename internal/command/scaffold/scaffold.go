// Package scaffold works out a first configuration for a repository.
package scaffold

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// The names of the schemas in a project.
const (
	MapSchema    = "dgx.selector-map.schema.json"
	ConfigSchema = "dgx.config.schema.json"
)

// Entry is a file to check, and its pages. Paths are from the project's folder, with slashes.
type Entry struct {
	File  string
	Pages []string
	// Runtime is "" unless the file is a map and the project has the code of another runtime.
	Runtime predict.Runtime
}

// unbound is a map that no page shares its name with.
type unbound struct {
	entry     int
	selectors *schema.Map
	// found has the keys that resolve on each saved page.
	found [][]string
}

// Survey finds the files to check under a folder. Each gets the pages that share
// its name, or failing that, the fewest pages on which its keys resolve.
func Survey(dir string) ([]Entry, error) {
	files, err := config.Walk(dir, func(path string) bool { return config.IsJSON(path) || config.IsSnapshot(path) })
	if err != nil {
		return nil, err
	}
	var entries []Entry
	var open []*unbound
	runtime := sync.OnceValue(func() predict.Runtime { return runtimeOf(dir) })
	for _, path := range slices.DeleteFunc(slices.Clone(files), config.IsSnapshot) {
		doc, err := jsondoc.Load(path)
		if err != nil || check.KindOf(doc) == "" {
			continue
		}
		entry := Entry{File: config.Relative(dir, path)}
		if check.KindOf(doc) == "map" {
			entry.Runtime = runtime()
		}
		pages, _ := new(config.Config).PagesFor(path) // Only a configuration's globs can fail.
		for _, page := range pages {
			entry.Pages = append(entry.Pages, config.Relative(dir, page.Snapshot))
		}
		if m, err := schema.MapOf(doc); err == nil && pages == nil && check.KindOf(doc) == "map" {
			open = append(open, &unbound{entry: len(entries), selectors: m})
		}
		entries = append(entries, entry)
	}
	if open == nil {
		return entries, nil
	}
	saved := slices.DeleteFunc(files, config.IsJSON)
	tryPages(dir, saved, open)
	for _, u := range open {
		for _, i := range fewestPages(u.found) {
			entries[u.entry].Pages = append(entries[u.entry].Pages, config.Relative(dir, saved[i]))
		}
	}
	return entries, nil
}

func tryPages(dir string, saved []string, maps []*unbound) {
	for _, u := range maps {
		u.found = make([][]string, len(saved))
	}
	for i, path := range saved {
		page, err := snapshots.Load(path, snapshots.Options{Root: dir})
		if err != nil {
			continue
		}
		for _, u := range maps {
			for _, result := range resolve.New(u.selectors, page).All() {
				if result.Element != nil {
					u.found[i] = append(u.found[i], result.Key)
				}
			}
		}
	}
}

// fewestPages is greedy: it takes the page with the most keys, and repeats that for the keys that are left.
func fewestPages(found [][]string) (chosen []int) {
	covered := map[string]bool{}
	for {
		best := -1
		for i := range found {
			found[i] = slices.DeleteFunc(found[i], func(key string) bool { return covered[key] })
			if len(found[i]) > 0 && (best < 0 || len(found[i]) > len(found[best])) {
				best = i
			}
		}
		if best < 0 {
			slices.Sort(chosen)
			return chosen
		}
		chosen = append(chosen, best)
		for _, key := range found[best] {
			covered[key] = true
		}
	}
}

// Config returns the text of a configuration with these maps and this test code.
func Config(entries []Entry, code Code) string {
	bindings := make([]string, len(entries))
	for i, entry := range entries {
		var pages []string
		names := map[string]bool{}
		for _, path := range entry.Pages {
			name := config.Stem(filepath.FromSlash(path))
			if names[name] || name == "" {
				name = path
			}
			names[name] = true
			pages = append(pages, fmt.Sprintf(`{ "name": %s, "snapshot": %s }`, jsondoc.Quote(name), jsondoc.Quote(path)))
		}
		members := `"files": [` + jsondoc.Quote(entry.File) + "]"
		if entry.Runtime != "" {
			members += ",\n      \"runtime\": " + jsondoc.Quote(string(entry.Runtime))
		}
		if pages != nil {
			members += ",\n      \"pages\": " + array(pages, "      ")
		}
		bindings[i] = "{\n      " + members + "\n    }"
	}
	return fmt.Sprintf("{\n  \"$schema\": \"./%s\",\n  \"maps\": %s,\n%s  \"rules\": {}\n}\n", ConfigSchema, array(bindings, "  "), code.members())
}

func array(items []string, indent string) string {
	if len(items) == 0 {
		return "[]"
	}
	return "[\n" + indent + "  " + strings.Join(items, ",\n"+indent+"  ") + "\n" + indent + "]"
}
