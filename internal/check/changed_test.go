package check

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// tree is the files of a repository, by their paths with slashes.
type tree map[string]string

func (files tree) enter(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	files.write(t, ".git/HEAD", "")
	for name, text := range files {
		files.write(t, name, text)
	}
}

func (tree) write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// verdicts runs a check, and returns a line for each finding and failure.
func verdicts(t *testing.T, o Options) []string {
	t.Helper()
	result, err := NewChecker(&pages.Saved{}, &config.Finder{}).Run(t.Context(), o)
	if err == nil {
		err = result.ApplyBaselines("")
	}
	if err != nil {
		return []string{"refused"}
	}
	lines := slices.Clone(result.Failures)
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s", filepath.ToSlash(f.File), f.Rule, f.Message))
	}
	return lines
}

const (
	payMap  = `{"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay"}]}}`
	payPage = `<!doctype html><button>Pay</button>`
)

// webOfFiles has each way in which a file's findings can depend on another file.
func webOfFiles() tree {
	return tree{
		"dgx-lint.json": `{"baseline": "accepted.json", "maps": [
			{"files": ["maps/linked.json"], "pages": [{"snapshot": "pages/linked.html"}]},
			{"files": ["maps/glob*.json"], "pages": [{"snapshot": "states/*.html"}]},
			{"files": ["maps/framed.json"], "pages": [{"snapshot": "pages/framed.html"}]},
			{"files": ["maps/folder.json"], "pages": [{"snapshot": "dialogs"}]},
			{"files": ["maps/named.json", "site/flow.json"]}]}`,
		"accepted.json":            `{"version": 1, "accepted": []}`,
		"maps/linked.json":         payMap,
		"pages/linked.html":        `<link rel=stylesheet href="../assets/main.css"><link rel=stylesheet href="linked_files/css2"><link rel=stylesheet href="/later.css">` + payPage,
		"assets/main.css":          `@import "deep/my%20theme.css"; button { visibility: var(--shown, hidden) }`,
		"assets/deep/my theme.css": `:root { --shown: visible }`,
		"pages/linked_files/css2":  ``,
		"maps/glob.json":           payMap,
		"states/a.html":            payPage,
		"states/b.html":            `<p>Other`,
		"maps/framed.json":         `{"f": {"tries": [{"type": "css", "css": "iframe"}]}, "pay": {"scopeKey": "f", "tries": [{"type": "css", "css": "button"}]}}`,
		"pages/framed.html":        `<IFRAME src="../widgets/pay.html"></IFRAME>`,
		"widgets/pay.html":         payPage,
		"maps/folder.json":         payMap,
		"dialogs/one/pay.html":     payPage,
		"dialogs/other.html":       `<p>Other`,
		"maps/named.json":          payMap,
		"snapshots/named.html":     payPage,
		"site/flow.json":           `{"initial_path": "/start.html", "map": "../keys/pay.json", "steps": [{"op": "click", "text": "On"}, {"op": "click", "key": "pay"}]}`,
		"site/start.html":          `<a href="next.html">On</a>`,
		"site/next.html":           `<link rel=stylesheet href="next.css">` + payPage,
		"site/next.css":            ``,
		"keys/pay.json":            payMap,
		"inner/dgx-lint.json":      `{"maps": [{"files": ["own.json"], "pages": [{"snapshot": "x.html"}]}]}`,
		"inner/own.json":           payMap,
		"inner/x.html":             payPage,
		"README.md":                "Shop",
	}
}

func TestChangedFindsWhatAFullCheckFinds(t *testing.T) {
	spoilt := map[string][]string{
		".html": {`<p>Gone`, payPage + payPage, `<button hidden>Pay</button>`},
		".css":  {`button { display: none }`, `* { visibility: hidden !important }`},
		".json": {``, `{"other": {"tries": [{"type": "id", "id": "none"}]}}`, `{"maps": [`},
	}
	spoilt[""], spoilt[".md"] = spoilt[".css"], spoilt[".css"]
	random := rand.New(rand.NewPCG(1, 2))
	names := slices.Concat(slices.Sorted(maps.Keys(webOfFiles())), []string{"later.css", "maps/named.html", "maps/glob2.json", "maps/dgx-lint.json"})
	changesThatShow := 0
	for _, name := range names {
		for _, deleted := range []bool{false, true} {
			files := webOfFiles()
			files.enter(t)
			before := verdicts(t, Options{})
			if len(before) > 0 {
				t.Fatalf("the project is not sound: %q", before)
			}
			if choices := spoilt[filepath.Ext(name)]; !deleted {
				files.write(t, name, choices[random.IntN(len(choices))])
			} else if os.Remove(name) != nil {
				continue
			}
			full, changed := verdicts(t, Options{}), verdicts(t, Options{Changed: true, Paths: []string{name}})
			// A changed map is checked even if no configuration lists it.
			changed = slices.DeleteFunc(changed, func(line string) bool { return strings.HasPrefix(line, name) && !slices.Contains(full, line) })
			if !slices.Equal(full, changed) {
				t.Errorf("%s (deleted: %v):\n   full %q\nchanged %q", name, deleted, full, changed)
			}
			changesThatShow += min(len(full), 1)
		}
	}
	if changesThatShow < len(names) {
		t.Errorf("only %d changes had an effect", changesThatShow)
	}
}

func TestChangedLeavesOutWhatAChangeCannotBearOn(t *testing.T) {
	webOfFiles().enter(t)
	for name, want := range map[string]string{
		"assets/deep/my theme.css": "maps/linked.json",
		"widgets/pay.html":         "maps/framed.json",
		"states/gone.html":         "maps/glob.json",
		"assets/unused.css":        "",
		"README.md":                "",
	} {
		result, err := NewChecker(&pages.Saved{}, &config.Finder{}).Run(t.Context(), Options{Changed: true, Paths: []string{name}})
		if err != nil {
			t.Fatal(err)
		}
		var checked []string
		for _, file := range result.Files {
			checked = append(checked, filepath.ToSlash(file.Path))
		}
		if got := strings.Join(checked, " "); got != want {
			t.Errorf("%s: checked %q, want %q", name, got, want)
		}
	}
}
