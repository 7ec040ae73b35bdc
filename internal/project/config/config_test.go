package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/schema"
)

// enter makes a repository with a configuration and some empty files.
func enter(t *testing.T, configuration string, files ...string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range append(files, ".git/HEAD", FileName) {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(configuration), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Load(FileName)
}

func namesOf(pages []Page) string {
	var names []string
	for _, p := range pages {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}

func TestAnyMistakeFailsTheConfiguration(t *testing.T) {
	for text, want := range map[string]string{
		`{"mpas": []}`:                         `did you mean "maps"?`,
		`{"rules": {"selector-mis": "off"}}`:   `did you mean "selector-miss"?`,
		`{"failOn": "note", "failOn": "note"}`: "appears twice",
		`{"maps": [{"files": ["{a"]}]}`:        "not a valid glob",
		`{"maps": [{"files": ["a.json"], "pages": [{"name": "p", "url": "/a"}, {"name": "p", "url": "/b"}]}]}`: "two pages are named",
	} {
		if _, err := enter(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestGlobsListAndMatchAlike(t *testing.T) {
	files := []string{"app/[id]/a.json", "app/i/b.json", "app/[[...all]]/c.json", "app/(shop)/[user-id]/d.json", "app/node_modules/e.json"}
	for glob, want := range map[string]string{
		"app/[id]/*.json":        "a.json b.json",
		`app\\[id]\\a.json`:      "a.json",
		"app/[[...all]]/*.json":  "c.json",
		"app/*/[user-id]/*.json": "d.json",
		"app/**/[b-e].json":      "d.json c.json b.json",
	} {
		c, err := enter(t, `{"maps": [{"files": ["`+glob+`"]}]}`, files...)
		if err != nil {
			t.Fatal(err)
		}
		listed, err := c.Files()
		var names []string
		for _, file := range listed {
			names = append(names, filepath.Base(file.Path))
			if !c.Lists(file.Path) {
				t.Errorf("%s gives %s, but does not match it", glob, file.Path)
			}
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", glob, got, err, want)
		}
	}
}

func TestPagesOfAFile(t *testing.T) {
	c, err := enter(t, `{"maps": [{"files": ["maps/bound.json"], "pages": [{"name": "one", "snapshot": "a.html"}, {"snapshot": "states/*.html"}, {"url": "/live"}]}]}`,
		"states/x.html", "states/y.html", "maps/bound.html", "maps/near.XHTML", "snapshots/near.html", "snapshots/far.html", "snapshots/far/open.mhtml")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"maps/bound.json":    "one states/x.html states/y.html /live",
		"maps/near.map.json": "maps/near.XHTML",
		"maps/far.json":      "snapshots/far.html snapshots/far/open.mhtml",
		"maps/none.json":     "",
	} {
		pages, err := c.PagesFor(file)
		if got := namesOf(pages); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", file, got, err, want)
		}
		for _, p := range pages {
			if p.Snapshot != "" && !c.MayBind(file, Absolute(p.Snapshot)) {
				t.Errorf("%s has %s, but may not bind it", file, p.Name)
			}
		}
	}
}

func TestAPageBindsKeysByPatternOrTag(t *testing.T) {
	p := Page{Keys: []string{"pay_*", "row[?]", "a/b"}, Tags: []string{"cart"}}
	for key, want := range map[string]bool{"pay_now": true, "pay_a/b": true, "row[1]": true, "row1": false, "a/b": true, "repay_now": false} {
		if got := p.Binds(&schema.Definition{Key: key}); got != want {
			t.Errorf("%s: got %v", key, got)
		}
	}
	if !p.Binds(&schema.Definition{Key: "total", Tags: []string{"cart"}}) {
		t.Error("the tag binds nothing")
	}
}

func TestAnAddressPicksTheLikestPages(t *testing.T) {
	pages := []Page{{Name: "cart", URL: "${ORIGIN}/cart"}, {Name: "step2", URL: "http://a/cart?step=2"}, {Name: "any"}}
	for address, want := range map[string]string{"https://b/cart/": "cart", "https://b/cart?step=2": "step2", "https://b/other": "any", "": "cart step2 any"} {
		if got := namesOf(PagesAt(pages, address)); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
