package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

// serveLogin serves a login form, and behind it an account page whose dialog a script opens late.
func (s *testSite) serveLogin(password string) {
	s.serve("/login", `<form method=post action=/session><label>Password <input type=password name=password></label><button>Sign in</button></form>`)
	s.HandleFunc("/session", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("password") != password {
			http.Error(w, "wrong password", http.StatusForbidden)
			return
		}
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	s.serve("/account", `<a id=open href="#">Orders</a><p>Your password is `+password+`</p><script>
		document.querySelector('a').onclick = event => setTimeout(() => {
			if (event.isTrusted) document.body.insertAdjacentHTML('beforeend', '<label><input type=checkbox onchange="pay.hidden=false">Agree</label><button id=pay hidden>Pay</button>');
		}, 400);</script>`)
}

const loginSteps = `{"op": "fill_in", "label": "Password", "value": "${FLOW_PASSWORD}"}, {"op": "click_button", "text": "Sign in"}`

func TestAPagesStepsRunBeforeItIsCheckedAndSaved(t *testing.T) {
	const password = "c0rrect-h0rse-9"
	t.Setenv("FLOW_PASSWORD", password)
	s := newSite(t)
	s.serveLogin(password)
	s.write("shop.json", `{"orders": {"tries": [{"type": "id", "id": "open"}]}, `+payMap[1:])
	project := `{"maps": [{"files": ["shop.json"], "pages": [{"url": "$SITE/login", "snapshot": "pay.html", "live": {"stepTimeout": 20000},
		"steps": [` + loginSteps + `, {"op": "click", "key": "orders"}, {"op": "check", "label": "Agree"}]}]}]}`
	s.write("dgx-lint.json", project)

	s.expect(0, "snapshot", "--config", "$DIR/dgx-lint.json")
	s.lacks(s.read("pay.html"), password)
	s.findings(0, "", "$DIR/shop.json")
	s.findings(0, "", "$DIR/shop.json", "--live")

	s.write("dgx-lint.json", strings.Replace(project, "Sign in", "Log in", 1))
	_, stderr := s.expect(2, "$DIR/shop.json", "--live", "--step-timeout", "300ms")
	s.has(stderr, "dgx-lint.json:2:", `step 1 fails: role=button "Log in" matches nothing`)
	s.lacks(stderr, password)
}

func TestALiveSubmissionIsSentAndCaptured(t *testing.T) {
	const password = "c0rrect-h0rse-9"
	t.Setenv("FLOW_PASSWORD", password)
	s := newSite(t)
	s.serveLogin(password)
	s.write("login.json", `{"base_url": "$SITE", "initial_path": "/login", "capture": {"type": "submit_result"},
		"steps": [`+loginSteps+`, {"op": "within", "mode": "push", "selector": "#open"}]}`)
	stdout, _ := s.expect(0, "run", "$DIR/login.json", "--engine", "browser")
	s.has(stdout, `"submitted": true`, `"effective_action": "/session"`, "REDACTED")
	s.lacks(stdout, password)
}

func TestBothEnginesShowTheirDifference(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/form.html", `<form><input name=plan value=pro></form>`)
	s.write("form.html", `<form><input name=plan value=free></form>`)
	const rest = `"initial_path": "/form.html", "steps": [], "capture": {"type": "form_snapshot"}}`
	s.write("saved.json", `{`+rest)
	s.write("live.json", `{"base_url": "$SITE", `+rest)
	stdout, _ := s.expect(0, "run", "$DIR/saved.json", "--engine", "both")
	s.has(stdout, `"free"`)
	stdout, _ = s.expect(1, "run", "$DIR/live.json", "--engine", "both")
	s.has(stdout, "--- static\n+++ browser\n")
	s.has(stdout, "\n-entries: [\"plan\",\"free\"]\n+entries: [\"plan\",\"pro\"]\n")
}

func TestTheExamplesPageWithSteps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Handle("/", http.FileServer(http.Dir("../../examples/shop/snapshots")))
	if err := os.CopyFS(s.dir, os.DirFS("../../examples/shop")); err != nil {
		t.Fatal(err)
	}
	s.write("dgx-lint.json", strings.ReplaceAll(s.read("dgx-lint.json"), "http://localhost:8000", s.url))
	s.findings(0, "", "$DIR/selectors/shop.json", "--live")
}

func TestLiveRecordingsUseBoxesAndRetries(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/old", `<div><button style="margin: 300px">▶</button></div>`)
	s.serve("/new", `<button>×</button><p><button style="margin: 280px">■</button></p>
		<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<input name=late>'), 3000)</script>`)
	bundles, _ := s.expect(0, "suggest", "--url", "$SITE/old", "--format", "bundle", "--retry-timeout", "0s")
	s.has(bundles, `"pageUrl": "$SITE/old"`, `"x": 308`)
	s.write("steps.json", strings.TrimSuffix(strings.TrimSpace(bundles), "]")+`, {"tag": "input", "name": "late"}]`)
	stdout, _ := s.expect(0, "resolve", "$DIR/steps.json", "--url", "$SITE/new", "--retry-timeout", "30s")
	s.has(stdout, "/p[1]/button[1]", "boundingBox: 1 element, wins", "name: 1 element, wins")
}

func TestStepsReachTheStatesOfAnApplication(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<ul><li>Notes<li>Tasks</ul><input aria-label="Find" value="old"><output></output><script>
		const log = what => document.querySelector('output').append(what, ' ');
		for (const type of ['mouseenter', 'dblclick', 'contextmenu']) document.querySelector('li + li').addEventListener(type, () => log(type));
		onkeydown = event => {
			if (event.key === 'Tab') log(event.shiftKey ? 'back' : 'tab');
			if (event.key === 'k' && event.ctrlKey) setTimeout(() => {
				document.body.insertAdjacentHTML('beforeend', '<h1>Palette</h1>');
				log(document.querySelector('input').value);
			}, 700);
		};</script>`)
	const tasks = `"locator": "getByRole('listitem').filter({ hasText: 'tasks' })"`
	s.write("f.json", `{"base_url": "$SITE", "initial_path": "/", "timeout_ms": 20000, "capture": {"type": "selector_text", "selector": "output"}, "steps": [
		{"op": "hover", `+tasks+`}, {"op": "double_click", `+tasks+`}, {"op": "right_click", `+tasks+`},
		{"op": "press", "label": "Find", "keys": "Control+a"}, {"op": "press", "keys": "Shift+n"}, {"op": "press", "keys": "Control+k"},
		{"op": "wait_for", "role": "heading"}, {"op": "press", "keys": "Shift+Tab"}]}`)
	stdout, _ := s.expect(0, "run", "$DIR/f.json", "--engine", "browser")
	s.has(stdout, `"mouseenter dblclick contextmenu N back"`)
}

func TestOneLoginServesEveryPage(t *testing.T) {
	const session = "5e551on-0123456789"
	t.Setenv("FLOW_PASSWORD", "c0rrect-h0rse-9")
	s := newSite(t)
	var logins atomic.Int32
	s.serve("/login", `<form method=post action=/session><label>Password <input type=password></label><button>Sign in</button></form>`)
	s.HandleFunc("/session", func(w http.ResponseWriter, _ *http.Request) {
		logins.Add(1)
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: session})
		fmt.Fprint(w, `<!doctype html><script>localStorage.user = 'Ada'</script>Welcome`)
	})
	s.serve("/page/", `<button>Pay</button><button>Pay</button><script>document.write('<p>', localStorage.user ?? 'Guest', ' ', document.cookie)</script>`)
	s.write("m.json", payMap)
	project := `{"live": {"retryTimeout": 0, "login": {"url": "$SITE/login", "steps": [` + loginSteps + `]}}, "maps": [{"files": ["m.json"], "pages": [
		{"url": "$SITE/page/a", "snapshot": "a.html"}, {"url": "$SITE/page/b", "snapshot": "b.html", "steps": []},
		{"url": "$SITE/page/c", "snapshot": "guest.html", "live": {"login": false}}]}]}`
	s.write("dgx-lint.json", project)
	s.expect(0, "snapshot", "--config", "$DIR/dgx-lint.json")
	s.has(s.read("a.html"), "Ada sid=REDACTED")
	s.has(s.read("b.html"), "Ada sid=REDACTED")
	s.has(s.read("guest.html"), "Guest")
	if logins.Load() != 1 {
		t.Errorf("there were %d logins", logins.Load())
	}

	s.write("dgx-lint.json", strings.NewReplacer("Sign in", "Sign up", `"live": {"login": false}`,
		`"live": {"login": false}, "steps": [{"op": "click_button", "text": "Pay"}]`).Replace(project))
	_, stderr := s.expect(2, "snapshot", "--config", "$DIR/dgx-lint.json", "--step-timeout", "300ms")
	s.has(stderr, "the login failed", "candidate 1: <button>Sign in</button>", "candidate 2: <button>Pay</button> at /html[1]/body[1]/button[2]")
}
