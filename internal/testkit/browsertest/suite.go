package browsertest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

// Suite is a copy of a folder of testdata: a small shop, in app, and its Playwright tests, in e2e.
type Suite struct {
	Dir string
	url string
}

// NewSuite makes the copy, and serves the shop on loopback.
func NewSuite(tb testing.TB, name string) *Suite {
	tb.Helper()
	root, dir := moduleRoot(tb), tb.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "internal/testkit/browsertest/testdata", name))); err != nil {
		tb.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(root, "node_modules"), filepath.Join(dir, "node_modules")); err != nil {
		unavailable(tb, err.Error())
	}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dir, "app"))))
	tb.Cleanup(server.Close)
	return &Suite{Dir: dir, url: server.URL}
}

// Play runs Playwright Test, which leaves its traces in test-results and in its reports.
func (s *Suite) Play(tb testing.TB, args ...string) (passed bool, output string) {
	tb.Helper()
	cmd := Node(tb, append([]string{"node_modules/@playwright/test/cli.js", "test"}, args...)...)
	cmd.Dir, cmd.Env = s.Dir, append(cmd.Environ(), "BASE_URL="+s.url, browser.PathVariable+"="+Browser(tb))
	printed, err := cmd.CombinedOutput()
	return err == nil, string(printed)
}
