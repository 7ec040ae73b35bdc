package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

const sessionCookie = "5e551011-of-ann"

// serveShop builds the React and Lit application of testdata/app, and serves it behind a login.
func serveShop(s *testSite, offerDelay time.Duration) {
	bundle := filepath.Join(s.dir, "app.js")
	build := browsertest.Node(s.T, "--input-type=commonjs", "-e", `require('esbuild').buildSync({
		entryPoints: ['cmd/dgx-lint/testdata/app/app.jsx'], bundle: true, minify: true, jsx: 'automatic', outfile: process.argv[1] })`, bundle)
	if output, err := build.CombinedOutput(); err != nil {
		s.Fatalf("%v\n%s", err, output)
	}
	s.HandleFunc("/app.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, bundle) })
	s.HandleFunc("/cart", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("sid"); err != nil || cookie.Value != sessionCookie {
			http.Redirect(w, r, "/account?next=/cart", http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><title>Cart</title><div id="root"></div><script src="/app.js"></script>`)
	})
	s.serve("/account", `<form><input name="user"><input type="password"></form>`)
	s.serve("/pay", `<label>Card holder <input></label>`)
	s.HandleFunc("/api/cart", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(400 * time.Millisecond)
		fmt.Fprintf(w, `{"owner": "Ann", "items": ["Tea", "Jam"], "csrf": %q}`, rand.Text())
	})
	s.HandleFunc("/api/offers", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(offerDelay)
		_, _ = io.WriteString(w, "data: offer\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	selectors, err := os.ReadFile("testdata/app/shop.json")
	if err != nil {
		s.Fatal(err)
	}
	s.write("shop.json", string(selectors))
}

func TestLiveApplicationAndItsSnapshotAgree(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	serveShop(s, 700*time.Millisecond)
	s.write("dgx-lint.json", `{
		"live": {"storageState": "auth.json", "retryTimeout": 3000},
		"rules": {"slow-element": "off", "same-element": "off"},
		"maps": [{"files": ["shop.json"], "pages": [{"name": "cart", "url": "$SITE/cart", "snapshot": "saved/cart.html"}]}]}`)
	const config = "--config=$DIR/dgx-lint.json"

	s.write("auth.json", `{"cookies": [], "origins": []}`)
	_, stderr := s.findings(exitFailure, "", config, "--live")
	s.has(stderr, "$SITE/cart: the page redirected to a login at $SITE/account;")

	s.write("auth.json", `{"cookies": [{"name": "sid", "value": "`+sessionCookie+`", "domain": "127.0.0.1", "path": "/",
		"expires": -1, "httpOnly": true, "secure": false, "sameSite": "Lax"}], "origins": []}`)
	s.expect(exitClean, "snapshot", config)
	saved := s.read("saved/cart.html")
	s.lacks(saved, "<script", sessionCookie, `"styles":`)
	s.has(saved, "<template shadowrootmode=\"open\">", "Card holder", ".spare { display: none; }", "(max-width: 600px)")

	_, stderr = s.expect(exitClean, "snapshot", config)
	s.has(stderr, "unchanged")

	const main = "/div[1]/main[1]"
	want := map[string]string{
		"heading": main + "/h1[1]", "owner": main + "/h1[1]", "count": main + "/p[1]/div[1]",
		"row": main + "/table[1]/tr[2]", "remove": main + "/table[1]/tr[2]/td[2]/button[1]", "wrapped": main + "/label[1]/input[1]",
		"rate": main + "/shop-rating[1]/#shadow-root/button[1]", "menu": main + "/nav[1]/a[1]", "payment": main + "/iframe[1]",
		"card": main + "/iframe[1]/#document/label[1]/input[1]", "accept": "/div[2]/button[1]",
	}
	for _, mode := range []string{"--live=true", "--live=false"} {
		if got := s.matches(exitClean, "$DIR/shop.json", mode); !maps.Equal(got, want) {
			t.Errorf("with %s got %v", mode, got)
		}
		s.findings(exitClean, "hidden-element:menu", config, mode)
	}
	s.findings(exitFindings, "snapshot-stale:menu", config, "--live", "--viewport", "400x800")
}
