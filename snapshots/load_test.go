package snapshots_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t *testing.T, path, root string) *snapshots.Page {
	t.Helper()
	page, err := snapshots.Load(path, snapshots.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func byID(t *testing.T, page *snapshots.Page, id string) *snapshots.Element {
	t.Helper()
	return bridge.Element(page, domtest.ByID(t, bridge.Page(page).DOM(), id))
}

func TestStyleSheetsLoadFromTheProjectAlone(t *testing.T) {
	const hide = "#x{display:none}"
	dir := writeFiles(t, map[string]string{"outside.css": hide, "project/shared.css": hide, "project/site/css/the site.css": hide})
	project := filepath.Join(dir, "project")
	if err := os.Symlink(filepath.Join(dir, "outside.css"), filepath.Join(project, "site", "link.css")); err != nil {
		t.Skip(err)
	}
	for href, loads := range map[string]bool{
		"css/the%20site.css?v=2":                           true,
		"/css/the site.css":                                true,
		"../shared.css":                                    true,
		"data:text/css;base64,I3h7ZGlzcGxheTpub25lfQ":      true,
		"../../outside.css":                                false,
		"%2e%2e/%2e%2e/outside.css":                        false,
		"link.css":                                         false,
		"file://" + filepath.ToSlash(dir) + "/outside.css": false,
		"https://me:secret@cdn.example/a.css?key=secret":   false,
	} {
		path := filepath.Join(project, "site", "page.html")
		if err := os.WriteFile(path, fmt.Appendf(nil, `<link rel=stylesheet href="%s"><a id=x href>a</a>`, href), 0o644); err != nil {
			t.Fatal(err)
		}
		page := load(t, path, project)
		hidden, notes := bridge.Page(page).Aria().Hidden(bridge.Node(byID(t, page, "x"))), page.Notes()
		if hidden != loads || (len(notes) == 0) != loads || strings.Contains(fmt.Sprint(notes), "secret") {
			t.Errorf("%s: hidden is %v, with the notes %q", href, hidden, notes)
		}
	}
}

func TestALargeSheetIsReadAgainOnceItChanges(t *testing.T) {
	dir := writeFiles(t, map[string]string{"page.html": `<link rel=stylesheet href=site.css><a id=x href>a</a>`})
	for _, display := range []string{"none", "block", "none"} {
		sheet := strings.Repeat(".other{display:none}", 5000) + "#x{display:" + display + "}"
		if err := os.WriteFile(filepath.Join(dir, "site.css"), []byte(sheet), 0o644); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			page := load(t, filepath.Join(dir, "page.html"), "")
			if hidden := bridge.Page(page).Aria().Hidden(bridge.Node(byID(t, page, "x"))); hidden != (display == "none") {
				t.Errorf("with display: %s, hidden is %v", display, hidden)
			}
		}
	}
}

func TestFramesAndPositions(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"page.html":           "<!doctype html>\r\n<p>é <iframe src='page_files/pay.html#top'></iframe>\r\n<table><tr id=row>",
		"page_files/pay.html": "<iframe src='../page.html'></iframe>\n  <iframe srcdoc='<b id=deep>'></iframe><input id=card>",
	})
	page := load(t, filepath.Join(dir, "page.html"), "")
	for id, want := range map[string]string{"row": "page.html:3:8", "card": "pay.html:2:41", "deep": "pay.html:2:3"} {
		file, line, column := byID(t, page, id).Position()
		if got := fmt.Sprintf("%s:%d:%d", filepath.Base(file), line, column); got != want {
			t.Errorf("%s is at %s, want %s", id, got, want)
		}
	}
	const frame = "/iframe[1]/#document/html[1]/body[1]"
	if got := byID(t, page, "deep").Path(); got != "/html[1]/body[1]/p[1]"+frame+"/iframe[2]/#document/html[1]/body[1]/b[1]" {
		t.Errorf("got %s", got)
	}
}

func TestFilesThatAreNoPageAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		" \n": "is empty",
		"version https://git-lfs.github.com/spec/v1\noid sha256:1": "Git LFS pointer",
		"<p>\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n":        "line 2 starts an unresolved merge conflict",
		"\x89PNG\r\n\x1a\n\x00\x00":                                "binary data",
		strings.Repeat("<b>", 600):                                 "limit of 512 levels",
	} {
		_, err := snapshots.Parse("cart.html", []byte(content))
		if err == nil || !strings.HasPrefix(err.Error(), "cart.html: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := snapshots.Parse("help.html", []byte("<pre>\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n</pre>")); err != nil {
		t.Errorf("a page about conflicts: %v", err)
	}
}

func TestAPageOverTheLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(writeFiles(t, map[string]string{"big.html": ""}), "big.html")
	if err := os.Truncate(path, 128<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := snapshots.Load(path, snapshots.Options{}); err == nil || !strings.Contains(err.Error(), "128 MB") {
		t.Errorf("got %v", err)
	}
}

func TestShells(t *testing.T) {
	for markup, want := range map[string]bool{
		`<div id=root></div><noscript>Turn scripts on</noscript><script src=app.js></script>`: true,
		`<app-root>Loading...</app-root><script src=app.js></script>`:                         true,
		`<div id=root><input></div><script src=app.js></script>`:                              false,
		`<div id=root></div>`: false,
	} {
		page, err := snapshots.Parse("page.html", []byte(markup))
		if err != nil || bridge.Page(page).IsShell() != want {
			t.Errorf("%s: want %v (%v)", markup, want, err)
		}
	}
}

func TestAnExcerptIsOneLineWithNoPassword(t *testing.T) {
	page, err := snapshots.Parse("page.html", []byte("<input id=a type=password value=secret><p id=b title='x\ny'>"+strings.Repeat("長\n", 99)))
	if err != nil {
		t.Fatal(err)
	}
	if got := byID(t, page, "a").String(); got != `<input id="a" type="password">` {
		t.Errorf("got %s", got)
	}
	if got := byID(t, page, "b").String(); got != `<p id="b" title="x y">`+strings.Repeat("長 ", 20)+"…</p>" {
		t.Errorf("got %s", got)
	}
}
