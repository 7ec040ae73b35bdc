package rules_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
	"github.com/dgx-lint/dgx-lint/internal/testkit/gittest"
	"github.com/dgx-lint/dgx-lint/rules"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// project is a file to check, by default a map, with an optional page and configuration.
type project struct {
	selectors, page, config string
	name                    string
	others                  map[string]string
	// live serves the page to a browser; snapshot.html among the others is then its snapshot.
	live bool
	// committed has the files as they are in the last commit.
	committed map[string]string
}

// run checks a project. With fix it applies every fix, and returns the findings that are left.
func (p project) run(t *testing.T, fix bool) (findings []rules.Finding, selectors string) {
	t.Helper()
	dir, name := t.TempDir(), cmp.Or(p.name, "shop.json")
	if p.committed != nil {
		gittest.Commit(t, dir, p.committed)
	}
	files := map[string]string{"shop.html": p.page, config.FileName: p.config}
	files[name] = p.selectors
	maps.Copy(files, p.others)
	for name, text := range files {
		if text == "" {
			continue
		}
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(dir, name)
	result, err := p.checker(t, dir).Run(t.Context(), check.Options{Paths: []string{path}, Fix: fix, Write: true, UpTo: rules.Unsafe})
	if err != nil || result.Failures != nil && result.Summary.Unread == nil {
		t.Fatal(err, result)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		if f.Rule != "no-page" || p.page != "" {
			findings = append(findings, f)
		}
	}
	return findings, string(data)
}

func (p project) checker(t *testing.T, dir string) *check.Checker {
	t.Helper()
	checker := check.NewChecker(&pages.Saved{}, &config.Finder{})
	if !p.live {
		return checker
	}
	// The retries outlast any machine, and end as soon as the element is there.
	patient := live.Settings{RetryTimeout: new(30_000)}
	checker.Source = &pages.Live{Saved: checker.Source, Browser: browser.Options{Path: browsertest.Browser(t)}, Flags: patient}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	checker.Given = []config.Page{{Name: "shop", URL: server.URL + "/shop.html", Given: true}}
	if p.others["snapshot.html"] != "" {
		checker.Given[0].Snapshot = filepath.Join(dir, "snapshot.html")
	}
	return checker
}

func ids(findings []rules.Finding) string {
	var list []string
	for _, f := range findings {
		list = append(list, f.Rule)
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func TestExamples(t *testing.T) {
	for _, r := range rules.All() {
		t.Run(r.ID, func(t *testing.T) {
			if r.Doc.Bad == "" || r.Doc.Good == "" {
				t.Fatal("the rule has no example")
			}
			bad := project{selectors: r.Doc.Bad, page: r.Doc.Page, config: r.Doc.Config, live: r.NeedsBrowser()}
			bad.name, bad.others = r.Doc.ExampleFiles()
			if name, text := r.Doc.Committed(); text != "" {
				bad.committed = map[string]string{name: text}
			}
			if findings, _ := bad.run(t, false); ids(findings) != r.ID {
				t.Errorf("the bad example gives %q", ids(findings))
			}
			good := bad
			good.selectors = r.Doc.Good
			if findings, _ := good.run(t, false); findings != nil {
				t.Errorf("the good example gives %q", ids(findings))
			}
			if bad.live {
				return
			}
			if findings, fixed := bad.run(t, true); (findings == nil) != (r.Doc.Fix != "") {
				t.Errorf("the documented fix is %q, and fixing leaves %q in %s", r.Doc.Fix, ids(findings), fixed)
			}
		})
	}
}

func TestRunTakesAMapThatNoFileHolds(t *testing.T) {
	saved, err := snapshots.Parse("shop.html", []byte(`<button id="ember12">Pay</button>`))
	if err != nil {
		t.Fatal(err)
	}
	literal := &schema.Map{Definitions: []*schema.Definition{
		{Key: "pay", Tries: []schema.Strategy{{Type: schema.ID, Query: "ember12"}}},
		{Key: "icon", ScopeKey: new("pay"), Tries: []schema.Strategy{{Type: schema.CSS, Query: "svg"}}},
	}}
	if got := ids(rules.Run(rules.Input{Map: literal, Pages: []*snapshots.Page{saved}})); got != "generated-token selector-miss" {
		t.Errorf("got %q", got)
	}
	if literal.Lookup("icon") == nil {
		t.Error("a literal finds no key")
	}
}

func TestEveryKindOfFileMeetsTheSameRules(t *testing.T) {
	const page = `<button id="ember123">Pay</button>`
	for _, text := range []string{
		`{"pay": {"tries": [{"type": "css", "css": "#ember123"}]}}`,
		`{"initial_path": "/shop.html", "steps": [{"op": "click", "selector": "#ember123"}]}`,
		`[{"tag": "button", "id": "ember123", "text": "Pay", "xpath": "/html/body/button"}]`,
	} {
		findings, _ := project{selectors: text, page: page}.run(t, false)
		if ids(findings) != "generated-token" || !strings.Contains(findings[0].Excerpt.Text, "ember123") {
			t.Errorf("%s: got %+v", text, findings)
		}
	}
}

func TestPositionalSelectorNamesWhatItLeansOn(t *testing.T) {
	for selector, want := range map[string]string{"#cart > div:nth-child(2) > a": "positions", "#cart > div > div > span": "bare wrappers"} {
		findings, _ := project{selectors: `{"k": {"tries": [{"type": "css", "css": "` + selector + `"}]}}`}.run(t, false)
		if len(findings) == 0 || !strings.Contains(findings[0].Message, "leans on "+want) {
			t.Errorf("%s: got %+v", selector, findings)
		}
	}
}

func TestExpect(t *testing.T) {
	const page = `<button>Unfollow</button><button>Remove the address 1</button><li>a</li><li>b</li><p hidden id="toast">Saved</p>`
	for _, c := range []struct{ expect, tries, want string }{
		{"one", `{"type": "css", "css": "li"}`, "multiple-matches"},
		{"first", `{"type": "css", "css": "li"}`, ""},
		{"many", `{"type": "css", "css": "li"}`, ""},
		{"many", `{"type": "css", "css": "td"}`, "selector-miss"},
		{"one", button("Follow") + "," + button("Unfollow"), "fallback-used"},
		{"either", button("Follow") + "," + button("Unfollow"), ""},
		{"either", button("Unfollow") + "," + button("Follow"), ""},
		{"either", button("Subscribe") + "," + button("Leave"), "selector-miss"},
		{"optional", `{"type": "css", "css": "dialog"}`, ""},
		{"optional", `{"type": "id", "id": "toast"}`, ""},
		{"optional", `{"type": "css", "css": "li"}`, "multiple-matches"},
		{"absent", `{"type": "css", "css": "dialog"}`, ""},
		{"absent", `{"type": "css", "css": "li"}`, "unexpected-match"},
		{"absent", button("Unfolow"), "never-present"},
		{"absent", button("Remove the address 2"), ""},
	} {
		text := `{"k": {"expect": "` + c.expect + `", "tries": [` + c.tries + `]}}`
		if findings, _ := (project{selectors: text, page: page}).run(t, false); ids(findings) != c.want {
			t.Errorf("%s: got %q, want %q", text, ids(findings), c.want)
		}
	}
}

func TestASuppressionStaysUnlessItsRuleWasJudged(t *testing.T) {
	for _, c := range []struct{ rule, strategy, want string }{
		{"hidden-element", "id=home", "unused-ignore"},
		{"hidden-element", "id=gone", "selector-miss"},
		{"multiple-matches", "id=gone", "selector-miss"},
		{"dead-fallback", "id=gone", "selector-miss"},
		{"generated-token", "css=#a >", "invalid-css"},
		{"slow-element", "id=home", ""},
		{"snapshot-stale", "id=home", ""},
		{"selector-miss", "id=home", "unused-ignore"},
	} {
		text := selectors(key("k", `"tags": ["lint-ignore:`+c.rule+`"], `, c.strategy))
		if findings, _ := (project{selectors: text, page: page}).run(t, false); ids(findings) != c.want {
			t.Errorf("%s: got %q, want %q", text, ids(findings), c.want)
		}
	}
}
