// Package browsertest gives tests the real browser and the Playwright oracle.
// A test that needs what the machine lacks is skipped, unless CI is set: then it fails.
package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

func unavailable(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Browser returns the path of the browser.
func Browser(tb testing.TB) string {
	tb.Helper()
	path, err := browser.Find("")
	if err != nil {
		unavailable(tb, err.Error())
	}
	return path
}

// Node returns a command that runs Node.js in the module's root, where the npm packages are.
func Node(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	root := moduleRoot(tb)
	if _, err := exec.LookPath("node"); err != nil {
		unavailable(tb, "Node.js is not on PATH")
	}
	if _, err := os.Stat(filepath.Join(root, "node_modules", "playwright-core")); err != nil {
		unavailable(tb, "the npm packages are missing: run npm ci")
	}
	cmd := exec.CommandContext(tb.Context(), "node", args...)
	cmd.Dir = root
	return cmd
}

func moduleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("the test runs outside the module")
	return ""
}
