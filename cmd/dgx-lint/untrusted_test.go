package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/dgx-lint/dgx-lint/report"
)

// output runs a command line of words, and returns all that it printed.
func (s *testSite) output(line string) (code int, printed string) {
	code, stdout, stderr := s.exec(strings.Fields(line))
	return code, stdout + stderr
}

func TestTextFromAPageStaysTextInEveryOutput(t *testing.T) {
	t.Parallel()
	s := &testSite{T: t, dir: t.TempDir()}
	const sly = "\x1b[2J\u009b\u202e##[error]\n::error::"
	for _, name := range []string{"a", "b"} {
		s.write(name+".html", strings.NewReplacer("@", sly, "$", name).Replace(`<!doctype html><link rel="stylesheet" href="@.css">
			<form action="/@"><input name="@" value="@"><button id="$@">Pay@</button><button>Pay@</button><a href="@">Go@</a></form>`))
	}
	s.write("m.json", `{"many": {"tries": [{"type": "text", "text": "Pay"}]}, "moved": {"tries": [{"type": "css", "css": "[id^=a]"}]},
		"miss": {"tries": [{"type": "role", "role": "link", "name": "Go"}]}, "brittle": {"tries": [{"type": "xpath", "xpath": "/html/body/form/input"}]}}`)
	s.write("ok.json", `{"initial_path": "/a.html", "steps": [], "capture": {"type": "form_snapshot"}}`)
	s.write("twice.json", `{"initial_path": "/a.html", "steps": [{"op": "click_button", "text": "Pay", "exact": false}]}`)
	bundles, _ := s.expect(exitClean, "suggest", "-s", "$DIR/a.html", "--format", "bundle")
	var decoded []struct{ Name string }
	if err := json.Unmarshal([]byte(bundles), &decoded); err != nil || decoded[0].Name != sly {
		t.Errorf("escaping has changed a value: %v in %s", err, bundles)
	}

	lines := []string{
		"resolve $DIR/m.json -s $DIR/a.html --debug", "suggest -s $DIR/a.html", "suggest -s $DIR/a.html --format bundle",
		"heal $DIR/m.json --from $DIR/a.html --to $DIR/b.html", "heal $DIR/m.json --from $DIR/a.html --to $DIR/b.html --format json",
		"run $DIR/ok.json", "run $DIR/twice.json", "$DIR/m.json -s $DIR/a.html --diff --unsafe-fixes",
	}
	for _, format := range report.Formats() {
		lines = append(lines, "$DIR/m.json -s $DIR/a.html --format "+format)
	}
	acts := regexp.MustCompile(`(?m)[\x1b\x{9b}\x{202e}]|##\[|^\s*::error::`)
	for _, line := range lines {
		if code, printed := s.output(line); code == exitFailure || !strings.Contains(printed, "[2J") || acts.MatchString(printed) {
			t.Errorf("%s exits with %d and prints %q", line, code, printed)
		}
	}
}

func TestOfflineCommandsStayInTheProject(t *testing.T) {
	t.Parallel()
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.Start()
	defer server.Close()
	outside := t.TempDir()
	s := &testSite{T: t, dir: filepath.Join(outside, "project"), url: server.URL}
	if err := os.MkdirAll(filepath.Join(s.dir, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	// Were either read, the button would be gone or doubled.
	s.write("../private.css", "button { display: none }")
	s.write("../private.html", "<button>Private</button>")
	if err := os.Symlink(outside, filepath.Join(s.dir, "link")); err != nil {
		t.Skip(err)
	}
	page := `<!doctype html><form action="$SITE/"><button>Pay</button></form><img src="$SITE/">`
	for _, folder := range []string{"$SITE", "..", "%2e%2e", "link", filepath.ToSlash(outside), "file://" + filepath.ToSlash(outside)} {
		page += fmt.Sprintf(`<link rel="stylesheet" href="%[1]s/private.css"><style>@import "%[1]s/private.css";</style>
			<iframe src="%[1]s/private.html"></iframe>`, folder)
	}
	s.write("m.html", page)
	s.write("m.json", `{"$schema": "$SITE/schema.json", `+payMap[1:])
	s.write("flow.json", `{"initial_path": "/m.html", "steps": [{"op": "click_button", "text": "Pay"}], "capture": {"type": "submit_result"}}`)
	for _, line := range []string{
		"$DIR", "resolve $DIR/m.json", "suggest -s $DIR/m.html", "heal $DIR/m.json --from $DIR/m.html --to $DIR/m.html", "run $DIR/flow.json",
	} {
		if code, printed := s.output(line); code != exitClean || strings.Contains(printed, "Private") {
			t.Errorf("%s exits with %d and prints %s", line, code, printed)
		}
	}
	if connections.Load() > 0 {
		t.Error("a connection was opened")
	}
}

func TestPagesInOtherEncodings(t *testing.T) {
	t.Parallel()
	s := &testSite{T: t, dir: t.TempDir()}
	for label, name := range map[string]string{
		"windows-1252": "Payer “déjà” 5 €", "shift_jis": "ボタンを押して購入する", "gbk": "立即购买这个商品", "utf-16le": "Pay 茶", "utf-16be": "Pay 茶",
	} {
		encoding, _ := htmlindex.Get(label)
		s.write("m.json", strings.Replace(payMap, "Pay", name, 1))
		for _, declaration := range []string{"", `<meta charset="` + label + `">`} {
			encoded, err := encoding.NewEncoder().String(declaration + "<button>" + name + "</button><div cla")
			if err != nil {
				t.Fatal(err)
			}
			s.write("页 #1.HTM", encoded)
			if declaration == "" && (label == "shift_jis" || label == "gbk") {
				_, stderr := s.expect(exitFindings, "$DIR/m.json", "-s", "$DIR/页 #1.HTM")
				s.has(stderr, "declares no encoding")
				continue
			}
			s.expect(exitClean, "$DIR/m.json", "-s", "$DIR/页 #1.HTM")
		}
	}
}

func TestEveryCommandNamesAFileThatIsNoPage(t *testing.T) {
	t.Parallel()
	s := &testSite{T: t, dir: t.TempDir()}
	s.write("m.json", payMap)
	s.write("good.html", "<button>Pay</button>")
	s.write("flow.json", `{"initial_path": "/bad.html", "steps": [{"op": "click_button", "text": "Pay"}]}`)
	for want, content := range map[string]string{
		"is empty":          "\n",
		"Git LFS pointer":   "version https://git-lfs.github.com/spec/v1\n",
		"merge conflict":    "<p>\n<<<<<<< ours\n=======\n>>>>>>> theirs\n",
		"holds JSON":        payMap,
		"application shell": `<div id="root"></div><script src="app.js"></script>`,
	} {
		s.write("bad.html", content)
		for _, line := range []string{
			"$DIR/m.json -s $DIR/bad.html", "resolve $DIR/m.json -s $DIR/bad.html", "suggest -s $DIR/bad.html",
			"heal $DIR/m.json --from $DIR/good.html --to $DIR/bad.html", "heal $DIR/m.json --from $DIR/bad.html --to $DIR/good.html", "run $DIR/flow.json",
		} {
			if code, printed := s.output(line); code != exitFailure || !strings.Contains(printed, want) {
				t.Errorf("%s exits with %d and prints %q, want %q", line, code, printed, want)
			}
		}
	}
}
