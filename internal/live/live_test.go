package live

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

func TestTheNextPageGetsANewBrowser(t *testing.T) {
	session, err := Start(t.Context(), browser.Options{Path: browsertest.Browser(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<p>Hello") }))
	defer server.Close()
	for _, want := range []error{browser.ErrGone, nil} {
		err := session.Visit(t.Context(), Target{URL: server.URL}, func(v *Visit) error {
			if want != nil {
				session.browser.Close()
			}
			_, err := v.Linger(t.Context())
			return err
		})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestSettingsAreLayeredAndCredentialsStayInTheProject(t *testing.T) {
	path := filepath.Join(t.TempDir(), config.FileName)
	err := os.WriteFile(path, []byte(`{
		"live": {"locale": "de", "timeout": 1, "retryTimeout": 5, "headers": {"A": "project"}},
		"maps": [{"files": ["m.json"], "pages": [{"url": "https://shop.test/cart", "live": {"timeout": 2, "retryTimeout": 0, "headers": {"B": "page"}}}]}]}`), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	project, err := config.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	own, _ := TargetOf(project, project.Bindings[0].Pages[0], Settings{Locale: "fr"})
	if own.Locale != "fr" || own.Timeout != 2 || own.retry().Timeout != 0 || len(own.Headers) != 2 {
		t.Errorf("got %+v", own.Settings)
	}
	for address, headers := range map[string]int{"https://SHOP.test:443/": 1, "http://shop.test/": 0, "https://shop.test.example/": 0} {
		if given, _ := TargetOf(project, config.Page{URL: address, Given: true}, Settings{}); len(given.Headers) != headers || given.Locale != "de" {
			t.Errorf("%s gets %+v", address, given.Settings)
		}
	}
}

func TestLoginAddresses(t *testing.T) {
	for address, want := range map[string]bool{
		"https://a.test/users/sign_in?next=/": true, "https://login.a.test/": true, "https://a.test/#/login": true,
		"https://a.test/oauth2/v1": true, "https://a.test/lessons": false, "https://a.test/blog-index?from=login": false,
	} {
		if isLoginAddress(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
