package contract

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

// TestRodAgrees has rod search under the first element that a selector and a pattern find.
func TestRodAgrees(t *testing.T) {
	path, _ := filepath.Abs("testdata/frameworks/shop.html")
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(path))))
	defer server.Close()
	program := launcher.New().Bin(browsertest.Browser(t)).Leakless(false).NoSandbox(true).
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser := rod.New().ControlURL(program.MustLaunch()).MustConnect()
	defer program.Cleanup()
	defer browser.MustClose()
	tab := browser.MustPage(server.URL + "/shop.html").MustWaitLoad().Sleeper(rod.NotFoundSleeper)
	p := bridge.Page(load(t, browsertest.Page{Path: path}))
	var n tally
	for _, c := range [][3]string{
		{"ul", ".", "li"}, {"li", ".", "button"}, {"li", "Jam", "li"}, {"body", ".", "#1st"}, {"body", ".", "li:contains(Tea)"},
		{"form", ".", "main input"}, {"form", ".", ":scope > label"}, {"form", ".", "//h1"}, {"form", ".", ".//option"}, {"form", ".", "//a["},
		{"a", "^Your cart$", "./b"}, {"a", "/HOME/i", "./."}, {"input", "a@b", "./."}, {"input", "Coupon", "./."},
	} {
		element, method, query := tab.MustElementR(c[0], c[1]), "Elements", fmt.Sprintf("page.MustElementR(%q, %q)", c[0], c[1])
		search := element.Elements
		if strings.Contains(c[2], "/") {
			method, search = "ElementsX", element.ElementsX
		}
		var want []int
		if found, err := search(c[2]); err == nil {
			want = []int{}
			for _, match := range found {
				want = append(want, match.MustEval(`() => [...document.querySelectorAll('*')].indexOf(this)`).Int())
			}
		}
		n.compareQuery(t, p, "rod", fmt.Sprintf("%s.%s(%q)", query, method, c[2]), want)
	}
}
