// Package baseline reads and writes the file of findings that a team has accepted for now.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/rules"
)

const version = 1

// ErrDamaged marks a file that is empty or a broken baseline, as after a merge, and so may be written over.
var ErrDamaged = errors.New("--write-baseline writes it anew")

// Entry is one accepted finding.
type Entry struct {
	// File is a path from the baseline's folder, with slashes.
	File, Key, Rule, ID string
}

// Baseline is a set of accepted findings.
type Baseline struct {
	path    string
	entries []Entry
	// loaded has the files of each id, as Load found them.
	loaded map[string][]string
}

// Empty returns a baseline with no entries, to be saved at a path.
func Empty(path string) *Baseline { return &Baseline{path: path, loaded: map[string][]string{}} }

// Load reads a baseline.
func Load(path string) (*Baseline, error) {
	doc, err := jsondoc.Load(path)
	if err != nil {
		return nil, err
	}
	stated, list := doc.Root.Get("version"), doc.Root.Get("accepted")
	if err := doc.Err(); err != nil {
		if list != nil || strings.TrimSpace(doc.File.Text) == "" {
			err = fmt.Errorf("%w; %w", err, ErrDamaged)
		}
		return nil, err
	}
	if !stated.Is(jsondoc.Number) || *stated.OptionalNumber() == version && !list.Is(jsondoc.Array) {
		return nil, fmt.Errorf("%s: the file is not a baseline", path)
	}
	if *stated.OptionalNumber() != version {
		return nil, doc.ErrorAt(stated.Span(), fmt.Sprintf("this release reads baselines of version %d only", version), "update dgx-lint")
	}
	b := Empty(path)
	for _, v := range list.Items {
		e := Entry{v.Get("file").Str(), v.Get("key").Str(), v.Get("rule").Str(), v.Get("id").Str()}
		if e.File == "" || e.ID == "" {
			return nil, doc.ErrorAt(v.Span(), `an entry needs "file" and "id"`, "")
		}
		b.entries = append(b.entries, e)
		b.loaded[e.ID] = append(b.loaded[e.ID], e.File)
	}
	return b, nil
}

// Accepts reports whether the saved baseline has a file's finding.
func (b *Baseline) Accepts(file, id string) bool {
	return b.loaded[id] != nil && slices.Contains(b.loaded[id], config.Relative(filepath.Dir(b.path), file))
}

// names turns paths into those of entries. It remembers them, since a file has many findings.
func (b *Baseline) names() func(path string) string {
	known := map[string]string{}
	return func(path string) string {
		if _, ok := known[path]; !ok {
			known[path] = config.Relative(filepath.Dir(b.path), path)
		}
		return known[path]
	}
}

// covered returns a test for the entries that a check of these files has the last word on: theirs, and those of files that are gone.
func (b *Baseline) covered(checked []string) func(Entry) bool {
	name, known := b.names(), map[string]bool{}
	for _, path := range checked {
		known[name(path)] = true
	}
	return func(e Entry) bool {
		if _, ok := known[e.File]; !ok {
			_, err := os.Stat(filepath.Join(filepath.Dir(b.path), filepath.FromSlash(e.File)))
			known[e.File] = os.IsNotExist(err)
		}
		return known[e.File]
	}
}

// Filter returns the findings that are not accepted, and the entries of the checked files that no longer fire.
func (b *Baseline) Filter(findings []rules.Finding, checked []string) (fresh []rules.Finding, stale []Entry) {
	type identity struct{ file, id string }
	fired := make(map[identity]bool, len(b.entries))
	for _, e := range b.entries {
		fired[identity{e.File, e.ID}] = false
	}
	name := b.names()
	for _, f := range findings {
		id := identity{name(f.File), f.ID}
		if _, accepted := fired[id]; accepted {
			fired[id] = true
		} else {
			fresh = append(fresh, f)
		}
	}
	stale = slices.DeleteFunc(slices.Clone(b.entries), func(e Entry) bool { return fired[identity{e.File, e.ID}] })
	// Ids once held the name of a call, or a token in an address. There an entry of the same key and rule serves, once.
	fresh = slices.DeleteFunc(fresh, func(f rules.Finding) bool {
		if !f.Traced && !strings.Contains(f.Page, secret.Mask) {
			return false
		}
		i := slices.IndexFunc(stale, func(e Entry) bool { return e.File == name(f.File) && e.Key == f.Key && e.Rule == f.Rule })
		if i >= 0 {
			stale = slices.Delete(stale, i, i+1)
		}
		return i >= 0
	})
	isCovered := b.covered(checked)
	return fresh, slices.DeleteFunc(stale, func(e Entry) bool { return !isCovered(e) })
}

// Accept replaces the entries of the checked files with their findings, and saves the baseline.
func (b *Baseline) Accept(findings []rules.Finding, checked []string) error {
	b.entries = slices.DeleteFunc(b.entries, b.covered(checked))
	name := b.names()
	for _, f := range findings {
		b.entries = append(b.entries, Entry{name(f.File), f.Key, f.Rule, f.ID})
	}
	slices.SortFunc(b.entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Key, y.Key), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.ID, y.ID))
	})
	b.entries = slices.Compact(b.entries)
	// With an entry on each line, in order, Git can merge two changes.
	lines := make([]string, len(b.entries))
	for i, e := range b.entries {
		lines[i] = fmt.Sprintf("\n    { \"file\": %s, \"key\": %s, \"rule\": %s, \"id\": %s }",
			jsondoc.Quote(e.File), jsondoc.Quote(e.Key), jsondoc.Quote(e.Rule), jsondoc.Quote(e.ID))
	}
	return disk.Write(b.path, fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"accepted\": [%s\n  ]\n}\n", version, strings.Join(lines, ",")))
}
