package main

import (
	"fmt"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestLiveFindingsDescribeAndPictureTheirCandidates(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/", `<style>button { position: absolute; left: 100px; width: 80px; height: 30px }</style>
		<button style="top: 50px">Pay</button><button style="top: 1500px" id="far">Pay</button><a href="/" hidden>Back</a>
		<input aria-label="API key" value="hush-11" style="position: absolute; left: 300px; top: 50px">`)
	s.write("m.json", `{
		"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay"}]},
		"far": {"tries": [{"type": "id", "id": "far"}, {"type": "css", "css": "button"}]},
		"back": {"tries": [{"type": "css", "css": "a"}]}}`)
	findings, _ := s.findings(exitFindings, "multiple-matches:pay ambiguous-key:far hidden-element:back",
		"$DIR/m.json", "--url", "$SITE/", "--screenshots", "$DIR/shots")
	related := findings[0].Related
	if got := fmt.Sprint(*related[1].Element); got != "{/html[1]/body[1]/button[2] button Pay {100 1500 80 30}}" {
		t.Errorf("the second candidate is %s", got)
	}
	if shots, _ := os.ReadDir(s.dir + "/shots"); len(shots) != 3 {
		t.Errorf("there are %d pictures", len(shots))
	}
	file, err := os.Open(related[2].File)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := picture.At(400, 60).RGBA(); r>>8 != 0x80 || g>>8 != 0x80 {
		t.Error("the key is not painted over")
	}
	for _, y := range []int{65, 1515} {
		if r, g, _, _ := picture.At(98, y).RGBA(); r>>8 != 0xe6 || g != 0 {
			t.Errorf("there is no outline at 98,%d", y)
		}
	}
}

func TestTheHTMLReportHasAPictureOfALivePage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/", `<button>Pay</button>`)
	s.write("m.json", `{"back": {"tries": [{"type": "text", "text": "Back"}]}}`)
	html, _ := s.expect(exitFindings, "$DIR/m.json", "--url", "$SITE/", "--format", "html")
	s.has(html, `{"tree":"`)
}

func TestLateElementsShareOneWait(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// Many short timers stretch with the load on the machine, as the first reading does.
	s.serve("/", `<p>Wait</p><script>(async () => {
		for (let i = 0; i < 400; i++) await new Promise(done => setTimeout(done, 10));
		document.body.innerHTML = '<form><button>Pay</button></form>';
	})()</script>`)
	s.write("m.json", `{
		"form": {"tries": [{"type": "css", "css": "form"}]},
		"pay": {"scopeKey": "form", "tries": [{"type": "role", "role": "button", "name": "Pay"}]}}`)
	s.findings(exitClean, "slow-element:form", "$DIR/m.json", "--url", "$SITE/", "--retry-timeout", "1m")
	s.findings(exitClean, "", "$DIR/m.json", "--url", "$SITE/", "--wait-for-key", "pay", "--retry-timeout", "0s")
	s.findings(exitFindings, "selector-miss:form", "$DIR/m.json", "--url", "$SITE/", "--retry-timeout", "0s")
}

func TestEachBadPageHasItsOwnMessageAndTheOthersGoOn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	closed := "http://" + listener.Addr().String()
	listener.Close()
	status := func(code int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(code)
			_, _ = io.WriteString(w, body)
		}
	}
	s.Handle("/broken", status(500, ""))
	s.Handle("/locked", status(401, "<p>Who?"))
	s.Handle("/denied", status(403, "<p>No"))
	s.Handle("/gone", status(410, "<!doctype html><button>Pay</button>"))
	s.Handle("/text", status(200, "plain"))
	s.Handle("/old", http.RedirectHandler("/dialog", http.StatusFound))
	s.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.serve("/dialog", `<script>alert("Hello")</script><button>Pay</button><button>Pay</button>`)
	s.serve("/expired", `<script>location = "/users/sign_in"</script>`)
	s.serve("/users/sign_in", `<input name="email">`)
	s.serve("/lost", `<script>location = "/nowhere"</script>`)
	s.serve("/polling", `<button>Pay</button><script>fetch("/never?token=abc")</script>`)
	s.serve("/restless", `<button>Pay</button><script>setInterval(() => document.body.append(document.createElement("br")), 20)</script>`)
	s.serve("/frozen", `<script>for (;;);</script>`)
	s.serve("/clock", `<button>Pay</button><p></p><img src="/never"><script>setInterval(() => document.querySelector("p").textContent = Date.now(), 20)</script>`)

	const quick = `{"timeout": 8000}`
	cases := []struct{ url, live, want string }{
		{closed, "{}", "the connection was refused"},
		{"$SITE/broken", "{}", "the server answered 500 Internal Server Error"},
		{"$SITE/locked", "{}", "the server "},
		{"$SITE/denied", "{}", "the server answered 403 Forbidden; log in"},
		{"$SITE/text", "{}", `the server sent "text/plain", not an HTML page`},
		{"$SITE/expired", "{}", "the page redirected to a login at $SITE/users/sign_in"},
		{"$SITE/lost", "{}", "the server answered 404 Not Found for $SITE/nowhere"},
		{"$SITE/never", quick, "the server sent no page: gave up after 8s"},
		{"$SITE/polling", quick, "the page did not settle (it is still waiting for $SITE/never)"},
		{"$SITE/restless", quick, "the page did not settle (it keeps adding and removing elements)"},
		{"$SITE/frozen", quick, "the page did not settle (it does not respond)"},
		{"$SITE/gone?1", `{"status": 410, "waitFor": "nav"}`, `"nav" is not shown, and the page has no script`},
		{"localhost:3000", "{}", "the address must start with http://"},
		{"$SITE/old", "{}", `the page opened the alert dialog "Hello", which was dismissed`},
		{"$SITE/gone?2", `{"status": 410}`, ""},
		{"$SITE/polling?ready", `{"waitFor": "button"}`, ""},
		{"$SITE/clock", "{}", ""},
	}
	var pages []string
	for _, c := range cases {
		pages = append(pages, fmt.Sprintf(`{"url": %q, "keys": ["pay"], "live": %s}`, c.url, c.live))
	}
	s.write("m.json", payMap)
	s.write("dgx-lint.json", `{"maps": [{"files": ["m.json"], "pages": [`+strings.Join(pages, ",")+`]}]}`)
	_, stderr := s.findings(exitFailure, "multiple-matches:pay", "$DIR/m.json", "--live")
	for _, c := range cases {
		if c.want == "" {
			s.lacks(stderr, c.url+":")
		} else {
			s.has(stderr, c.url+": "+c.want)
		}
	}
	s.has(stderr, "$SITE/old: the page redirected to $SITE/dialog")
}

func TestCredentialsStayWithTheirOriginAndOutOfReports(t *testing.T) {
	const token, stored = "t0ken-from-the-environment", "st0red-in-the-browser"
	t.Setenv("DGX_TEST_TOKEN", token)
	s := newSite(t)
	var seen sync.Map
	s.HandleFunc("/spy/{name}", func(_ http.ResponseWriter, r *http.Request) {
		seen.Store(r.PathValue("name"), r.Header.Get("Authorization")+"|"+r.Header.Get("Cookie")+"|"+r.Header.Get("Accept-Language")[:5])
	})
	s.Handle("/hop", http.RedirectHandler(s.otherURL+"/spy/redirected", http.StatusFound))
	s.serve("/frame", `<img src="/spy/framed">`)
	s.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, s.fill(`<!doctype html><img src="/spy/own"><img src="$OTHER/spy/other"><img src="/hop"><iframe src="$OTHER/frame"></iframe>
			<button>Pay `+r.Header.Get("Authorization")+`</button><a href="/?key=`+token+`">Pay</a>
			<script>document.write('<button>Pay ' + localStorage.jwt + ' ' + (1234.5).toLocaleString() + '</button>')</script>`))
	})
	s.write("auth.json", `{"origins": [{"origin": "$SITE", "localStorage": [{"name": "jwt", "value": "`+stored+`"}]}]}`)
	s.write("m.json", `{"pay": {"tries": [{"type": "text", "text": "Pay"}]}, "near": {"tries": [{"type": "role", "role": "button", "name": "Pay Bearer"}]}}`)
	flags := []string{
		"--header", "Authorization: Bearer ${DGX_TEST_TOKEN}", "--cookie", "theme=dark", "--storage-state", "$DIR/auth.json",
		"--locale", "de-DE", "--retry-timeout", "0s",
	}
	stdout, stderr := s.expect(exitFindings, append(flags, "$DIR/m.json", "--url", "$SITE/?access_token=in-the-address")...)
	s.has(stdout, "Pay Bearer REDACTED", "Pay REDACTED 1.234,5")
	for name, want := range map[string]string{"own": "Bearer " + token + "|theme=dark|de-DE", "other": "||de-DE", "redirected": "||de-DE", "framed": "||de-DE"} {
		if got, _ := seen.Load(name); got != want {
			t.Errorf("the request %q had %q, want %q", name, got, want)
		}
	}
	s.expect(exitClean, append([]string{"snapshot", "$SITE/", "-o", "$DIR/page.html"}, flags...)...)
	s.lacks(stdout+stderr+s.read("page.html"), token[:8], stored[:8], "in-the-address")

	_, stderr = s.expect(exitFailure, "$DIR/m.json", "--url", "$SITE/", "--header", "X-Key: ${DGX_TEST_UNSET}")
	s.has(stderr, `the header "X-Key": the environment variable "DGX_TEST_UNSET" is not set`)
}

func TestMistakesInLiveFlags(t *testing.T) {
	t.Parallel()
	s := &testSite{T: t, dir: t.TempDir()}
	s.write("m.json", payMap)
	for args, want := range map[string]string{
		"--live":                 "there is no live page to check",
		"--wait-for main":        "--wait-for is for live pages",
		"--live --viewport wide": "--viewport must be like 1280x720",
		"--live --timeout 30":    "--timeout must be a duration",
		"--live --header s3cret": "--header must be written NAME:VALUE",
		"--url http://127.0.0.1 --browser $DIR/nothing": "cannot run the browser",
		"--url http://127.0.0.1 --browser-url 9222":     "give an address such as",
	} {
		_, stderr := s.expect(exitFailure, append(strings.Fields(args), "$DIR/m.json")...)
		s.has(stderr, want)
		s.lacks(stderr, "s3cret")
	}
}
