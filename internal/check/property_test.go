package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const seeds = 12

// sample is a random map, full of faults, and three pages that resemble each other.
type sample struct {
	*testing.T
	path  string
	pages []string
}

func newSample(t *testing.T, seed uint64) sample {
	random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
	s := sample{T: t, path: filepath.Join(dir, "shop.json")}
	for i := range 3 {
		s.pages = append(s.pages, filepath.Join(dir, "snapshots", "shop", fmt.Sprint(i, ".html")))
		s.write(s.pages[i], []byte(randomPage(random)))
	}
	var keys []string
	for i := range 12 {
		scope, tries := "", make([]string, 1+random.IntN(3))
		if random.IntN(4) == 0 {
			scope = fmt.Sprintf(`"scopeKey": "é%d", `, random.IntN(13))
		}
		for j := range tries {
			tries[j] = randomStrategy(random)
		}
		keys = append(keys, fmt.Sprintf(`"é%d": {%s"tries": [%s]}`, i, scope, strings.Join(tries, ", ")))
	}
	s.write(s.path, []byte("{\n"+strings.Join(keys, ",\n")+"\n}\n"))
	return s
}

func randomPage(random *rand.Rand) string {
	var page strings.Builder
	for i := range 4 {
		if random.IntN(6) > 0 {
			fmt.Fprintf(&page, `<div id="box%d"><button id="ember%[1]d" class="a b%[1]d" data-testid="t%d">Go %d</button></div>`, i, random.IntN(2)*i, i+random.IntN(8)/7)
		}
	}
	return page.String() + "<p>End"
}

func randomStrategy(random *rand.Rand) string {
	forms := []string{
		`{"type": "id", "id": "ember#"}`, `{"type": "id", "id": "box#"}`, `{"type": "xpath", "xpath": "/html/body/div[#]/button"}`,
		`{"type": "xpath", "expression": "//button"}`, `{"type": "css", "css": "body > div:nth-child(#)"}`, `{"type": "css", "css": "[class='a b#']"}`,
		`{"type": "dataAttr", "key": "testid", "value": "t#"}`, `{"type": "role", "role": "button", "name": "Go #"}`, `{"type": "css", "css": "a:#"}`,
	}
	return strings.ReplaceAll(forms[random.IntN(len(forms))], "#", fmt.Sprint(random.IntN(4)))
}

func (s sample) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sample) write(path string, data []byte) {
	s.must(os.MkdirAll(filepath.Dir(path), 0o777))
	s.must(os.WriteFile(path, data, 0o666))
}

func (s sample) read() []byte {
	data, err := os.ReadFile(s.path)
	s.must(err)
	return data
}

func (s sample) run(o Options) *Result {
	o.Paths, o.Write = []string{s.path}, true
	result, err := NewChecker(&pages.Saved{}, &config.Finder{}).Run(s.Context(), o)
	if s.must(err); result.Failures != nil {
		s.Fatal(result.Failures)
	}
	return result
}

// elements returns the path of each key's element on each page where it has one.
func (s sample) elements() map[string]string {
	m, err := schema.LoadMap(s.path)
	s.must(err)
	paths := map[string]string{}
	for _, file := range s.pages {
		page, err := snapshots.Load(file, snapshots.Options{})
		s.must(err)
		for _, r := range resolve.New(m, page).All() {
			if r.Element != nil {
				paths[r.Key+" on "+file] = r.Element.Path()
			}
		}
	}
	return paths
}

func TestFixesKeepEveryElementAndSettle(t *testing.T) {
	var fixed [2]int
	for seed := range uint64(5 * seeds) {
		s := newSample(t, seed)
		before := s.elements()
		for _, upTo := range []rules.Safety{rules.Safe, rules.Unsafe} {
			fixed[upTo] += s.run(Options{Fix: true, UpTo: upTo}).Summary.Fixed
			after := s.elements()
			for key, path := range before {
				if after[key] != path {
					t.Fatalf("seed %d: %s moves from %s to %q", seed, key, path, after[key])
				}
			}
			if again := s.run(Options{Fix: true, UpTo: upTo}).Summary.Fixed; again > 0 {
				t.Fatalf("seed %d: a second run makes %d more fixes", seed, again)
			}
		}
	}
	if min(fixed[0], fixed[1]) < seeds {
		t.Errorf("only %v fixes were made", fixed)
	}
}

func TestCoresChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(seeds) {
		s := newSample(t, seed)
		runtime.GOMAXPROCS(1)
		one := s.run(Options{}).Report
		runtime.GOMAXPROCS(8)
		if many := s.run(Options{}).Report; !reflect.DeepEqual(one, many) {
			t.Fatalf("seed %d: one core gives\n%+v\nand eight give\n%+v", seed, one, many)
		}
	}
}

// forms returns ways to save the same JSON.
func forms() map[string]func(text string) []byte {
	encoded := func(mark string) func(string) []byte {
		return func(text string) []byte { return source.Decode("", []byte(mark)).WithText(text).Bytes() }
	}
	return map[string]func(string) []byte{
		"marked UTF-8": encoded("\xEF\xBB\xBF"), "UTF-16LE": encoded("\xFF\xFE"), "UTF-16BE": encoded("\xFE\xFF"),
		"CRLF": func(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", "\r\n")) },
		"one line": func(text string) []byte {
			var out bytes.Buffer
			_ = json.Compact(&out, []byte(text))
			return out.Bytes()
		},
		"tabs": func(text string) []byte {
			var out bytes.Buffer
			_ = json.Indent(&out, []byte(text), "", "\t")
			return out.Bytes()
		},
	}
}

func TestTheFormOfAFileChangesNoFindingAndOutlivesFixes(t *testing.T) {
	for seed := range uint64(seeds / 2) {
		s := newSample(t, seed)
		findings := func() (list []string) {
			text := source.Decode("", s.read()).Text
			for _, f := range s.run(Options{}).Findings {
				list = append(list, f.Fingerprint+f.Message+strings.Join(strings.Fields(text[f.Range.Start.Offset:f.Range.End.Offset]), ""))
			}
			return list
		}
		plain, want := string(s.read()), findings()
		s.run(Options{Fix: true, UpTo: rules.Unsafe})
		fixed := string(s.read())
		for name, form := range forms() {
			s.write(s.path, form(plain))
			if got := findings(); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s: got\n%q\nwant\n%q", seed, name, got, want)
			}
			if s.run(Options{Fix: true, UpTo: rules.Unsafe}); !bytes.Equal(s.read(), form(fixed)) {
				t.Fatalf("seed %d, %s: fixed as\n%s\nwant\n%s", seed, name, s.read(), form(fixed))
			}
		}
	}
}

// FuzzFile runs every rule and fix on any text. Fixes must leave JSON as JSON.
func FuzzFile(f *testing.F) {
	for _, r := range rules.All() {
		f.Add(r.Doc.Bad)
	}
	page := filepath.Join(f.TempDir(), "page.html")
	if err := os.WriteFile(page, []byte(`<form id=checkout><button data-testid=pay class="btn pay">Pay now</button><iframe></iframe></form>`), 0o666); err != nil {
		f.Fatal(err)
	}
	checker := NewChecker(&pages.Saved{}, &config.Finder{})
	checker.Given, checker.Coverage = []config.Page{{Name: "page", Snapshot: page, Given: true}}, true
	f.Fuzz(func(t *testing.T, text string) {
		result, err := checker.Run(t.Context(), Options{Buffer: &Buffer{"fuzz.json", []byte(text)}, Fix: true, UpTo: rules.Guess})
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range result.Changes {
			if json.Valid([]byte(change.Before.Text)) && !json.Valid([]byte(change.After.Text)) {
				t.Fatalf("fixed as %s", change.After.Text)
			}
		}
	})
}
