package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

func TestNoClickHangsAFlow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<button onclick="window.open('/ask')">Same site</button><button onclick="window.open().alert(1)">Blank</button>
		<button onclick="for (;;);">Now</button><button onclick="setTimeout(() => { while (true); })">Later</button><button>Done</button>`)
	s.serve("/ask", `<script>confirm('Sure?')</script>`)
	for button, code := range map[string]int{"Same site": exitClean, "Blank": exitClean, "Now": exitFailure, "Later": exitFailure} {
		s.write("f.json", `{"base_url": "$SITE", "initial_path": "/", "steps": [{"op": "click_button", "text": "`+button+`"}, {"op": "click_button", "text": "Done"}]}`)
		timeout := "30s"
		if code != exitClean {
			timeout = "2s"
		}
		s.expect(code, "run", "$DIR/f.json", "--engine", "browser", "--timeout", timeout)
	}
}

func TestStorageStateIsAppliedAsInPlaywright(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		var names []string
		for _, cookie := range r.Cookies() {
			names = append(names, cookie.Name)
		}
		fmt.Fprintf(w, `<!doctype html><script>
			if (localStorage.spent) { delete localStorage.spent; location.reload() } else document.write('<button>Pay', localStorage.kept, %q)
		</script>`, strings.Join(names, " "))
	})
	const cookie = `{"value": "1", "domain": "localhost", "path": "/", "secure": true, "sameSite": "None", "_crHasCrossSiteAncestor": false, `
	s.write("state.json", `{"origins": [{"origin": "$OTHER", "localStorage": [{"name": "spent", "value": "1"}, {"name": "kept", "value": " for "}]}],
		"cookies": [`+cookie+`"name": "ours", "partitionKey": "http://localhost"}, `+cookie+`"name": "theirs", "partitionKey": "https://shop.test"}]}`)
	s.expect(exitClean, "snapshot", "$OTHER/", "-o", "$DIR/saved.html", "--storage-state", "$DIR/state.json", "--retry-timeout", "0s")
	s.has(s.read("saved.html"), "Pay for ours<")
}

func TestAHeaderThatTheBrowserRefusesIsNamed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/", "<button>Pay</button>")
	s.write("m.json", payMap)
	_, stderr := s.expect(exitFailure, "$DIR/m.json", "--url", "$SITE/", "--header", "Host: shop.test")
	s.has(strings.ToLower(stderr), "refuses to send a header", "host")
}

func TestSavingAgainSaysWhatMatters(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var body atomic.Value
	s.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+body.Load().(string))
	})
	s.write("m.json", `{"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay 5"}]}}`)
	s.write("dgx-lint.json", `{"maps": [{"files": ["m.json"], "pages": [{"url": "$SITE/", "snapshot": "saved.html"}]}]}`)
	const links = `<a href="/a">Home</a><a href="/b">Help</a><a href="/c">Terms</a>`
	configured, alone := []string{"--config", "$DIR/dgx-lint.json"}, []string{"$SITE/", "-o", "$DIR/saved.html"}
	for _, c := range []struct {
		body, want string
		args       []string
	}{
		{`<p>Wait`, "no key finds an element", configured},
		{links + `<p id=":r1:">5 minutes ago<button>Pay 5`, "saved ", configured},
		{links + `<p id=":r7:">an hour ago<button>Pay 5`, "every key fares as before", configured},
		{links + `<p id=":r7:">5 minutes ago<button>Pay 5`, "only generated ids and times differ", alone},
		{links + `<p id=":r7:">an hour ago<button>Pay 5`, "saved ", append([]string{"--force"}, configured...)},
		{links + `<p id=":r7:">an hour ago<button>Pay 6`, "1 of the 1 keys", configured},
		{links + `<p id="app-splash" style="position: fixed; inset: 0; margin: 0">Wait</p><button>Pay 6`, "a splash screen covers the page", alone},
		{`<p>Starting`, "4 of the old snapshot's 4 controls are gone", alone},
	} {
		body.Store(c.body)
		if words.ContainsAny(c.want, "keys", "splash", "controls") {
			before := s.read("saved.html")
			if _, stderr := s.expect(exitFailure, append([]string{"snapshot"}, c.args...)...); s.read("saved.html") != before {
				t.Errorf("after %s the file has changed", stderr)
			}
			c.args = append([]string{"--force"}, c.args...)
		}
		_, stderr := s.expect(exitClean, append([]string{"snapshot"}, c.args...)...)
		s.has(stderr, c.want)
		_, shown, _ := strings.Cut(c.body, "<p")
		shown, _, _ = strings.Cut(shown, "<")
		if isWritten := strings.Contains(s.read("saved.html"), shown); isWritten == strings.HasPrefix(stderr, "kept ") {
			t.Errorf("after %s the file is\n%s", stderr, s.read("saved.html"))
		}
	}
}
